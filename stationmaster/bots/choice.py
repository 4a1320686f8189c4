"""What a bot decides, and why."""

from typing import NamedTuple

from ..engine import labels, words
from ..engine.moves import Move
from ..engine.state import Game


class Choice(NamedTuple):
    move: Move
    reason: str


# A move and the template of its reason. Rollouts make thousands of these, so only the chosen ones are worded.
Step = tuple[Move, str]
# Consecutive moves of the acting player.
Plan = tuple[Step, ...]


def keeps_the_turn(game: Game, move: Move) -> bool:
    return game.rules.move_types[move.type].keeps_the_turn(game, move)


def worded(game: Game, step: Step) -> Choice:
    move, template = step
    return Choice(move, words.capital(labels.fill(template, game, move)))
