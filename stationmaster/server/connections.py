"""Holds pages to a few database connections, which leaves the rest for moves and workers."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Semaphore, local

from django.db import OperationalError, connection
from django.db.backends.base.base import BaseDatabaseWrapper

FOR_PAGES = 8
_WAIT_SECONDS = 30

_free = Semaphore(FOR_PAGES)
_thread = local()


class Rationed(BaseDatabaseWrapper):
    """A base for database backends, under which a page's thread waits until one of the pages' connections is free."""

    _holds_a_share = False

    def connect(self) -> None:
        if getattr(_thread, "serving_a_page", False) and not self._holds_a_share:
            self._holds_a_share = _free.acquire(timeout=_WAIT_SECONDS)
            if not self._holds_a_share:
                raise OperationalError("Other pages held every database connection for too long.")
        super().connect()

    def close(self) -> None:
        try:
            super().close()
        finally:
            if self._holds_a_share:
                self._holds_a_share = False
                _free.release()


@contextmanager
def for_a_page() -> Iterator[None]:
    """Mark this thread as serving a page, and close its connection afterwards. Nothing else would, until collected."""
    _thread.serving_a_page = True
    try:
        yield
    finally:
        _thread.serving_a_page = False
        connection.close()


def release_connection() -> None:
    """Give up a scarce connection before a long wait, unless in a transaction. The next query takes one again."""
    scarce = connection.vendor == "postgresql" or getattr(_thread, "serving_a_page", False)
    if scarce and not connection.in_atomic_block:
        connection.close()
