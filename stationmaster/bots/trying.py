"""Trying moves out on a copy of the game."""

from collections.abc import Hashable

from ..engine.moves import Move
from ..engine.play import after, check
from ..engine.state import Game


def made(game: Game, move: Move) -> Game | None:
    """A copy with the move made, unless it is refused."""
    return None if check(game, move) else after(game, move)


def position_key(game: Game) -> Hashable:
    """All that switching can change in the acting player's district, Moves apart."""
    district, turn = game.district, game.turn
    return (
        frozenset([(train.id, train.at, train.row) for train in game.trains.values()]),
        frozenset(district.cars.items()),
        frozenset(district.cars_west.items()),
        frozenset([*turn.freight_worked.items(), *turn.freight_set_out.items()]),
    )
