"""Playing a train card, and trains falling due."""

from .. import chance
from ..cards.numbers import STAGES
from ..cards.trains import TRAINS
from ..moves import Move
from ..state import Game
from ..train import NOWHERE
from . import hand
from .rule import CardRule, allowed, card_alone


def play_train(game: Game, move: Move) -> None:
    card = TRAINS[move.card]
    if card.number in game.due or card.number in game.timetable.values():
        hand.salvage(game, move.card)
        game.tell("wasted", player=game.player, train=card.id)
    elif card.extra:
        game.due = {**game.due, card.number: game.player}
        game.tell("called", player=game.player, train=card.id)
    else:
        stage = rolled = chance.d12(game.seed, "timetable", card.number)
        while stage in game.timetable:
            stage = stage % STAGES + 1
        game.timetable = {**game.timetable, stage: card.number}
        game.tell("timetabled", player=game.player, train=card.id, rolled=rolled, stage=stage)


def fall_due(game: Game) -> None:
    if number := game.timetable.get(game.stage):
        game.due = {**game.due, number: NOWHERE}


CARD_RULES = dict.fromkeys(TRAINS, CardRule(card_alone, allowed, play_train))
