"""Puts a board's panels together: those that every screen shares, which are drawn once, and a seat's own."""

from collections.abc import Iterable
from typing import NamedTuple

from stationmaster.drawing.markup import EMPTY, Markup
from stationmaster.engine.state import Game
from stationmaster.engine.view import SeatView

from . import actions, advice, districts, hand, offers, pointing, reference, reports, why
from .boards import Board, Names
from .cache import PanelCache
from .choices import Choices
from .division import division
from .pieces import Piece
from .railroad import Railroad
from .turn_chart import turn_chart


class _Public(NamedTuple):
    """The panels that hold no secret: those on every screen, and the railroad that they show."""

    pieces: tuple[Piece, ...]
    railroad: Game


def _railroad_panels(game: Game, names: Names, cache: PanelCache) -> _Public:
    pieces = (
        division(game, names, cache),
        districts.districts(game, names, cache),
        reference.timetable(game, cache),
        reference.yards(game, cache),
        reference.facilities(game, names, cache),
    )
    return _Public(pieces, game)


def _public(board: Board) -> _Public:
    if board.drawn is None:
        onlooker = board.view(None)
        pieces, railroad = board.cache.call(_railroad_panels, Railroad.of(onlooker), board.names, board.cache)
        rest = turn_chart(onlooker, board), hand.piles(onlooker), reports.result(onlooker, board)
        board.drawn = _Public(pieces + rest, railroad)
    drawn: _Public = board.drawn
    return drawn


def shared(board: Board) -> tuple[Piece, ...]:
    """The panels that are the same on every screen."""
    return _public(board).pieces


def watching(board: Board, view: SeatView) -> tuple[Piece, ...]:
    """A seat's own panels that a replay shows too, but for the history."""
    seat = view.seat if view.viewer is None else view.seat_of(view.viewer)
    idle = board.cache.call(why.why, _public(board).railroad, seat, board.cache, slot=seat)
    return districts.tabs(view, board), hand.supply(view), *idle


def playing(
    board: Board, choices: Choices, standing_by: actions.Prompt | None = None, always: Markup = EMPTY
) -> tuple[Piece, ...]:
    """The panels that a seat plays with."""
    return (
        hand.hand(choices),
        *actions.actions(choices, board, standing_by, always),
        *offers.offers(choices, board.names),
    )


def for_template(pieces: Iterable[Piece]) -> dict[str, Markup]:
    """Each panel by its id, with those that a page starts with empty."""
    return {
        piece.id.replace("-", "_"): piece.html() for piece in (offers.NO_PICKS, advice.NONE, *pieces, pointing.IDLE)
    }
