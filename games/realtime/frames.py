"""What goes down a socket: frames, each a `<template>` of swaps, which the page shows one at a time."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape
from typing import NamedTuple

from stationmaster.engine import words
from stationmaster.screen import advice, beats, history, panels
from stationmaster.screen.boards import Board
from stationmaster.screen.pieces import Piece, changes

from ..play.live import LiveTable
from . import seat_panels
from .seat_panels import Device

# A table's sockets are told one after another, so a change is kept only briefly.
_CHANGES_AT_ONCE = 64


def _marks(**marks: object) -> str:
    return "".join([f' data-{name}="{escape(str(value))}"' for name, value in marks.items() if value not in ("", None)])


def _frame(swaps: str, marks: str) -> str:
    return f"<template{marks}>{swaps}</template>"


def at_once(*pieces: Piece, answer: str = "") -> str:
    """A frame that doesn't wait its turn."""
    return _frame("".join(changes(None, piece) for piece in pieces), _marks(answer=answer, now="now"))


def _swaps(sent: dict[str, Piece], pieces: tuple[Piece, ...]) -> str:
    """The swaps that bring a page up to these pieces, which are noted in `sent`."""
    swaps = ""
    for new in pieces:
        if (old := sent.get(new.id)) is not new:
            swaps += changes(old, new)
            sent[new.id] = new
    return swaps


@lru_cache(maxsize=_CHANGES_AT_ONCE)  # Saves 75 µs a move.
def _shared_swaps(before: Board, board: Board, by_beats: bool) -> list[str]:
    """For each frame of a change, what it does to the panels that all screens share."""
    sent = {piece.id: piece for piece in panels.shared(before)}
    earlier = [_swaps(sent, beats.pieces(beat, board)) for beat in board.beats[:-1] if by_beats]
    return [*earlier, _swaps(sent, panels.shared(board))]


class _Change(NamedTuple):
    """A change, but for the seat's own panels: its earlier frames, and the swaps and marks of its last."""

    frames: str
    swaps: str
    marks: str


@lru_cache(maxsize=2 * _CHANGES_AT_ONCE)  # Saves 28 µs a move.
def _change(before: Board, board: Board, by_beats: bool, viewer: int | None) -> _Change:
    *swaps, last = _shared_swaps(before, board, by_beats)
    marks = [_marks(**beats.marks(beat, board, viewer)) for beat in board.beats if by_beats] or [""]
    return _Change("".join(map(_frame, swaps, marks)), last, marks[-1])


class Screen:
    """What one socket has been sent, so that only changes follow."""

    _table: LiveTable

    def __init__(self, players: Sequence[int]) -> None:
        self.players, self.viewer = Device.of(players)
        self.advised = False
        self._sent: dict[str, Piece] = {}

    @property
    def device(self) -> Device:
        return Device(self.players, self.viewer)

    def aside(self, *pieces: Piece) -> str:
        """A frame, shown at once, with what has changed in pieces that are no part of the game."""
        return _frame(_swaps(self._sent, pieces), _marks(now="now"))

    def _must_hide_hand(self, table: LiveTable) -> bool:
        """Whether this is a shared device where another of its players is to act, or the game has ended."""
        if self.viewer is None or not self.device.shared:
            return False
        return table.actor is None or (table.actor != self.viewer and seat_panels.is_turn_of(table, self.device))

    def _own(self, table: LiveTable, shown: Board | None) -> str:
        """The swaps for this screen's own panels. `shown` is the board whose history it has, if that can stay."""
        swaps = _swaps(self._sent, seat_panels.own(table, self.device)) + history.since(table.board, self.viewer, shown)
        if shown is None or (self.advised and not table.has_board_of(self._table.revision)):
            self.advised = False
            swaps += changes(None, advice.NONE)
        self._table = table
        return swaps

    def _state(self, table: LiveTable) -> str:
        return _marks(revision=table.revision, waits=seat_panels.waits_for(table, self.device))

    def everything(self, table: LiveTable) -> str:
        """A frame that draws the whole table."""
        self._sent, self.viewer = {}, None if self._must_hide_hand(table) else self.viewer
        swaps = _swaps({}, panels.shared(table.board)) + self._own(table, None)
        return _frame(swaps, self._state(table) + _marks(whole="whole", board=table.board_revision))

    def changes(self, table: LiveTable, answer: str = "") -> str:
        """The frames that bring this screen on to a later revision."""
        before, board, first = self._table, table.board, ""
        undone, new_day = table.info.rebuilt > before.revision, board.game.day > before.board.game.day
        rewritten = undone or board.names != before.board.names
        if self._must_hide_hand(table) or (self.device.shared and self.viewer is not None and new_day):
            # Before any beat is shown, and with it all that was said of that hand.
            self.viewer = None
            first = _frame(self._own(table, None), "")
        # Beats are those of one click, and only its mover is told more than an onlooker.
        insider = self.viewer if self.viewer == board.mover else None
        frames, swaps, marks = _change(before.board, board, table.revision == before.revision + 1, insider)
        if not first:
            swaps += self._own(table, None if rewritten else before.board)
        if undone and (count := before.board.played - board.played) > 0:
            marks = _marks(say=f"{words.counted(count, 'move')} taken back.")
        more = _marks(since=before.revision, answer=answer, rewritten="rewritten" * rewritten)
        return first + frames + _frame(swaps, self._state(table) + more + marks)
