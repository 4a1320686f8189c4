"""A lock that keeps a second server off a database. Without Redis, neither would hear of the other's moves.

Both kinds of lock belong to a connection, and so end with the process, however it ends.
"""

import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

import psycopg
from django.db import connection

_SERVING = 0x53455256
# A server that was just killed takes a moment to let go.
_WAIT_SECONDS = 2


class AlreadyServed(Exception):
    pass


def _lock_file(held: ExitStack, alone: bool) -> None:
    """Lock a file beside the database, by SQLite's own locks, which work on every system."""
    path = Path(f"{connection.settings_dict['NAME']}.lock")
    lock = held.enter_context(closing(sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)))
    try:
        lock.execute("PRAGMA journal_mode=OFF")
        lock.execute("BEGIN EXCLUSIVE" if alone else "BEGIN")
        lock.execute("SELECT * FROM sqlite_master").fetchall()
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise AlreadyServed(f"the data in {path.parent}") from None
        raise


def _lock_postgres(held: ExitStack, alone: bool) -> None:
    lock = held.enter_context(closing(psycopg.connect(autocommit=True, **connection.get_connection_params())))
    # The keepalives free the lock of a machine that lost its power.
    lock.execute(
        f"SET lock_timeout = '{_WAIT_SECONDS}s'; SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 2"
    )
    try:
        lock.execute(f"SELECT pg_advisory_lock{'' if alone else '_shared'}({_SERVING})")
    except psycopg.errors.LockNotAvailable:
        raise AlreadyServed(f"the database {connection.settings_dict['NAME']}") from None


def lock_database(alone: bool) -> ExitStack:
    """Hold the site's database until the answer is closed, or raise `AlreadyServed` with what is taken."""
    with ExitStack() as held, connection.wrap_database_errors:
        (_lock_file if connection.vendor == "sqlite" else _lock_postgres)(held, alone)
        return held.pop_all()
