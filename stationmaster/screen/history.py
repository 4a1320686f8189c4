"""History, newest first and by Stage."""

from functools import lru_cache

from stationmaster.drawing.markup import Markup, html, join
from stationmaster.engine.explain.history import COLLISIONS
from stationmaster.engine.ruleset import Ruleset

from .boards import Board, Names
from .event_log import Entry
from .pieces import Piece, added, changes, removed

RECENT_STAGES = 4


@lru_cache(maxsize=256)  # Saves 40 µs a move.
def _line(entry: Entry, place: int, viewer: int | None, names: Names, rules: Ruleset) -> Piece | None:
    event, line = entry.event, entry.line(viewer, names, rules)
    if not line:
        return None
    player = f"p{event.details['player']}" if "player" in event.details else ""
    body = html('{}<time datetime="{}Z"></time>', line, entry.when.isoformat()[:16]) if entry.when else line
    return Piece(
        "li", f"h{event.day}_{event.stage}_{place}", body, class_="bad" if event.kind in COLLISIONS else player
    )


def _lines(board: Board, stage: int, viewer: int | None, first: int = 0) -> tuple[Piece, ...]:
    lines = [
        _line(entry, place, viewer if entry.event.secret else None, board.names, board.game.rules)
        for place, entry in enumerate(board.log[stage][first:], first)
    ]
    return tuple(filter(None, reversed(lines)))


def _when(board: Board, place: int) -> tuple[int, int]:
    """The Day and Stage at this place in the log."""
    day, stage = divmod(board.game.now - len(board.log) + place, board.game.rules.stages)
    return day + 1, stage + 1


def _id(board: Board, place: int) -> str:
    return "h{}_{}".format(*_when(board, place))


def _stage(board: Board, place: int, viewer: int | None) -> Piece:
    id = _id(board, place)
    title = Piece("h3", f"{id}t", "Day {}, Stage {}".format(*_when(board, place)))
    return Piece("div", id, (title, Piece("ul", f"{id}l", _lines(board, place, viewer))))


def _stages(board: Board, viewer: int | None, first: int) -> tuple[Piece, ...]:
    return tuple([_stage(board, place, viewer) for place in reversed(range(max(first, 0), len(board.log)))])


def recent(board: Board, viewer: int | None) -> Piece:
    return Piece("div", "history", _stages(board, viewer, len(board.log) - RECENT_STAGES), class_="history")


def since(board: Board, viewer: int | None, shown: Board | None) -> str:
    """Swaps that bring `recent` on from an earlier board of the same game."""
    if shown is None or len(board.log) - len(shown.log) >= RECENT_STAGES:
        return changes(None, recent(board, viewer))
    stages, told = len(shown.log), len(shown.log[-1])
    swaps = added("afterbegin", f"{_id(board, stages - 1)}l", _lines(board, stages - 1, viewer, told))
    if len(board.log) > stages:
        gone = range(max(stages - RECENT_STAGES, 0), len(board.log) - RECENT_STAGES)
        swaps += "".join([removed(_id(board, place)) for place in gone])
        swaps += added("afterbegin", "history", _stages(board, viewer, stages))
    return swaps


def whole(board: Board, viewer: int | None) -> Markup:
    return join(stage.html() for stage in _stages(board, viewer, 0))
