"""All of the panels for one seat. What every seat shares is drawn once."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from django.utils.safestring import SafeString, mark_safe

from stationmaster.engine.view import SeatView, seat_view

from ..boards import Board
from ..live import Live
from ..services import check_undo
from . import actions, districts, hand, history, offers, pointing, reference, reports
from .chart import Names, chart
from .choices import Choices
from .division import division
from .pieces import Piece

Drawn = TypeVar("Drawn")


def once(board: Board, key: object, draw: Callable[[], Drawn]) -> Drawn:
    if key not in board.drawn:
        board.drawn[key] = draw()
    drawn: Drawn = board.drawn[key]
    return drawn


def maps(onlooker: SeatView, names: Names) -> tuple[Piece, ...]:
    """What changes from beat to beat."""
    return chart(onlooker, names), division(onlooker, names), districts.districts(onlooker, names), hand.piles(onlooker)


def _shared(board: Board) -> tuple[Piece, ...]:
    onlooker = seat_view(board.game, None)
    return (
        *maps(onlooker, board.names),
        reference.timetable(onlooker),
        reference.yards(onlooker),
        reference.facilities(onlooker, board.names),
        reports.result(onlooker, board),
    )


def watching(board: Board, view: SeatView) -> tuple[Piece, ...]:
    """The panels that need no one to be playing: a replay shows these too."""
    return (
        *once(board, "shared", lambda: _shared(board)),
        districts.tabs(view, board.names),
        hand.supply(view),
        history.recent(board, view.viewer),
        *reference.why(view),
    )


def _seat(table: Live, player: int) -> tuple[Piece, ...]:
    board = table.board
    choices = Choices(seat_view(board.game, player))
    tools = '<button data-send="undo">Undo</button>' * (check_undo(table, player) is None)
    return (
        *watching(board, choices.view),
        hand.hand(choices),
        *actions.actions(choices, board.names),
        offers.offers(choices, board.names),
        Piece("div", "tools", "", tools),
    )


def live_screen(table: Live, player: int) -> tuple[Piece, ...]:
    return once(table.board, player, lambda: _seat(table, player))


def for_template(pieces: Iterable[Piece]) -> dict[str, SafeString]:
    return {piece.id.replace("-", "_"): mark_safe(piece.html()) for piece in (*pieces, pointing.IDLE)}
