"""Runs long computations in other processes, since one that held the GIL would slow every table."""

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
    """Make the calling thread, and the threads and processes that it goes on to start, at least this nice."""
    if hasattr(os, "nice"):
        os.nice(max(0, niceness - os.nice(0)))


def _set_up_child(niceness: int) -> None:
    lower_priority(niceness)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(0)


class _ProcessPool:
    """Call it with a function and its arguments, to run that in a child process and wait for the answer.

    Children start when they are first needed, and again if one of them is killed.
    """

    def __init__(self, size: int, niceness: int) -> None:
        self._new_pool = partial(ProcessPoolExecutor, size, get_context("spawn"), _set_up_child, (niceness,))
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


# For tasks, which have waited in a fair queue already. A bot's move or a hint outranks uploads and analysis.
run_for_table = _ProcessPool(WIDTH, niceness=10)
run_in_background = _ProcessPool(2 * WIDTH, niceness=15)

_requests = FairQueue(WIDTH)


def run_for_request(
    whose: Hashable, work: Callable[Arguments, Answer], *arguments: Arguments.args, **named: Arguments.kwargs
) -> Answer:
    """Run a request's work in a child process, after waiting in a fair queue. `whose` is a user's id or an address."""
    release_connection()
    return _requests.add(whose, lambda: run_in_background(work, *arguments, **named)).result()
