"""The three parts of every move type."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..moves import Move, shape
from ..refusals import Refusal
from ..state import Game

Candidates = Callable[[Game], Iterable[Move]]
Check = Callable[[Game, Move], Refusal | None]
Effect = Callable[[Game, Move], None]


class Rule(NamedTuple):
    """`candidates` lists shapes worth trying, `check` refuses and changes nothing, `effect` never refuses."""

    candidates: Candidates
    check: Check
    effect: Effect


class CardRule(NamedTuple):
    """A `Rule` for playing one kind of card."""

    candidates: Callable[[Game, str], Iterable[Move]]
    check: Check
    effect: Effect


def always(*moves: Move) -> Candidates:
    return lambda game: moves


def allowed(game: Game, move: Move) -> None:
    """The check of a move that is legal whenever it is asked for."""


def end_turn(game: Game, move: Move) -> None:
    game.end_turn()


def yes_or_no(move_type: str, effect: Effect) -> Rule:
    return Rule(always(Move(move_type, allow=True), Move(move_type, allow=False)), allowed, effect)


def card_alone(game: Game, card: str) -> Iterable[Move]:
    return (shape("card.play", card),)


def any_legal(game: Game, rules: Iterable[Rule]) -> bool:
    for candidates, check, _ in rules:
        for move in candidates(game):
            if check(game, move) is None:
                return True
    return False
