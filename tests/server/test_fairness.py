"""One person's heap of work keeps nobody else waiting for more than a job."""

from threading import Event

import pytest

from stationmaster.server.fairness import FairQueue


def test_people_take_turns_and_each_persons_jobs_keep_their_order():
    line, gate, done = FairQueue(1), Event(), []
    line.add("Ada", gate.wait)
    jobs = [
        line.add(job[:-1], lambda job=job: done.append(job)) for job in ("Ada1", "Ada2", "Ada3", "Bo1", "Bo2", "Cy1")
    ]
    gate.set()
    for job in jobs:
        job.result(30)
    assert done == ["Bo1", "Cy1", "Ada1", "Bo2", "Ada2", "Ada3"]


def test_one_person_never_has_two_places_and_a_failure_frees_theirs():
    line, gate = FairQueue(2), Event()
    held = [line.add("Ada", gate.wait) for _ in range(5)]
    with pytest.raises(ZeroDivisionError):
        line.add("Bo", lambda: 1 / 0).result(30)
    assert line.add("Bo", lambda: "done").result(30) == "done"
    gate.set()
    assert all(job.result(30) for job in held)
