"""Long thinks run in other processes, since one that held the GIL would slow every table."""

import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import get_context, parent_process
from threading import Lock, Thread
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


def give_way(niceness: int) -> None:
    """For this thread and all that it starts. It never asks for more than the process was given."""
    if hasattr(os, "nice"):
        os.nice(max(0, niceness - os.nice(0)))


def _become_thinker() -> None:
    give_way(10)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(0)


class _Thinkers:
    """A pool of processes that starts on first use, and again if one of them is killed."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._lock = Lock()

    def __call__(
        self, work: Callable[Arguments, Answer], *arguments: Arguments.args, **named: Arguments.kwargs
    ) -> Answer:
        with self._lock:
            pool = self._pool = self._pool or ProcessPoolExecutor(
                min(os.cpu_count() or 1, 4), get_context("spawn"), _become_thinker
            )
        try:
            return pool.submit(work, *arguments, **named).result()
        except BrokenProcessPool:
            with self._lock:
                if self._pool is pool:
                    self._pool = None
            raise


# Apart, so that uploads and analysis can't take every process from a table that is waiting.
think_for_table = _Thinkers()
think = _Thinkers()
