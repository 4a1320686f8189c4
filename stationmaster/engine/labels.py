"""A legal move in a few words, from what its move type declares."""

from collections.abc import Sequence

from . import words
from .moves import Move
from .rules.rule import Words
from .state import Game
from .vehicles import VEHICLES


def fill(template: Words, game: Game, move: Move, names: Sequence[str] = ()) -> str:
    """Word a move. A template may name the move's fields.

    `at` is where the move ends, `other_card` is what lies there, and `owner` is the player in the move's seat.
    """
    if callable(template):
        return template(game, move, names)
    if "{" not in template:
        return template
    train = game.trains.get(move.train)
    at = move.route[-1] if move.route else train.at if train and train.at else move.at
    laid = game.district.layout.cards.get(at)
    details = move._asdict() | {
        "rules": game.rules,
        "at": at,
        "kind": move.car,
        "car": VEHICLES.get(move.car),
        "count": move.cars,
        "other_card": laid and laid.card,
        "owner": game.seating[move.seat],
    }
    return words.say(template, details, names)


def label(game: Game, move: Move, names: Sequence[str] = ()) -> str:
    """A move's words for a button beside the card, train or facility that it concerns."""
    return fill(game.rules.move_types[move.type].label, game, move, names)


def in_full(game: Game, move: Move, names: Sequence[str] = ()) -> str:
    """A move's words, said so that they stand by themselves."""
    return fill(game.rules.move_types[move.type].prefix, game, move, names) + label(game, move, names)
