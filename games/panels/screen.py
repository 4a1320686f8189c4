"""All of the panels for one seat. What every seat shares is drawn once."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from django.utils.safestring import SafeString, mark_safe

from stationmaster.engine.view import SeatView, seat_view

from ..boards import Board
from ..live import Live
from . import actions, counsel, districts, hand, offers, pointing, reference, reports, seat
from .chart import chart
from .choices import Choices
from .division import division
from .pieces import Piece

Drawn = TypeVar("Drawn")


def once(board: Board | Live, key: object, draw: Callable[[], Drawn]) -> Drawn:
    if key not in board.drawn:
        board.drawn[key] = draw()
    drawn: Drawn = board.drawn[key]
    return drawn


def maps(onlooker: SeatView, board: Board) -> tuple[Piece, ...]:
    """What changes from beat to beat."""
    names = board.names
    return (
        chart(onlooker, names),
        division(onlooker, names),
        districts.districts(onlooker, names, board.sketches),
        hand.piles(onlooker),
    )


def _shared(board: Board) -> tuple[Piece, ...]:
    onlooker = seat_view(board.game, None)
    return (
        *maps(onlooker, board),
        reference.timetable(onlooker, board.sketches),
        reference.yards(onlooker, board.sketches),
        reference.facilities(onlooker, board.names, board.sketches),
        reports.result(onlooker, board),
    )


def watching(board: Board, view: SeatView) -> tuple[Piece, ...]:
    """The panels that need no one to be playing: a replay shows these too. The history comes apart."""
    return (
        *once(board, "shared", lambda: _shared(board)),
        districts.tabs(view, board.names),
        hand.supply(view),
        *reference.why(view, once(board, "idle trains", lambda: reference.idle_trains(view)), board.sketches),
    )


def _seat(table: Live, viewer: int | None, next_here: bool) -> tuple[Piece, ...]:
    board = table.board
    view = seat_view(board.game, viewer)
    standing_by = seat.standing_by(table, viewer, next_here)
    choices = Choices(view, acting=standing_by is None)
    return (
        *watching(board, view),
        hand.hand(choices),
        *actions.actions(choices, board.names, standing_by),
        *offers.offers(choices, board.names),
        counsel.NONE,
        *seat.pieces(table, viewer, choices),
    )


def first_viewer(players: Sequence[int]) -> int | None:
    """A shared device shows no hand until it is told who is looking."""
    return players[0] if len(players) == 1 else None


def live_screen(table: Live, viewer: int | None, players: Sequence[int] = ()) -> tuple[Piece, ...]:
    next_here = viewer is None and table.actor in players
    return once(table, (viewer, next_here), lambda: _seat(table, viewer, next_here))


def for_template(pieces: Iterable[Piece]) -> dict[str, SafeString]:
    return {piece.id.replace("-", "_"): mark_safe(piece.html()) for piece in (offers.NO_PICKS, *pieces, pointing.IDLE)}
