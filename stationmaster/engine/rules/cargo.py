"""The Cargo phase: a turn for each player who has work to do."""

from ..moves import Move
from ..state import Game, Turn
from . import freight, passengers
from .rule import allowed, any_act, by_name, plain

ACTS = passengers.MOVE_TYPES | freight.MOVE_TYPES


def begin(game: Game) -> None:
    game.turn = Turn()


def carry_on(game: Game) -> None:
    while game.turns_taken < len(game.seating):
        game.seat = game.left_of_superintendent(game.turns_taken)
        if any_act(game, "cargo"):
            game.asking = "cargo"
            return
        _pass_on(game)


def _pass_on(game: Game) -> None:
    game.turn.acts = {}
    game.end_turn()


def stop_early(game: Game, move: Move) -> None:
    game.tell("stoppedWork", player=game.player)
    _pass_on(game)


MOVE_TYPES = ACTS | by_name(plain("cargo.end", "cargo", allowed, stop_early, "Stop work"))
