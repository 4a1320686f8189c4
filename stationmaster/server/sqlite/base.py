"""Django's SQLite backend, with pages held to their share of connections."""

from django.db.backends.sqlite3 import base

from ..connections import Rationed


class DatabaseWrapper(Rationed, base.DatabaseWrapper):
    pass
