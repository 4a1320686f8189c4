"""`stationmaster backup`."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from ... import backups


class Command(BaseCommand):
    help = "Copy the whole site to one file. It is safe while games are running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *_: Any, file: Path, **__: Any) -> None:
        if file.exists():
            raise CommandError(f"{file} already exists. Name a new file.")
        backups.require_site()
        try:
            with TemporaryDirectory(dir=file.parent) as folder:
                draft = Path(folder, settings.SQLITE_NAME)
                with backups.opened(draft):
                    rows = backups.copy_site(backups.SITE, backups.FILE)
                # It holds seeds, password hashes and sessions.
                draft.chmod(0o600)
                draft.rename(file)
        except (OSError, DatabaseError) as error:
            raise CommandError(f"No backup was written: {error}") from None
        self.stdout.write(f"Backed up {rows:,} rows to {file}.")
