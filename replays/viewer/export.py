"""Exporting from a process that may not have started Django: the command line, or a worker process."""

import os
import sys
from pathlib import Path
from typing import Any

import django
from django.apps import apps

from stationmaster.engine.reading import Unreadable
from stationmaster.engine.saves import MAX_BYTES, Save, read_save
from stationmaster.screen.boards import NO_ROSTER, Roster


def html(save: Save, title: str, roster: Roster = NO_ROSTER, **about: Any) -> str:
    """The offline page. `about` is more fields of a `Viewing`. Raises `Unreadable` unless the save replays."""
    if not apps.ready:
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "stationmaster.settings")
        django.setup()
    from . import offline
    from .replayed import ReplayedGame
    from .viewing import Viewing

    return offline.page(Viewing(ReplayedGame(save, roster), title, **about))


def command(path: str, output: str | None, title: str | None) -> int:
    """`stationmaster export-html`. It replaces a file only if `output` names it."""
    source = Path(path)
    target = Path(output) if output else source.parent / f"{source.stem}.html"
    try:
        with source.open("rb") as file:
            save = read_save(file.read(MAX_BYTES + 1))
        if target.exists() and (output is None or target.samefile(source)):
            raise Unreadable(f"{target} is already there. Name another file with --output.")
        target.write_bytes(html(save, title or source.stem).encode(errors="replace"))
    except Unreadable as problem:
        print(f"{source}: {problem}", file=sys.stderr)
        return 1
    except OSError as error:
        print(f"{error.filename or target}: {error.strerror}.", file=sys.stderr)
        return 1
    print(f"Wrote {target} ({target.stat().st_size // 1000:,} KB).")
    return 0
