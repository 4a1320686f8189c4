"""Where a learner is in a lesson, and what to point at next.

The coach keeps no place of its own. It looks for the fewest closing steps that would meet every goal from the board
as it stands, so it follows an undo, a short cut, or the same things done in another order. A step's own words are
used only on a board that agrees with the one they were written for. On any other, the move is simply named.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import mark_safe

from stationmaster.engine.events import Event
from stationmaster.engine.labels import in_full
from stationmaster.engine.layout import Square
from stationmaster.engine.moves import Move
from stationmaster.engine.play import after, apply, check, legal_moves
from stationmaster.engine.reading import Json
from stationmaster.engine.rules.local_operations import CHOICES
from stationmaster.engine.state import Game
from stationmaster.engine.view import seat_view
from stationmaster.screen.choices import Choices
from stationmaster.screen.districts import spot

from .lessons import ASPECTS, Lesson, Step, course

_SHED = mark_safe("You hold too many cards to end the turn. <b>Discard one</b> onto a Department pile.")


class Advice(NamedTuple):
    """The next step. It is `improvised` where the lesson's own words would not fit the board."""

    step: Step
    improvised: bool = False


def as_clicked(game: Game, move: Move) -> list[Move]:
    """What the table sends for this move: a turn's first act chooses its option. Empty if it would be refused."""
    option = game.rules.move_types[move.type].option
    if game.asking != "option" or not option:
        return [] if check(game, move) else [move]
    opener = CHOICES[option]
    return [] if check(game, opener) or check(after(game, opener), move) else [opener, move]


def _discard_before(game: Game, move: Move) -> Move | None:
    """The discard that must come before this move, if the learner has drawn over the hand limit."""
    refusal = check(game, move)
    if refusal is None or refusal.code != "HAND_LIMIT":
        return None
    discards = {shed.card: shed for shed in legal_moves(game) if shed.type == "card.discard"}
    return next((discards[card] for card in reversed(game.hand) if card in discards), None)


def _make(game: Game, move: Move) -> bool:
    """Whether the move could be made, after a discard if it needs one."""
    if discard := _discard_before(game, move):
        apply(game, discard)
    moves = as_clicked(game, move)
    for one in moves:
        apply(game, one)
    return bool(moves)


@cache
def _boards(slug: str) -> list[Game]:
    """For each step of a lesson, the board that its words were written for."""
    lesson = course()[slug]
    game, boards = lesson.save.start(), []
    for step in lesson.steps:
        boards.append(game.copy())
        _make(game, step.move)
    return boards


def _fits(step: Step, meant: Game, game: Game) -> bool:
    """Whether a step's words are true of this board. Nearly all name the Office, so none is after an upgrade."""
    same_office = game.district.layout.tier == meant.district.layout.tier
    return same_office and all(ASPECTS[name](game) == ASPECTS[name](meant) for name in step.about)


def _other_routes(game: Game, move: Move) -> list[Move]:
    """For a train that isn't where the step expects it, the routes that it has to the same square."""
    runs = Choices(seat_view(game, game.player)).of(move.type) if move.route else ()
    return [run for run in runs if run != move and (run.train, run.route[-1]) == (move.train, move.route[-1])]


def _would_pass(lesson: Lesson, start: Game, so_far: Sequence[Event], move: Move, then: Sequence[Step]) -> bool:
    game, events = start.copy(), list(so_far)
    game.listener = lambda _, event: events.append(event)
    if not _make(game, move):
        return False
    for step in then:
        # One that is refused may be one that the learner has already taken.
        _make(game, step.move)
    return lesson.judge(game, events).passed


def _improvised(lesson: Lesson, game: Game, move: Move) -> Advice:
    return Advice(Step(format_html("<b>{}.</b>", in_full(game, move, lesson.save.players)), move), improvised=True)


def advise(lesson: Lesson, game: Game, events: Sequence[Event]) -> Advice | None:
    """The next step. None if the try has passed or failed, or if no closing steps of the lesson would pass it."""
    verdict = lesson.judge(game, events)
    if verdict.passed or verdict.failure:
        return None
    # Used unless the lesson turns out to have words of its own for this board.
    fallback = None
    for place, step in reversed(list(enumerate(lesson.steps))):
        then = lesson.steps[place + 1 :]
        if not _would_pass(lesson, game, events, step.move, then):
            runs = (run for run in _other_routes(game, step.move) if _would_pass(lesson, game, events, run, then))
            fallback = fallback or next((_improvised(lesson, game, run) for run in runs), None)
        elif discard := _discard_before(game, step.move):
            fallback = fallback or Advice(Step(_SHED, discard))
        elif _fits(step, _boards(lesson.slug)[place], game):
            return Advice(step)
        else:
            return fallback or _improvised(lesson, game, step.move)
    return fallback


def _destination(move: Move) -> Square:
    return move.route[-1] if move.route else move.at


def _on_the_map(game: Game, move: Move) -> Json:
    """The square to click for a move, and which of the routes or ways round that it offers."""
    alike = [
        other
        for other in Choices(seat_view(game, game.player)).of(move.type)
        if (other.card, other.train, _destination(other)) == (move.card, move.train, _destination(move))
    ]
    return {"spot": spot(game.seat, _destination(move)), "choice": alike.index(move) if move in alike else 0}


def square_selector(at: Square) -> str:
    return f"[data-spot='{spot(0, at)}']"


def highlights(step: Step) -> tuple[str, ...]:
    """Selectors for what to look at: the step's own, and the facility where its work is done."""
    at_work = step.move.type.startswith(("freightAgent.", "laborer.", "porter."))
    return (square_selector(step.move.at),) * at_work + step.look


def pointer(game: Game, move: Move) -> Json:
    """What to `pick` first, if anything, and then the button with this `move`, or a lit `choice` of a `spot`."""
    button = {"move": move.to_json(game.rules)}
    match move.type:
        case "card.discard":
            return {"pick": f"card:{move.card}", "spot": f"pile:{move.slot}", "choice": 0}
        case "card.play":
            placed = "at" in game.rules.play_fields(move.card)
            return {"pick": f"card:{move.card}"} | (_on_the_map(game, move) if placed else button)
        case "supply.lay":
            return {"pick": f"supply:{move.card}"} | _on_the_map(game, move)
        case "switch.move":
            return {"pick": f"train:{move.train}"} | _on_the_map(game, move)
        case "switch.dropCars":
            return {"pick": f"train:{move.train}"} | button
        case "freightAgent.stock" | "freightAgent.clear" if game.settings.value("agentRounds"):
            # Every such act has the same result, so the table has a button for only the first.
            return {"move": Choices(seat_view(game, game.player)).acts("freightAgent")[0].to_json(game.rules)}
    return {"pick": "agent"} | button if game.rules.move_types[move.type].option == "freightAgent" else button
