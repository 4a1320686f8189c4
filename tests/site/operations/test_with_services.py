"""PostgreSQL, Redis, a real worker and two web processes."""

import json
import os
import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from stationmaster.engine.edition1 import EDITION_1
from tests.support.site_process import RunningSite, Visitor
from tests.support.sockets import Socket
from tests.support.tables import DECK, DRAW, END, PASS


@pytest.fixture(scope="module")
def sites(postgres, redis, tmp_path_factory):
    shared = {
        "DATABASE_URL": postgres.url,
        "REDIS_URL": redis.url,
        "STATIONMASTER_SECRET_KEY": secrets.token_urlsafe(50),
    }
    first, second, worker = (RunningSite(tmp_path_factory.mktemp("site"), **shared) for _ in range(3))
    try:
        # Both find an empty database, and race to migrate it.
        with ThreadPoolExecutor() as pool:
            list(pool.map(RunningSite.start, (first, second)))
        worker.launch("worker")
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


def test_the_worker_gives_way_to_the_web_processes(sites):
    web, _, worker = (os.getpriority(os.PRIO_PROCESS, site.processes[0].pid) for site in sites)
    assert (web, worker) == (os.nice(0), max(5, os.nice(0)))


def test_the_same_move_sent_to_two_processes_lands_once(sites):
    visitor = Visitor(sites[0].url).as_guest()
    key = visitor.host(position='{"hands": [[]]}')
    with Socket(visitor, key) as one:
        visitor.url = sites[1].url
        with Socket(visitor, key) as other:
            for each in (one, other):
                each.send(type="moves", revision=0, moves=[move.to_json(EDITION_1) for move in PASS])
            assert (one.drain() + other.drain()).count("The table changed") == 1
    assert len(json.loads(visitor.get(f"/games/{key}/save/").text)["moves"]) == 2
