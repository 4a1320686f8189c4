"""Playing a train card, and trains falling due."""

from collections.abc import Sequence

from .. import chance
from ..moves import Move
from ..state import Game
from ..train import NOWHERE
from . import hand
from .rule import CardRule, allowed, card_alone


def play_train(game: Game, move: Move) -> None:
    card, stages = game.rules.trains[move.card], game.rules.stages
    no_room = not card.extra and len(game.timetable) == stages
    if no_room or card.number in game.due or card.number in game.timetable.values():
        hand.salvage(game, move.card)
        game.tell("wasted", player=game.player, train=card.id)
    elif card.extra:
        game.due = {**game.due, card.number: game.player}
        game.tell("called", player=game.player, train=card.id)
    else:
        stage = rolled = chance.roll(game.seed, "timetable", card.number) % stages + 1
        while stage in game.timetable:
            stage = stage % stages + 1
        game.timetable = {**game.timetable, stage: card.number}
        game.tell("timetabled", player=game.player, train=card.id, rolled=rolled, stage=stage)


def fall_due(game: Game) -> None:
    if number := game.timetable.get(game.stage):
        game.due = {**game.due, number: NOWHERE}


def _label(game: Game, move: Move, names: Sequence[str]) -> str:
    return "Call it now" if game.rules.trains[move.card].extra else "Roll for its place on the timetable"


GROUP_RULES = {"train": CardRule((), card_alone, allowed, play_train, _label)}
