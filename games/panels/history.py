"""History, newest first and by Stage."""

from functools import lru_cache

from stationmaster.engine.explain.history import COLLISIONS

from ..boards import Board, Entry
from .pieces import Piece, text

_RECENT_STAGES = 4
_MISSED_SHOWN = 60


@lru_cache(maxsize=16384)
def _line(entry: Entry, place: int, viewer: int | None) -> Piece | None:
    words = entry.line(viewer)
    if not words:
        return None
    details = entry.event.details
    kind = "bad" if entry.event.kind in COLLISIONS else f"p{details['player']}" if "player" in details else ""
    when = f'<time datetime="{entry.when:%Y-%m-%dT%H:%MZ}"></time>' if entry.when else ""
    return Piece("li", f"h{entry.event.day}_{entry.event.stage}_{place}", f'class="{kind}"', text(words) + when)


@lru_cache(maxsize=8192)
def _stage(entries: tuple[Entry, ...], viewer: int | None) -> Piece:
    day, stage = entries[0].event.day, entries[0].event.stage
    lines = [
        line for n, entry in enumerate(entries) if (line := _line(entry, n, viewer if entry.event.secret else None))
    ]
    parts = (
        Piece("h3", f"h{day}_{stage}t", "", f"Day {day}, Stage {stage}"),
        Piece("ul", f"h{day}_{stage}l", "", tuple(lines[::-1])),
    )
    return Piece("div", f"h{day}_{stage}", "", parts)


def recent(board: Board, viewer: int | None) -> Piece:
    return Piece(
        "div",
        "history",
        'class="history"',
        tuple(_stage(stage, viewer) for stage in board.log[: -_RECENT_STAGES - 1 : -1]),
    )


def whole(board: Board, viewer: int | None) -> str:
    return "".join(_stage.__wrapped__(stage, viewer).html() for stage in reversed(board.log))


def missed(board: Board, viewer: int, seen: int) -> list[str]:
    """The lines since this player last looked or acted, oldest first."""
    found: list[str] = []
    for entry in (entry for stage in reversed(board.log) for entry in reversed(stage)):
        if entry.move <= seen or entry.mover == viewer or len(found) == _MISSED_SHOWN:
            break
        found += filter(None, [entry.line(viewer)])
    return found[::-1]
