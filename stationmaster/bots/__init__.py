"""Bots choose moves from a seat view, and say why."""

from collections.abc import Callable

from ..engine.play import apply
from ..engine.state import Game
from ..engine.view import SeatView
from . import quick, random_bot, strong
from .choice import Choice, Plan, keeps_the_turn, worded
from .tricks import TRICKS

__all__ = ["BOTS", "Choice", "decide"]

BOTS: dict[str, Callable[[Game, str], Plan]] = {
    "random": random_bot.plan,
    "quick": lambda game, seed: quick.plan(game),
    "strong": strong.plan,
}


def decide(bot: str, view: SeatView, seed: str) -> list[Choice]:
    """The acting player's next moves, up to one that reveals something or may hand play on.

    The answer depends only on the view and on `seed`, which is the bot's own and never the game's.
    There are no moves for a viewer who isn't to act.
    """
    if not view.my_turn:
        return []
    game, choices = view, []
    while True:
        for step in TRICKS[bot](game) if bot in TRICKS else BOTS[bot](game, seed):
            choices.append(worded(game, step))
            if not keeps_the_turn(game, step[0]):
                return choices
            if game is view:
                game = view.copy()
            apply(game, step[0])
