"""Playing a card from the hand, whatever its kind."""

from collections.abc import Iterable

from ..moves import Move
from ..refusals import NOT_IN_HAND, Reason, Refusal
from ..state import Game
from . import enhancements, facilities, hand, improvements, opponents, timetable, track
from .rule import Rule

PLAYED_ON_A_TRAIN = Reason("NO_PLACEMENT", "enhancements", "The {card} card is played on a train. Pick the train.")

CARD_RULES = {
    key: rule
    for mechanic in (track, facilities, timetable, enhancements, improvements, opponents)
    for key, rule in mechanic.CARD_RULES.items()
}


def plays(game: Game) -> Iterable[Move]:
    found: list[Move] = []
    for card in dict.fromkeys(game.hand):
        if rule := CARD_RULES.get(card):
            found += rule.candidates(game, card)
    return found


def check_play(game: Game, move: Move) -> Refusal | None:
    if move.card not in game.hand:
        return NOT_IN_HAND(card=move.card)
    rule = CARD_RULES.get(move.card)
    return rule.check(game, move) if rule else PLAYED_ON_A_TRAIN(card=move.card)


def play(game: Game, move: Move) -> None:
    hand.give_up(game, move.card)
    CARD_RULES[move.card].effect(game, move)


RULES = {"card.play": Rule(plays, check_play, play)}
