"""While Redis or PostgreSQL is away, and when it comes back."""

import json
import re
import signal
import time

import pytest

from stationmaster.engine.edition1 import EDITION_1
from tests.support.services import free_port
from tests.support.site_process import PASSWORD, RunningSite, Visitor
from tests.support.sockets import Socket
from tests.support.tables import PASS

QUERY_AFTER_LOSING_A_FULL_POOL = """
import psycopg
from django.db import connection

pool = connection.pool
pool.open()
idle = [pool.getconn(60) for _ in range(pool.max_size)]
with psycopg.connect(**pool.kwargs) as outsider:
    for each in idle:
        process = each.info.backend_pid
        pool.putconn(each)
        outsider.execute("SELECT pg_terminate_backend(%s, 60000)", [process])
print(connection.cursor().execute("SELECT 'answered'").fetchone()[0])
"""


@pytest.fixture
def no_redis(tmp_path):
    with RunningSite(tmp_path, REDIS_URL=f"redis://127.0.0.1:{free_port()}/0") as site:
        yield site


def test_without_redis_people_sign_in_and_host_and_guessing_is_still_limited(no_redis):
    ada = Visitor(no_redis.start().url).sign_up("Ada")
    ada.post("/accounts/sign-out/")
    assert "Sign out" in ada.post("/accounts/sign-in/", username="Ada", password=PASSWORD).text
    assert [ada.get(path).status for path in ("/host/", f"/games/{ada.host()}/")] == [200, 200]
    statuses = [ada.post("/accounts/sign-in/", username="Nobody", password="guess").status for _ in range(11)]
    assert statuses == [200] * 10 + [429]
    assert json.loads(ada.get("/healthz").text)["redis"] == "down"


def test_a_worker_keeps_looking_for_redis_every_second(no_redis):
    no_redis.launch("worker")
    for _ in range(600):
        if len(pauses := re.findall(r"Trying again in ([\d.]+)", no_redis.log)) >= 12:
            break
        time.sleep(0.1)
    assert (len(pauses) >= 12, set(map(float, pauses))) == (True, {1})


def test_a_redis_that_stops_answering_does_not_keep_a_move_from_its_answer(tmp_path, redis):
    with RunningSite(tmp_path, REDIS_URL=redis.url) as site:
        ada = Visitor(site.start().url).as_guest()
        key = ada.host("quick", position=json.dumps({"seating": [0, 1], "superintendent": 0, "hands": [[], []]}))
        with Socket(ada, key) as socket:
            redis.process.send_signal(signal.SIGSTOP)
            try:
                socket.send(type="moves", revision=0, moves=[move.to_json(EDITION_1) for move in PASS])
                socket.until('data-answer="stored"')
                assert ada.post("/play/").status == 200
            finally:
                redis.process.send_signal(signal.SIGCONT)


def test_the_first_query_after_every_connection_was_lost_is_answered(tmp_path, postgres):
    site = RunningSite(tmp_path, DATABASE_URL=postgres.url)
    assert site.manage("shell", "-v0", "-c", QUERY_AFTER_LOSING_A_FULL_POOL) == "answered\n"
