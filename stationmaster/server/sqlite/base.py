"""Django's SQLite backend, with pages held to their share of connections, and writers served in the order they came.

SQLite's own waiting is a sleep that grows to 100 ms, so one writer can miss every gap between another's transactions.
"""

from collections import deque
from collections.abc import Callable
from threading import Condition
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from ..connections import Rationed

_writers: deque["DatabaseWrapper"] = deque()
_moved_up = Condition()


class DatabaseWrapper(Rationed, base.DatabaseWrapper):
    _writing = False

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.execute_wrappers.append(_in_turn)

    def wait_to_write(self) -> None:
        self._writing = True
        with _moved_up:
            _writers.append(self)
            if not _moved_up.wait_for(lambda: _writers[0] is self, self.settings_dict["OPTIONS"]["timeout"]):
                raise OperationalError("database is locked")

    def stop_writing(self) -> None:
        if self._writing:
            self._writing = False
            with _moved_up:
                _writers.remove(self)
                _moved_up.notify_all()

    def commit(self) -> None:
        # If this fails, a rollback follows.
        super().commit()
        self.stop_writing()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self.stop_writing()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self.stop_writing()


def _in_turn(execute: Callable[..., Any], sql: str, values: Any, many: bool, context: dict[str, Any]) -> Any:
    """Run a statement, first queueing if it writes. A transaction stays at the head of the queue until it ends."""
    database, begins = context["connection"], sql == "BEGIN IMMEDIATE"
    if database._writing or not (begins or sql.startswith(("INSERT", "UPDATE", "DELETE"))):
        return execute(sql, values, many, context)
    try:
        database.wait_to_write()
        return execute(sql, values, many, context)
    finally:
        if not (begins and database.connection.in_transaction):
            database.stop_writing()
