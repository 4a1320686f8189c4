"""Backing up and restoring. A backup is a SQLite database, so any later release can migrate it and load it anywhere."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management.base import CommandError
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.utils import load_backend

from accounts.models import User
from games.models import Table

SITE, FILE = DEFAULT_DB_ALIAS, "backup"
_BATCH = 2000


def require_site() -> None:
    executor = MigrationExecutor(connections[SITE])
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CommandError(
            "There is no site of this release here. Check STATIONMASTER_DATA and DATABASE_URL, or use the release "
            "that last ran it."
        )


@contextmanager
def opened(path: Path) -> Iterator[None]:
    """Bring a SQLite file up to this release, and have it as the database `FILE`."""
    environment = os.environ | {"DATABASE_URL": "", "REDIS_URL": "", "STATIONMASTER_DATA": str(path.parent)}
    command = [sys.executable, "-m", "stationmaster", "manage", "migrate", "--verbosity=0"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    if done.returncode:
        raise CommandError(f"The backup can't be brought up to this release: {done.stderr.splitlines()[-1]}")
    engine = "django.db.backends.sqlite3"
    described = connections.configure_settings({SITE: {"ENGINE": engine, "NAME": path}})[SITE]
    connections[FILE] = load_backend(engine).DatabaseWrapper(described, FILE)
    try:
        yield
        # One file, with no log beside it.
        connections[FILE].cursor().execute("PRAGMA journal_mode=DELETE")
    finally:
        connections[FILE].close()


@contextmanager
def _snapshot(alias: str) -> Iterator[None]:
    """One moment of a database, which stays open to writers."""
    connection = connections[alias]
    connection.ensure_connection()
    if connection.vendor == "sqlite":
        connection.transaction_mode = "DEFERRED"  # type: ignore[attr-defined]
    with transaction.atomic(alias):
        if connection.vendor == "postgresql":
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        yield


def _require_unused(alias: str) -> None:
    """Check that the site is unused, and keep it so until the transaction ends, even if a server is running."""
    if connections[alias].vendor == "postgresql":
        connections[alias].cursor().execute(f"LOCK TABLE {User._meta.db_table} IN EXCLUSIVE MODE")
    if User.objects.using(alias).exists() or Table.objects.using(alias).exists():
        raise CommandError("This site already has people or games. Restore into a new folder or database.")


def copy_site(source: str, target: str) -> int:
    """Give an unused site every row of another in place of its own, all or nothing. Gives the number of rows."""
    models = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
    operations, copied = connections[target].ops, 0
    with _snapshot(source), transaction.atomic(target):
        _require_unused(target)
        operations.execute_sql_flush(operations.sql_flush(no_style(), [model._meta.db_table for model in models]))
        for model in models:
            rows = model._base_manager.using(source).order_by("pk").iterator(_BATCH)
            while batch := list(islice(rows, _BATCH)):
                copied += len(model._base_manager.using(target).bulk_create(batch))
        for statement in operations.sequence_reset_sql(no_style(), models):
            connections[target].cursor().execute(statement)
    return copied
