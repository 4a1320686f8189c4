"""The Cargo phase: a turn for each player who has work to do."""

from ..moves import Move
from ..state import Game, Turn
from . import freight, passengers
from .rule import Rule, allowed, always, any_legal

ACTS = passengers.RULES | freight.RULES
_LIKELIEST_FIRST = list(reversed(ACTS.values()))


def begin(game: Game) -> None:
    game.turn = Turn()


def carry_on(game: Game) -> None:
    while game.turns_taken < len(game.seating):
        game.seat = game.left_of_superintendent(game.turns_taken)
        if any_legal(game, _LIKELIEST_FIRST):
            game.asking = "cargo"
            return
        _pass_on(game)


def _pass_on(game: Game) -> None:
    game.turn.acts = {}
    game.end_turn()


def stop_early(game: Game, move: Move) -> None:
    game.tell("stoppedWork", player=game.player)
    _pass_on(game)


RULES = ACTS | {"cargo.end": Rule(always(Move("cargo.end")), allowed, stop_early)}
