"""Playing a card from the hand, whatever its kind."""

from collections.abc import Iterable, Sequence

from .. import labels
from ..moves import Move
from ..refusals import NOT_IN_HAND, Reason, Refusal
from ..state import Game
from . import hand
from .rule import (
    MoveType,
    by_name,
)

PLAYED_ON_A_TRAIN = Reason("NO_PLACEMENT", "enhancements", "The {card} card is played on a train. Pick the train.")


def plays(game: Game) -> Iterable[Move]:
    found: list[Move] = []
    for card in dict.fromkeys(game.hand):
        if rule := game.rules.card_rules.get(card):
            found += rule.candidates(game, card)
    return found


def legal_plays(game: Game) -> Iterable[Move]:
    found: list[Move] = []
    hand = game.hands[game.seating[game.seat]]
    for card in dict.fromkeys(hand) if len(hand) > 1 else hand:
        rule = game.rules.card_rules.get(card)
        if rule and rule.legal:
            found += rule.legal(game, card)
        elif rule:
            for move in rule.candidates(game, card):
                if rule.check(game, move) is None:
                    found.append(move)
    return found


def check_play(game: Game, move: Move) -> Refusal | None:
    if move.card not in game.hand:
        return NOT_IN_HAND(card=move.card, rules=game.rules)
    rule = game.rules.card_rules.get(move.card)
    return rule.check(game, move) if rule else PLAYED_ON_A_TRAIN(card=move.card, rules=game.rules)


def play(game: Game, move: Move) -> None:
    hand.give_up(game, move.card)
    game.rules.card_rules[move.card].effect(game, move)


def _label(game: Game, move: Move, names: Sequence[str]) -> str:
    return labels.fill(game.rules.card_rules[move.card].label, game, move, names)


def _prefix(game: Game, move: Move, names: Sequence[str]) -> str:
    return "" if "at" in game.rules.play_fields(move.card) else f"Play {game.rules.names[move.card]}. "


def _rolls_no_die(game: Game, move: Move) -> bool:
    train = game.rules.trains.get(move.card)
    return train is None or train.extra


MOVE_TYPES = by_name(
    MoveType(
        "card.play", ("draw",), ("card",), plays, check_play, play, _label, _prefix, keeps_turn=_rolls_no_die,
        legal=legal_plays,
    )
)  # fmt: skip
