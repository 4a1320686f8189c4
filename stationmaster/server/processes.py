"""Long thinks run in other processes, since one that held the GIL would slow every table."""

import os
from collections.abc import Callable, Hashable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from multiprocessing import get_context, parent_process
from threading import Lock, Thread
from typing import ParamSpec, TypeVar

from .connections import release_connection
from .fairness import WIDTH, FairQueue

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


def lower_priority(niceness: int) -> None:
    """For this thread and all that it starts. It never asks for more than the process was given."""
    if hasattr(os, "nice"):
        os.nice(max(0, niceness - os.nice(0)))


def _become_thinker(niceness: int) -> None:
    lower_priority(niceness)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(0)


class _Thinkers:
    """A pool of processes, each started when it is first needed, and again if one of them is killed."""

    def __init__(self, size: int, niceness: int) -> None:
        self._new_pool = partial(ProcessPoolExecutor, size, get_context("spawn"), _become_thinker, (niceness,))
        self._pool: ProcessPoolExecutor | None = None
        self._lock = Lock()

    def __call__(
        self, work: Callable[Arguments, Answer], *arguments: Arguments.args, **named: Arguments.kwargs
    ) -> Answer:
        release_connection()
        with self._lock:
            pool = self._pool = self._pool or self._new_pool()
        try:
            return pool.submit(work, *arguments, **named).result()
        except BrokenProcessPool:
            with self._lock:
                if self._pool is pool:
                    self._pool = None
            raise


# For tasks, which have waited their turn already. Uploads and analysis give way to a table that is waiting.
run_for_table = _Thinkers(WIDTH, niceness=10)
run_in_background = _Thinkers(2 * WIDTH, niceness=15)

_requests = FairQueue(WIDTH)


def run_for_request(
    whose: Hashable, work: Callable[Arguments, Answer], *arguments: Arguments.args, **named: Arguments.kwargs
) -> Answer:
    """For a request, which waits its turn here. `whose` is a user's id, or else the visitor's address."""
    release_connection()
    return _requests.add(whose, lambda: run_in_background(work, *arguments, **named)).result()
