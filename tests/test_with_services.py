"""PostgreSQL, Redis, a real worker and two web processes."""

import json
import os
import secrets
import shutil
import socket
import subprocess
from urllib.parse import urlsplit

import psycopg
import pytest

from stationmaster.lab.bench.running import RunningSite, Visitor
from tests.conftest import missing
from tests.games.sockets import Socket
from tests.games.tables import DECK, DRAW, END, PASS

POSTGRES = os.environ.get("STATIONMASTER_TEST_POSTGRES", "postgres://127.0.0.1/postgres")


@pytest.fixture(scope="module")
def database():
    name = f"stationmaster_{secrets.token_hex(4)}"
    try:
        server = psycopg.connect(POSTGRES, autocommit=True, connect_timeout=3)
    except psycopg.OperationalError:
        missing("PostgreSQL at STATIONMASTER_TEST_POSTGRES")
    with server:
        server.execute(f"CREATE DATABASE {name}")
        yield urlsplit(POSTGRES)._replace(path=name).geturl()
        server.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    if not shutil.which("redis-server"):
        missing("redis-server on PATH")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, cwd=tmp_path_factory.mktemp("redis"), stdout=subprocess.PIPE, text=True) as process:
        next(line for line in process.stdout if "Ready to accept" in line)
        yield f"redis://127.0.0.1:{port}/0"
        process.kill()


@pytest.fixture(scope="module")
def sites(database, redis, tmp_path_factory):
    shared = {"DATABASE_URL": database, "REDIS_URL": redis, "STATIONMASTER_SECRET_KEY": secrets.token_urlsafe(50)}
    first, second, worker = (RunningSite(tmp_path_factory.mktemp("site"), **shared) for _ in range(3))
    try:
        first.start(), second.start(), worker.launch("worker")
        yield first, second, worker
    finally:
        for site in (first, second, worker):
            site.kill()
    assert first.log + second.log + worker.log == ""


def test_people_on_different_processes_and_a_bot_share_a_table(sites):
    first, second, worker = sites
    ada, bo = Visitor(first.url).as_guest(), Visitor(second.url).as_guest()
    key = ada.host(bo, "quick", position=json.dumps({"seating": [0, 1, 2], "superintendent": 0, "hands": [[]] * 3}))
    with Socket(ada, key) as here, Socket(bo, key) as there:
        here.play(DRAW, DECK, END)
        assert "Guest drew from the Home Office." in there.until('data-revision="1"')
        there.send(type="chat", text="over here")
        here.until("over here")

        worker.kill()
        there.play(*PASS)
        worker.launch("worker")
        here.until("Day 1, Stage 2")
        here.send(type="undo", revision=here.revision)
        proposal = there.until("asks to take back")
        there.send(type="answer", proposal=there.revision, agree=True)
        assert "Agree" in proposal
        here.until("took back")


def test_the_same_move_sent_to_two_processes_lands_once(sites):
    visitor = Visitor(sites[0].url).as_guest()
    key = visitor.host(position='{"hands": [[]]}')
    with Socket(visitor, key) as one:
        visitor.url = sites[1].url
        with Socket(visitor, key) as other:
            for each in (one, other):
                each.send(type="moves", revision=0, moves=[move.to_json() for move in PASS])
            assert (one.drain() + other.drain()).count("The table changed") == 1
    assert len(json.loads(visitor.get(f"/games/{key}/save/").text)["moves"]) == 2
