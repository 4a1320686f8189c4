"""What goes down a socket: frames, each a `<template>` of swaps, which the page shows one at a time."""

from collections.abc import Sequence
from functools import partial
from html import escape

from stationmaster.drawing.district import course
from stationmaster.engine.explain.history import COLLISIONS
from stationmaster.engine.view import seat_view

from ..boards import Beat, Board
from ..live import Live
from . import history, reports, screen
from .chart import chart
from .districts import spot
from .pieces import Piece, changes, data

_SOUNDS = {"arrived": "arrival", "departed": "departure", "coupled": "coupling", "setOut": "coupling"} | dict.fromkeys(
    COLLISIONS, "collision"
)
# Told in the history, but too slight or too often repeated to hold up the table.
_BRIEF = frozenset({"phase", "held", "madeUp", "yardReturned"})


def _frame(swaps: str, **marks: object) -> str:
    attributes = "".join(
        f' data-{name}="{escape(str(value))}"' for name, value in marks.items() if value not in ("", None)
    )
    return f"<template{attributes}>{swaps}</template>"


def at_once(*pieces: Piece, answer: str = "") -> str:
    """A frame that doesn't wait its turn."""
    return _frame("".join(changes(None, piece) for piece in pieces), answer=answer, now="now")


def beat_marks(beat: Beat, viewer: int | None) -> dict[str, object]:
    """How a beat is shown and sounded."""
    kind, details = beat.entry.event.kind, beat.entry.event.details
    own = viewer is not None and beat.entry.mover == details.get("player") == viewer and kind not in COLLISIONS
    marks: dict[str, object] = {
        "say": beat.entry.line(viewer),
        "pause": "" if own else "brief" if kind in _BRIEF else "full",
        "sound": "bell" if details.get("phase") == "localOps" else _SOUNDS.get(kind),
        "seat": details.get("seat"),
        "day": details.get("day"),
    }
    if "route" in details:
        points = course(beat.game.districts[details["seat"]].layout, details["route"])
        marks["run"] = data([spot(details["seat"], details["route"][-1]), details["train"], points])
    return marks


class Screen:
    """What one socket has been sent, so that only changes follow."""

    def __init__(self, players: Sequence[int]) -> None:
        self.players = players
        self.viewer = screen.first_viewer(players)
        self.revision = -1
        self._sent: dict[str, Piece] = {}
        self._history: history.Bookmark | None = None

    def _swaps(self, pieces: tuple[Piece, ...]) -> str:
        swaps = []
        for new in pieces:
            if (old := self._sent.get(new.id)) != new:
                swaps.append(changes(old, new))
            self._sent[new.id] = new
        return "".join(swaps)

    def aside(self, piece: Piece) -> str:
        return _frame(self._swaps((piece,)), now="now")

    def _bring_to(self, table: Live) -> str:
        # On a shared device a hand is put away as soon as another of its players must act.
        if table.actor in self.players and table.actor != self.viewer and not table.bot_to_act:
            self.viewer = self._history = None
        shown = self._history if table.sitting.rebuilt <= self.revision else None
        self.revision, self._history = table.revision, history.Bookmark.of(table.board)
        swaps = self._swaps(screen.live_screen(table, self.viewer, self.players))
        return swaps + history.since(table.board, self.viewer, shown)

    def everything(self, table: Live) -> str:
        self._sent, self._history = {}, None
        return _frame(self._bring_to(table), revision=table.revision, whole="whole")

    def changes(self, table: Live, answer: str = "") -> str:
        board, since = table.board, self.revision
        beats = board.beats if table.revision == since + 1 else ()
        frames = []
        for place, beat in enumerate(beats[:-1]):
            pieces = screen.once(board, ("beat", place), partial(_beat_pieces, beat, board))
            frames.append(_frame(self._swaps(pieces), **beat_marks(beat, self.viewer)))
        last = beat_marks(beats[-1], self.viewer) if beats else {}
        swaps = self._bring_to(table)
        return "".join(frames) + _frame(swaps, revision=table.revision, since=since, answer=answer, **last)


def _beat_pieces(beat: Beat, board: Board) -> tuple[Piece, ...]:
    onlooker, names = seat_view(beat.game, None), board.names
    if beat.entry.event.kind == "phase":
        return (chart(onlooker, names),)
    report = (reports.day_report(onlooker, names),) if beat.entry.event.kind == "dayEnded" else ()
    return (*screen.maps(onlooker, board), *report)
