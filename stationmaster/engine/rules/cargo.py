"""The Cargo phase: a turn for each player who has work to do."""

from ..moves import Move
from ..state import Game, Turn
from . import freight, passengers
from .rule import allowed, any_legal, by_name, plain

ACTS = passengers.MOVE_TYPES | freight.MOVE_TYPES


def begin(game: Game) -> None:
    game.turn = Turn()


def _has_work(game: Game) -> bool:
    return any_legal(game, [kind for kind in game.rules.answers["cargo"].values() if kind is not _END])


def carry_on(game: Game) -> None:
    while game.turns_taken < len(game.seating):
        game.seat = game.left_of_superintendent(game.turns_taken)
        if _has_work(game):
            game.asking = "cargo"
            return
        _pass_on(game)


def _pass_on(game: Game) -> None:
    game.turn.acts = {}
    game.end_turn()


def stop_early(game: Game, move: Move) -> None:
    game.tell("stoppedWork", player=game.player)
    _pass_on(game)


_END = plain("cargo.end", "cargo", allowed, stop_early, "Stop work")
MOVE_TYPES = ACTS | by_name(_END)
