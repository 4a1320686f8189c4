"""What a bot decides, and why."""

from typing import NamedTuple

from ..engine import words
from ..engine.cards.trains import TRAINS
from ..engine.moves import Move
from ..engine.state import Game
from ..engine.vehicles import VEHICLES


class Choice(NamedTuple):
    move: Move
    reason: str


# A move and the template of its reason. Rollouts make thousands of these, so only the chosen ones are worded.
Step = tuple[Move, str]
# Consecutive moves of the acting player.
Plan = tuple[Step, ...]


_WITHIN_A_TURN = frozenset({
    "localOps.choose", "card.discard", "supply.lay", "switch.move", "switch.dropCars", "switch.sortConsist",
    "maneuver.flyingSwitch", "maneuver.redFlags", "interchange.sort",
})  # fmt: skip


def keeps_the_turn(move: Move) -> bool:
    """Whether the same player surely acts next, having learned nothing new."""
    if move.type == "card.play":
        return move.card not in TRAINS or TRAINS[move.card].extra
    return move.type in _WITHIN_A_TURN


def worded(game: Game, step: Step) -> Choice:
    """A template may name the move's fields, and as `other_card` the facility or Office that the move concerns."""
    move, template = step
    if "{" not in template:
        return Choice(move, template)
    at = move.route[-1] if move.route else move.at
    if move.type == "switch.dropCars":
        at = game.trains[move.train].at or at
    laid = game.district.layout.cards.get(at)
    details = {
        "card": move.card,
        "train": move.train,
        "at": at,
        "kind": move.car,
        "car": VEHICLES.get(move.car),
        "count": move.cars,
        "other_card": laid and laid.card,
    }
    return Choice(move, words.capital(words.say(template, details)))
