"""History, newest first and by Stage."""

from functools import lru_cache
from itertools import islice

from stationmaster.engine.cards.numbers import STAGES
from stationmaster.engine.explain.history import COLLISIONS, LINES

from .boards import Board
from .event_log import Entry, Stage
from .pieces import Piece, added, changes, removed, text

RECENT_STAGES = 4


@lru_cache(maxsize=1024)
def _line(entry: Entry, place: int, viewer: int | None) -> Piece:
    event = entry.event
    player = f"p{event.details['player']}" if "player" in event.details else ""
    when = f'<time datetime="{entry.when.isoformat()[:16]}Z"></time>' if entry.when else ""
    kind = "bad" if event.kind in COLLISIONS else player
    return Piece("li", f"h{event.day}_{event.stage}_{place}", f'class="{kind}"', text(entry.line(viewer)) + when)


def _lines(stage: Stage, viewer: int | None, first: int = 0) -> tuple[Piece, ...]:
    lines = [
        _line(entry, place, viewer if entry.event.secret else None)
        for place, entry in islice(enumerate(stage), first, None)
        if entry.event.kind in LINES
    ]
    return tuple(lines[::-1])


def _when(board: Board, place: int) -> tuple[int, int]:
    """The Day and Stage at this place in the log."""
    day, stage = divmod(board.game.now - len(board.log) + place, STAGES)
    return day + 1, stage + 1


def _id(board: Board, place: int) -> str:
    return "h{}_{}".format(*_when(board, place))


def _stage(board: Board, place: int, viewer: int | None) -> Piece:
    id = _id(board, place)
    title = Piece("h3", f"{id}t", "", "Day {}, Stage {}".format(*_when(board, place)))
    return Piece("div", id, "", (title, Piece("ul", f"{id}l", "", _lines(board.log[place], viewer))))


def _stages(board: Board, viewer: int | None, first: int) -> tuple[Piece, ...]:
    return tuple([_stage(board, place, viewer) for place in reversed(range(max(first, 0), len(board.log)))])


def recent(board: Board, viewer: int | None) -> Piece:
    return Piece("div", "history", 'class="history"', _stages(board, viewer, len(board.log) - RECENT_STAGES))


def since(board: Board, viewer: int | None, shown: Board | None) -> str:
    """Swaps that bring `recent` on from an earlier board of the same story."""
    if shown is None or len(board.log) - len(shown.log) >= RECENT_STAGES:
        return changes(None, recent(board, viewer))
    stages, told = len(shown.log), len(tuple(shown.log[-1]))
    swaps = added("afterbegin", f"{_id(board, stages - 1)}l", _lines(board.log[stages - 1], viewer, told))
    if len(board.log) > stages:
        gone = range(max(stages - RECENT_STAGES, 0), len(board.log) - RECENT_STAGES)
        swaps += "".join([removed(_id(board, place)) for place in gone])
        swaps += added("afterbegin", "history", _stages(board, viewer, stages))
    return swaps


def whole(board: Board, viewer: int | None) -> str:
    return "".join(stage.html() for stage in _stages(board, viewer, 0))
