"""How the events of a move are played out one at a time: what each redraws, says and sounds."""

from stationmaster.drawing.district import course
from stationmaster.engine.explain.history import COLLISIONS
from stationmaster.engine.view import seat_view

from . import hand, reports
from .boards import Beat, Board
from .districts import districts, spot
from .division import division
from .elements import to_json
from .pieces import Piece
from .turn_chart import turn_chart

_SOUNDS = {"arrived": "arrival", "departed": "departure", "coupled": "coupling", "setOut": "coupling"}
# Told in the history, but too slight or too often repeated to hold up the table.
_BRIEF = frozenset({"phase", "held", "madeUp", "yardReturned"})


def marks(beat: Beat, board: Board, viewer: int | None) -> dict[str, object]:
    """What the page says and sounds for a beat, how long it pauses, and the course of a train that runs."""
    kind, details = beat.entry.event.kind, beat.entry.event.details
    collision = kind in COLLISIONS
    own = viewer is not None and beat.entry.mover == details.get("player") == viewer and not collision
    found: dict[str, object] = {
        "say": board.line(beat.entry, viewer),
        "pause": "" if own else "brief" if kind in _BRIEF else "full",
        "sound": "collision" if collision else "bell" if details.get("phase") == "localOps" else _SOUNDS.get(kind),
        "seat": details.get("seat"),
        "day": details.get("day"),
    }
    if "route" in details:
        points = course(beat.game.districts[details["seat"]].layout, details["route"])
        found["run"] = to_json([spot(details["seat"], details["route"][-1]), details["train"], points])
    return found


def pieces(beat: Beat, board: Board) -> tuple[Piece, ...]:
    """The shared panels that can change from beat to beat."""
    onlooker, kind = seat_view(beat.game, None, shared=True), beat.entry.event.kind
    chart = turn_chart(onlooker, board)
    if kind == "phase":
        return (chart,)
    maps = division(onlooker, board.names, board.cache), districts(onlooker, board.names, board.cache)
    report = (reports.day_report(onlooker, board.names),) if kind == "dayEnded" else ()
    return chart, *maps, hand.piles(onlooker), *report
