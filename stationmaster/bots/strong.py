"""The `strong` bot: it lists the sensible plans, rolls each one out, and takes the best."""

from collections.abc import Iterable
from itertools import islice

from ..engine.cards.trains import TRAINS
from ..engine.layout import OFFICE
from ..engine.moves import Move
from ..engine.play import check, legal_moves
from ..engine.rules.local_operations import CHOICES
from ..engine.state import Game
from . import agent, consists, drawing, freight, passengers, quick, switching, traffic
from .choice import Plan, keeps_the_turn
from .rollout import Lookahead
from .survey import survey_of
from .trying import made
from .weights import weights_for

_MOST_PLANS = 8
_MOST_PLANS_AT_A_TABLE = 5
_MOST_OPTIONS = 6
_DIE_ROLLS = 3
_WAIT = "Keep {train} here for a Stage, until the Laborers have finished."


def plan(game: Game, seed: str) -> Plan:
    plans = list(islice(_distinct(_plans(game)), _MOST_PLANS if game.players == 1 else _MOST_PLANS_AT_A_TABLE))
    if len(plans) == 1:
        return plans[0]
    lookahead = Lookahead(game)
    scores = [_score(lookahead, plan, f"{seed}|{game.now}") for plan in plans]
    # A rollout knows nothing of the cards to come, so the rules of thumb have the benefit of the doubt.
    scores[0] += weights_for(game).doubt
    return plans[scores.index(max(scores))]


def _score(lookahead: Lookahead, plan: Plan, seed: str) -> float:
    rolls_a_die = any(move.type == "card.play" and not keeps_the_turn(move) for move, _ in plan)
    rolls = _DIE_ROLLS if rolls_a_die else 1
    return sum([lookahead.outcome(plan, f"{seed}|{roll}") for roll in range(rolls)]) / rolls


def _distinct(plans: Iterable[Plan]) -> Iterable[Plan]:
    seen = set()
    for plan in plans:
        if (moves := tuple([move for move, _ in plan])) not in seen:
            seen.add(moves)
            yield plan


def _plans(game: Game) -> Iterable[Plan]:
    """The plans worth a rollout, starting with the one that the rules of thumb prefer."""
    match game.asking:
        case "option":
            if aside := quick.aside(game):
                return [aside]
            usual = [plan for _, plan in quick.options(game, switching.CAREFUL)]
            return [*usual[:_MOST_OPTIONS], *_waits(game), *_office_acts(game)]
        case "switch":
            return [plan for _, plan in switching.turns(game, switching.CAREFUL)]
        case "draw":
            return _draw_plans(game)
        case "cars":
            return consists.cars(game)
        case "extraStart":
            return islice(consists.starts(game), 3)
        case "clearance":
            return traffic.rulings(game)
    return [quick.plan(game)]


def _office_acts(game: Game) -> Iterable[Plan]:
    """The rules of thumb see only a Day's trains, and not what taking a coach from the yard does to a rival."""
    if agent_turn := made(game, CHOICES["freightAgent"]):
        for step in (agent.STOCK_OFFICE, agent.CLEAR_OFFICE):
            if check(agent_turn, step[0]) is None and (game.players > 1 or passengers.calls(game)):
                yield quick.AGENT, step


def _waits(game: Game) -> Iterable[Plan]:
    """Keeping a train back for a Stage pays when Laborers are about to finish with the cars in its way."""
    district = game.district
    survey = survey_of(district.layout)
    for train in game.trains_at(game.seat, OFFICE):
        soon = any(
            district.boxes_at(at).men_at_work
            and train.direction in survey.served[at]
            and freight.stages_of_work(game, game.seat, at, facility) <= 1
            for at, facility in survey.industries.items()
        )
        if soon and freight.cars_for_industries(train.card) and (switch := made(game, CHOICES["switch"])):
            moves = (move for move in legal_moves(switch) if move.type == "switch.move" and move.train == train.id)
            aside = (move for move in moves if move.route[-1][1] and not freight.cars_on(district, move.route))
            if move := next(aside, None):
                yield quick.SWITCH, (move, _WAIT), switching.END


def _draw_plans(game: Game) -> Iterable[Plan]:
    """Of all the cards, only a train makes a difference soon enough for a rollout to see it."""
    usual = quick.plan(game)
    yield usual
    move = usual[0][0]
    if move.type in ("draw.end", "card.discard"):
        for card in game.hand:
            if card in TRAINS and (
                (move.type == "draw.end" and card == game.turn.drawn) or TRAINS[card].extra or card == move.card
            ):
                yield ((Move("card.play", card), "Looking ahead, {card} brings more work than trouble."),)
    elif move.card in TRAINS and TRAINS[move.card].extra and (end := drawing.end(game)):
        yield (end,)
