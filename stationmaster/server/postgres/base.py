"""Django's PostgreSQL backend, quick to recover when the server has restarted."""

import atexit
from typing import Any

from django.db.backends.postgresql import base
from psycopg import OperationalError

from ..connections import Rationed


class DatabaseWrapper(Rationed, base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """The pool's own check waits longer after each dead connection, so a full pool takes 20 s to clear."""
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
    """A pool that is left to be collected joins its threads too late, and Python 3.14 and later print a traceback."""
    for pool in list(DatabaseWrapper._connection_pools.values()):  # type: ignore[attr-defined]
        pool.close()
