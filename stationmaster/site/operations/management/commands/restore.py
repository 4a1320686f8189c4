"""`stationmaster restore`."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db.migrations.loader import MigrationLoader

from ... import backups
from ...serve import migrate


def _check_backup(path: Path) -> None:
    with closing(sqlite3.connect(path)) as database:
        try:
            applied = set(database.execute("SELECT app, name FROM django_migrations"))
            whole = database.execute("PRAGMA quick_check").fetchone() == ("ok",)
        except sqlite3.DatabaseError:
            applied, whole = set(), False
    if not whole or not any(app == "games" for app, _ in applied):
        raise CommandError("That file is damaged, or is not a Station Master backup.")
    if applied - MigrationLoader(None).disk_migrations.keys():
        raise CommandError("That backup is from a newer release. Upgrade, and then restore it.")


class Command(BaseCommand):
    help = "Fill an empty site, on SQLite or PostgreSQL, from a backup of this or any earlier release."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *_: Any, file: Path, **__: Any) -> None:
        with TemporaryDirectory(dir=settings.DATA) as folder:
            try:
                copy = Path(shutil.copyfile(file, Path(folder, settings.SQLITE_NAME)))
            except OSError as error:
                raise CommandError(f"{file} can't be read: {error.strerror}.") from None
            _check_backup(copy)
            migrate()
            with backups.opened(copy):
                rows = backups.copy_site(backups.FILE, backups.SITE)
        self.stdout.write(f"Restored {rows:,} rows from {file}.")
