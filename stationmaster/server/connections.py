"""Pages share a few database connections, which leaves the rest for moves and workers."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Semaphore, local

from django.db import OperationalError, connection
from django.db.backends.base.base import BaseDatabaseWrapper

FOR_PAGES = 8
_PATIENCE = 30

_free = Semaphore(FOR_PAGES)
_thread = local()


class Rationed(BaseDatabaseWrapper):
    """For a backend: a page's thread waits its turn to connect."""

    _has_a_turn = False

    def connect(self) -> None:
        if getattr(_thread, "serving_a_page", False) and not self._has_a_turn:
            self._has_a_turn = _free.acquire(timeout=_PATIENCE)
            if not self._has_a_turn:
                raise OperationalError("Other pages held every database connection for too long.")
        super().connect()

    def close(self) -> None:
        try:
            super().close()
        finally:
            if self._has_a_turn:
                self._has_a_turn = False
                _free.release()


@contextmanager
def for_a_page() -> Iterator[None]:
    """A request's thread ends with it, and its connection would stay open until a garbage collection."""
    _thread.serving_a_page = True
    try:
        yield
    finally:
        _thread.serving_a_page = False
        connection.close()


def release_connection() -> None:
    """Call this before a long wait. The next query takes a connection again. Inside a transaction it does nothing."""
    scarce = connection.vendor == "postgresql" or getattr(_thread, "serving_a_page", False)
    if scarce and not connection.in_atomic_block:
        connection.close()
