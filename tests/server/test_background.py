"""Uploads and analysis have a queue and processes apart from those that a table waits for."""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from threading import Event, Semaphore

import pytest
from django.db import connection

from games import tasks
from stationmaster.celery import BACKGROUND, SLOW, app
from stationmaster.server import queueing
from stationmaster.server.connections import for_a_page
from stationmaster.server.processes import run_for_request, run_for_table, run_in_background
from tests.support.tables import now, started


# Loading the tasks runs Django's checks, some of which ask the database what it supports.
@pytest.mark.django_db(transaction=True)
def test_every_task_but_a_bots_or_a_hint_goes_to_the_background():
    app.loader.import_default_modules()
    ours = [name for name in app.tasks if not name.startswith("celery.")]
    others = {name for name in ours if app.amqp.router.route({"queue": None}, name)["queue"].name != BACKGROUND}
    assert others == {"games.tasks.play_bot", "games.tasks.wake_bots", "games.tasks.advise"}


def test_a_table_is_thought_for_while_every_background_process_is_taken(tmp_path):
    os.mkfifo(gate := tmp_path / "gate")
    with ThreadPoolExecutor(9) as callers:
        # Opening a pipe to read waits for a writer.
        held = [callers.submit(run_in_background, os.open, gate, os.O_RDONLY) for _ in range(8)]
        while not all(each.running() for each in held):
            time.sleep(0.01)
        try:
            assert callers.submit(run_for_table, abs, -1).result(60) == 1
        finally:
            writer = os.open(gate, os.O_RDWR)
    os.close(writer)


@pytest.mark.parametrize(("started_at", "thinks_at"), [(0, 10), (5, 10), (15, 15)])
def test_thinking_is_at_low_priority_and_never_above_its_parents(started_at, thinks_at):
    ask = f"import os; from stationmaster.server.processes import *; lower_priority({started_at})"
    ask += "; print(run_for_table(os.nice, 0))"
    assert int(subprocess.check_output([sys.executable, "-c", ask])) == max(thinks_at, os.nice(0))


def test_thinking_goes_on_after_a_process_dies():
    with pytest.raises(BrokenProcessPool):
        run_in_background(os._exit, 1)
    assert run_in_background(abs, -1) == 1


def test_work_that_is_asked_for_again_is_queued_once(monkeypatch):
    queued = []
    monkeypatch.setattr(queueing, "queue_task", lambda *task: queued.append(task))
    for key in "aab":
        queueing.queue_once("games.tasks.work_out_par", key)
    assert queued == [("games.tasks.work_out_par", "a"), ("games.tasks.work_out_par", "b")]
    assert [queueing.was_queued("games.tasks.work_out_par", key) for key in "bc"] == [True, False]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("thinker", [run_in_background, run_for_table, lambda *work: run_for_request(1, *work)])
def test_no_pooled_connection_is_held_through_a_think(thinker):
    with for_a_page():
        connection.ensure_connection()
        assert thinker(abs, -1) == 1
        assert connection.connection is None


@pytest.mark.django_db(transaction=True)
def test_a_heap_of_one_hosts_bots_delays_no_hint_and_nobody_elses_bot(monkeypatch):
    heavy, other = [started("Ada", "strong") for _ in range(8)], started("Bo", "strong")
    gate, ended, moved, advised = Event(), Semaphore(0), [], Semaphore(0)

    def move(key, _):
        assert key == other.key or gate.wait(60)
        moved.append(key)
        ended.release()

    monkeypatch.setattr(tasks, "_move_for_bot", move)
    monkeypatch.setattr(tasks, "run_for_table", lambda *_: advised.release())
    try:
        # The second round is the timer's, which finds them all still waiting.
        for table in [*heavy, *heavy, other]:
            tasks.play_bot.apply((table.key, 0), routing_key=SLOW)
        for table in (other, heavy[0]):
            tasks.advise.apply((table.key, 0, now(table).revision, None), routing_key=SLOW)
            assert advised.acquire(timeout=30)
        assert ended.acquire(timeout=30)
    finally:
        gate.set()
    tasks.play_bot.apply((heavy[0].key, 1), routing_key=SLOW)
    assert all(ended.acquire(timeout=30) for _ in range(9))
    assert moved == [table.key for table in (other, *heavy, heavy[0])]
