"""Django's PostgreSQL backend, quick to recover when the server has restarted."""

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
