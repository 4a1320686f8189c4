"""History, newest first and by Stage."""

from stationmaster.engine.explain.history import COLLISIONS, LINES

from ..boards import Board
from ..story import RECENT_STAGES, Entry, Stage
from .pieces import Piece, text

_MISSED_SHOWN = 60


def _line(entry: Entry, place: int, viewer: int | None) -> Piece:
    details = entry.event.details
    kind = "bad" if entry.event.kind in COLLISIONS else f"p{details['player']}" if "player" in details else ""
    when = f'<time datetime="{entry.when.isoformat()[:16]}Z"></time>' if entry.when else ""
    line = Piece(
        "li", f"h{entry.event.day}_{entry.event.stage}_{place}", f'class="{kind}"', text(entry.line(viewer)) + when
    )
    if not entry.event.secret:
        entry.drawn = line
    return line


def _stage(stage: Stage, viewer: int | None) -> Piece:
    entries = tuple(stage)
    _, day, number, _, _ = entries[0].event
    lines = [entry.drawn or _line(entry, n, viewer) for n, entry in enumerate(entries) if entry.event.kind in LINES]
    parts = (
        Piece("h3", f"h{day}_{number}t", "", f"Day {day}, Stage {number}"),
        Piece("ul", f"h{day}_{number}l", "", tuple(lines[::-1])),
    )
    return Piece("div", f"h{day}_{number}", "", parts)


def recent(board: Board, viewer: int | None) -> Piece:
    log = board.log
    stages = [
        board.sketches.of(("history", viewer, place % RECENT_STAGES), log[place], _stage, log[place], viewer)
        for place in range(len(log))[: -RECENT_STAGES - 1 : -1]
    ]
    return Piece("div", "history", 'class="history"', tuple(stages))


def whole(board: Board, viewer: int | None) -> str:
    return "".join(_stage(stage, viewer).html() for stage in reversed(board.log))


def missed(board: Board, viewer: int, seen: int) -> list[str]:
    """The lines since this player last looked or acted, oldest first."""
    found: list[str] = []
    for entry in (entry for stage in reversed(board.log) for entry in reversed(stage)):
        if entry.move <= seen or entry.mover == viewer or len(found) == _MISSED_SHOWN:
            break
        found += filter(None, [entry.line(viewer)])
    return found[::-1]
