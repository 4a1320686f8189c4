"""Trying moves out on a copy of the game."""

from collections.abc import Hashable

from ...engine.moves import Move
from ...engine.play import after, check
from ...engine.state import Game
from ...engine.vehicles import ENGINE


def after_if_legal(game: Game, move: Move) -> Game | None:
    """A copy with the move made, unless it is refused."""
    return None if check(game, move) else after(game, move)


def leaves_engine_at_an_end(game: Game, move: Move) -> bool:
    """Whether a move leaves the engine at an end. Of a train's 120 orders, a bot tries only those that do."""
    return not move.order or game.trains[move.train].row.index(ENGINE) in (move.order[0], move.order[-1])


def position_key(game: Game) -> Hashable:
    """All that switching can change in the acting player's district, Moves apart."""
    district, turn = game.district, game.turn
    return (
        frozenset([(train.id, train.at, train.row) for train in game.trains.values()]),
        frozenset(district.cars.items()),
        frozenset(district.cars_west.items()),
        frozenset([*turn.freight_worked.items(), *turn.freight_set_out.items()]),
    )
