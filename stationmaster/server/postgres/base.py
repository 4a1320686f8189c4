"""Django's PostgreSQL backend, with pages held to their share of connections, and quick recovery from a restart."""

import atexit
from typing import Any

from django.db.backends.postgresql import base
from psycopg import OperationalError

from ..connections import Rationed


class DatabaseWrapper(Rationed, base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """Take a live connection from the pool. On finding a dead one, drop all the dead at once.

        `CONN_HEALTH_CHECKS` backs off after each: with 16 dead, four queries failed and the fifth came after 20 s.
        """
        connection = super().get_new_connection(conn_params)
        if pool := self.pool:
            try:
                pool.check_connection(connection)
            except OperationalError:
                pool.putconn(connection)
                pool.check()
                return super().get_new_connection(conn_params)
        return connection


@atexit.register
def _close_pools() -> None:
    """Close the pools in time. Python 3.14 and later print a traceback if their threads are joined at shutdown."""
    for pool in list(DatabaseWrapper._connection_pools.values()):  # type: ignore[attr-defined]
        pool.close()
