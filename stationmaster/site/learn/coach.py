"""Where a learner is in a lesson, and what to point at next.

The coach keeps no place of its own. It looks for the fewest closing steps that would meet every goal from the board
as it stands, so it follows an undo, a short cut, or the same things done in another order.
"""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.safestring import mark_safe

from games.panels.choices import Choices
from games.panels.districts import spot
from stationmaster.engine.events import Event
from stationmaster.engine.explain.history import COLLISIONS
from stationmaster.engine.layout import Square
from stationmaster.engine.moves import PLAY_KEYS, Move
from stationmaster.engine.play import OPTION_OF, after, apply, check, legal_moves
from stationmaster.engine.reading import Json
from stationmaster.engine.rules.local_operations import CHOICES
from stationmaster.engine.state import Game
from stationmaster.engine.view import seat_view

from .lessons import Lesson, Step

_SHED = mark_safe("You hold too many cards to end the turn. <b>Discard one</b> onto a Department pile.")


class Advice(NamedTuple):
    """With no `step`, the lesson is either passed or off its track."""

    met: tuple[bool, ...]
    collided: bool
    step: Step | None = None

    @property
    def passed(self) -> bool:
        return all(self.met) and not self.collided


def as_clicked(game: Game, move: Move) -> list[Move]:
    """What the table sends for this move: a turn's first act chooses its option. Empty if it would be refused."""
    if game.asking != "option" or move.type not in OPTION_OF:
        return [] if check(game, move) else [move]
    opener = CHOICES[OPTION_OF[move.type]]
    return [] if check(game, opener) or check(after(game, opener), move) else [opener, move]


def _discard_before(game: Game, move: Move) -> Move | None:
    """A learner may draw cards that the lesson never asked for, and then has to shed one."""
    refusal = check(game, move)
    if refusal is None or refusal.code != "HAND_LIMIT":
        return None
    discards = {shed.card: shed for shed in legal_moves(game) if shed.type == "card.discard"}
    return next((discards[card] for card in reversed(game.hand) if card in discards), None)


def _judged(lesson: Lesson, game: Game, events: Sequence[Event]) -> Advice:
    met = tuple(goal.met(game, events) for goal in lesson.goals)
    return Advice(met, any(event.kind in COLLISIONS for event in events))


def _would_pass(lesson: Lesson, start: Game, so_far: Sequence[Event], steps: Sequence[Step]) -> bool:
    game, events = start.copy(), list(so_far)
    game.listener = lambda _, event: events.append(event)
    for step in steps:
        if discard := _discard_before(game, step.move):
            apply(game, discard)
        moves = as_clicked(game, step.move)
        # A later step that is refused may be one that the learner has already taken.
        if not moves and step is steps[0]:
            return False
        for move in moves:
            apply(game, move)
    return _judged(lesson, game, events).passed


def advise(lesson: Lesson, game: Game, events: Sequence[Event]) -> Advice:
    advice = _judged(lesson, game, events)
    if advice.passed:
        return advice
    endings = (lesson.steps[first:] for first in reversed(range(len(lesson.steps))))
    for step in (steps[0] for steps in endings if _would_pass(lesson, game, events, steps)):
        discard = _discard_before(game, step.move)
        if discard is None:
            return advice._replace(step=step)
        # Kept only if the lesson has no words of its own for a discard here.
        advice = advice._replace(step=Step(_SHED, discard))
    return advice


def _destination(move: Move) -> Square:
    return move.route[-1] if move.route else move.at


def _on_the_map(game: Game, move: Move) -> Json:
    """A square may offer several routes or ways round, in the order of the legal moves."""
    alike = [
        other
        for other in Choices(seat_view(game, game.player)).of(move.type)
        if (other.card, other.train, _destination(other)) == (move.card, move.train, _destination(move))
    ]
    return {"spot": spot(game.seat, _destination(move)), "choice": alike.index(move) if move in alike else 0}


def square_selector(at: Square) -> str:
    return f"[data-spot='{spot(0, at)}']"


def sights(step: Step) -> tuple[str, ...]:
    """Work is ordered by a button, so the facility where it is done is shown too."""
    at_work = step.move.type.startswith(("freightAgent.", "laborer.", "porter."))
    return (square_selector(step.move.at),) * at_work + step.look


def pointer(game: Game, move: Move) -> Json:
    """What to `pick` first, if anything, and then the button with this `move`, or a lit `choice` of a `spot`."""
    button = {"move": move.to_json()}
    match move.type:
        case "card.discard":
            return {"pick": f"card:{move.card}", "spot": f"pile:{move.slot}", "choice": 0}
        case "card.play":
            return {"pick": f"card:{move.card}"} | (_on_the_map(game, move) if "at" in PLAY_KEYS[move.card] else button)
        case "supply.lay":
            return {"pick": f"supply:{move.card}"} | _on_the_map(game, move)
        case "switch.move":
            return {"pick": f"train:{move.train}"} | _on_the_map(game, move)
        case "switch.dropCars":
            return {"pick": f"train:{move.train}"} | button
    return {"pick": "agent"} | button if OPTION_OF.get(move.type) == "freightAgent" else button
