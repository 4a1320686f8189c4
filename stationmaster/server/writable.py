"""Whether the database could store something now. Reading goes on working long after writing has stopped."""

import shutil
from pathlib import Path
from threading import Lock
from time import monotonic

from django.db import OperationalError, connection, transaction

# SQLite writes into its log's old space for a while after the disk has filled.
_LEAST_FREE = 2**20
# Anyone may ask, and moves need the write lock more.
_REST_SECONDS = 0.1

_one_at_a_time = Lock()
_written = -_REST_SECONDS


def _write() -> None:
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("PRAGMA user_version = 0")
        else:
            cursor.execute("CREATE TEMPORARY TABLE health ON COMMIT DROP AS SELECT 1")


def state() -> str:
    """Try a write. Gives "ok" or "full", or raises the database's error."""
    global _written
    if connection.vendor == "sqlite":
        folder = Path(connection.settings_dict["NAME"]).parent
        try:
            if shutil.disk_usage(folder).free < _LEAST_FREE:
                return "full"
        except OSError as error:
            raise OperationalError from error
    connection.ensure_connection()
    with _one_at_a_time:
        if monotonic() >= _written + _REST_SECONDS:
            _write()
            _written = monotonic()
    return "ok"
