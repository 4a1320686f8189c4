"""Shares slow work between people: however much one of them asks for, the others wait for one job at most."""

import logging
import os
from collections import deque
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from functools import partial, wraps
from threading import Condition, Thread
from typing import Any, ParamSpec, TypeVar

from celery import Task, current_task, shared_task

from stationmaster.celery import BACKGROUND, QUICK, SLOW

from .connections import release_connection

logger = logging.getLogger(__name__)

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

# More than the cores of a small machine, so that the system shares those out while long jobs run.
WIDTH = min((os.cpu_count() or 1) + 1, 4)


class FairQueue:
    """Runs one job at a time for each person, and for `width` people at once, who take turns."""

    def __init__(self, width: int) -> None:
        self._unstarted = width
        self._changed = Condition()
        # A person's running job stays at the head of their list, and they rejoin `_next` when it ends.
        self._jobs: dict[Hashable, deque[tuple[Callable[[], Any], Future[Any]]]] = {}
        self._next: deque[Hashable] = deque()

    def add(self, whose: Hashable, job: Callable[[], Answer]) -> Future[Answer]:
        answer: Future[Answer] = Future()
        with self._changed:
            if whose not in self._jobs:
                self._jobs[whose] = deque()
                self._next.append(whose)
                self._changed.notify()
            self._jobs[whose].append((job, answer))
            while self._unstarted:
                self._unstarted -= 1
                Thread(target=self._serve, name="fair-queue", daemon=True).start()
        return answer

    def _serve(self) -> None:
        while True:
            # A call of its own, so that an idle thread doesn't keep its last job and answer alive.
            self._serve_next()

    def _serve_next(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._next)
            whose = self._next.popleft()
            job, answer = self._jobs[whose][0]
        try:
            answer.set_result(job())
        except Exception as error:
            answer.set_exception(error)
        with self._changed:
            self._jobs[whose].popleft()
            if self._jobs[whose]:
                self._next.append(whose)
                self._changed.notify()
            else:
                del self._jobs[whose]


# Quick work holds the GIL, so a second thread would gain nothing.
_QUEUES = {QUICK: FairQueue(1), SLOW: FairQueue(WIDTH), BACKGROUND: FairQueue(WIDTH)}
# Timers and pages ask again for work that is slow to come, and once is enough.
_waiting_calls: dict[str, object] = {}


def _run(name: str, call: str, work: Callable[[], None]) -> None:
    try:
        try:
            work()
        finally:
            del _waiting_calls[call]
            release_connection()
    except Exception:
        logger.exception("The task %s failed", name)


def fair_task(whose: Callable[..., Hashable]) -> Callable[[Callable[Arguments, None]], "Task[Arguments, None]"]:
    """Make a Celery task that waits in a `FairQueue`, as the work of `whose(*arguments)`.

    That is a user's id, or None for the site's own work. Called as a plain function, the task runs there and then.
    """

    def make(work: Callable[Arguments, None]) -> "Task[Arguments, None]":
        @wraps(work)
        def enqueue(*arguments: Arguments.args, **named: Arguments.kwargs) -> None:
            job = partial(work, *arguments, **named)
            asked = current_task.request
            if asked.called_directly:
                return job()
            queue, person = _QUEUES[str((asked.delivery_info or {})["routing_key"])], whose(*arguments, **named)
            call, mine = repr(job), object()
            if _waiting_calls.setdefault(call, mine) is mine:
                queue.add(person, partial(_run, work.__name__, call, job))
            return None

        return shared_task(enqueue)

    return make
