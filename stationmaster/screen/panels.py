"""All of the panels for one seat. What every seat shares is drawn once."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from games.play.live import LiveTable
from games.realtime import seat_panels as seat
from games.realtime.seat_panels import Device
from stationmaster.engine.view import SeatView

from . import actions, advice, districts, hand, picks, pointing, reference, reports
from .boards import Board
from .chart import chart
from .choices import Choices
from .division import division
from .pieces import Piece
from .sketches import Arguments, Drawn
from .sources import Sources, contents


def once(board: Board | LiveTable, key: object, draw: Callable[[*Arguments], Drawn], *arguments: *Arguments) -> Drawn:
    if key not in board.drawn:
        board.drawn[key] = draw(*arguments)
    drawn: Drawn = board.drawn[key]
    return drawn


class Railroad(NamedTuple):
    """What is drawn of the railroad itself, which a move with cards leaves as it was."""

    sources: Sources
    pieces: tuple[Piece, ...]
    whys: list[tuple[Piece, Piece]]


def maps(onlooker: SeatView, board: Board) -> tuple[Piece, ...]:
    """What changes from beat to beat."""
    names = board.names
    return (
        chart(onlooker, board),
        division(onlooker, names),
        districts.districts(onlooker, names, contents(onlooker), board.sketches),
        hand.piles(onlooker),
    )


def _draw_railroad(onlooker: SeatView, board: Board, sources: Sources) -> Railroad:
    names, sketches = board.names, board.sketches
    pieces = (
        sketches.of("division", sources.traffic, division, onlooker, names),
        districts.districts(onlooker, names, sources.contents, sketches),
        reference.timetable(onlooker, sketches),
        reference.yards(onlooker, sketches),
        reference.facilities(onlooker, names, sketches),
    )
    return Railroad(sources, pieces, reference.whys(onlooker, sources, sketches))


def _draw_for_all(board: Board) -> tuple[Railroad, tuple[Piece, ...]]:
    onlooker = board.view(None)
    sources = Sources.of(onlooker)
    railroad = board.sketches.of("railroad", sources, _draw_railroad, onlooker, board, sources)
    rest = chart(onlooker, board), hand.piles(onlooker), reports.result(onlooker, board)
    return railroad, railroad.pieces + rest


def _for_all(board: Board) -> tuple[Railroad, tuple[Piece, ...]]:
    return once(board, "for all", _draw_for_all, board)


def shared(board: Board) -> tuple[Piece, ...]:
    """The panels that are the same on every screen."""
    return _for_all(board)[1]


def watching(board: Board, view: SeatView) -> tuple[Piece, ...]:
    """A seat's own panels that need no one to be playing: a replay shows these too. The history comes apart."""
    seat = view.seat if view.viewer is None else view.seat_of(view.viewer)
    return districts.tabs(view, board.names), hand.supply(view), *_for_all(board)[0].whys[seat]


def playing(board: Board, choices: Choices, standing_by: actions.Panel | None = None) -> tuple[Piece, ...]:
    sources = _for_all(board)[0].sources
    return (
        hand.hand(choices),
        *actions.actions(choices, board, standing_by),
        actions.danger(choices, sources, board.sketches),
        *picks.offers(choices, board.names, sources, board.sketches),
    )


def _seat(table: LiveTable, device: Device) -> tuple[Piece, ...]:
    board = table.board
    standing_by = seat.standing_by(table, device)
    choices = Choices(board.view(device.viewer), acting=standing_by is None)
    return *watching(board, choices.view), *playing(board, choices, standing_by), *seat.pieces(table, device, choices)


def own(table: LiveTable, device: Device) -> tuple[Piece, ...]:
    return once(table, (device, table.info.sealed), _seat, table, device)


def for_template(pieces: Iterable[Piece]) -> dict[str, SafeString]:
    return {
        piece.id.replace("-", "_"): mark_safe(piece.html())
        for piece in (picks.NO_PICKS, advice.NONE, *pieces, pointing.IDLE)
    }
