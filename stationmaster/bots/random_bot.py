"""The `random` bot, which is for exercising the rules."""

from random import Random

from ..engine.play import legal_moves
from ..engine.state import Game
from .choice import Plan


def plan(game: Game, seed: str) -> Plan:
    legal = legal_moves(game)
    chance = Random(f"{seed}|{game.now}|{game.seat}|{game.hand}|{game.turn.moves_left}|{len(legal)}|{game.yard}")
    # A type first, or the hundreds of places to lay a card would crowd out everything else.
    move_type = chance.choice(sorted({move.type for move in legal}))
    return ((chance.choice(sorted(move for move in legal if move.type == move_type)), "Picked at random."),)
