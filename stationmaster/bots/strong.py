"""The `strong` bot: it lists the sensible plans, rolls each one out, and takes the best."""

from collections.abc import Iterable
from itertools import islice
from math import isinf

from ..engine.layout import OFFICE
from ..engine.moves import Move
from ..engine.play import after, apply, check, legal_moves
from ..engine.rules.local_operations import CHOICES
from ..engine.state import Game
from ..engine.vehicles import VEHICLES
from . import quick
from .choice import Plan, keeps_the_turn
from .judging import freight, passengers, traffic
from .judging.survey import survey_of
from .judging.weights import SecondOpinionGame, weights_for
from .search import switching
from .search.rollout import Lookahead
from .search.switching import CAREFUL, SwitchSearch
from .search.trying import after_if_legal
from .turns import building, cargo, draw, freight_agent, make_up, rulings
from .turns.card_values import time_left, worth

_MOST_PLANS = {"solitaire": 12, "competitive": 8, "coop": 5}
_MOST_ACTS = 2
_DIE_ROLLS = 3
_MOST_LEADERS = 3
_DOUBT_AFTER_TWO = 0.7
# In these last Stages a rollout is nearly exact, so one opinion is enough.
_ENDGAME = 16
_WORTH_A_ROLLOUT = 0.1
_WAIT = "Keep {train} here for a Stage, until the Laborers have finished."


def plan(game: Game, seed: str) -> Plan:
    plans = list(islice(_distinct(_plans(game)), _MOST_PLANS[game.settings.mode]))
    if len(plans) == 1:
        return plans[0]
    scores, doubt = _scores(game, plans, f"{seed}|{game.now}"), _doubt(game)
    if game.players == 1 and traffic.stages_left(game) > _ENDGAME:
        plans, scores = _second_opinion(game, plans, scores, scores[0] + doubt / 2, f"{seed}|{game.now}|again")
        doubt *= _DOUBT_AFTER_TWO
    scores[0] += doubt
    return plans[scores.index(max(scores))]


def _scores(game: Game, plans: list[Plan], seed: str) -> list[float]:
    rolls = [_rolls(game, plan) for plan in plans]
    lookahead = Lookahead(game, seed, sum(rolls))
    return [sum([lookahead.outcome(plan, roll) for roll in range(n)]) / n for plan, n in zip(plans, rolls, strict=True)]


def _doubt(game: Game) -> float:
    """A rollout knows nothing of the cards to come, so the rules of thumb have the benefit of the doubt."""
    weights = weights_for(game)
    if game.settings.mode == "competitive":
        return weights.doubt_with_rivals
    return weights.doubt + weights.early_doubt * time_left(game)


def _second_opinion(
    game: Game, plans: list[Plan], scores: list[float], bar: float, seed: str
) -> tuple[list[Plan], list[float]]:
    """The usual plan and those over the bar, rolled out again by other weights, where a fluke won't recur."""
    leaders = sorted([n for n in range(1, len(plans)) if scores[n] > bar], key=lambda n: -scores[n])
    kept = [0, *leaders[:_MOST_LEADERS]]
    if not leaders:
        return plans[:1], scores[:1]
    again = _scores(game.copy_as(SecondOpinionGame), [plans[n] for n in kept], seed)
    # A plan that the budget didn't reach is taken to do as well as the usual one.
    means = [(scores[n] + (again[0] if isinf(score) else score)) / 2 for n, score in zip(kept, again, strict=True)]
    return [plans[n] for n in kept], means


def _rolls(game: Game, plan: Plan) -> int:
    return _DIE_ROLLS if any(move.type == "card.play" and not keeps_the_turn(game, move) for move, _ in plan) else 1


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
            return _options(game)
        case "switch":
            return [plan for _, plan in SwitchSearch(CAREFUL).turns(game)]
        case "draw":
            return _draw_plans(game)
        case "cars":
            return _consists(game)
        case "extraStart":
            return islice(make_up.starts(game), 3)
        case "clearance":
            return rulings.on_clearance(game)
        case "cargo":
            return _porters(game)
    return [quick.plan(game)]


def _porters(game: Game) -> Iterable[Plan]:
    """The last free Porter may have a choice of train, or between boarding and detraining."""
    usual = cargo.plan(game)
    yield usual
    last = game.turn.acts.get(OFFICE, 0) + 1 == game.district.layout.facilities[OFFICE].workers
    if usual[0][0].type.startswith("porter") and (last or len(game.trains_at(game.seat, OFFICE)) > 1):
        yield from ((cargo.cargo_step(move),) for move in legal_moves(game) if move.type.startswith("porter"))


def _options(game: Game) -> Iterable[Plan]:
    """The order of the Freight Agent's acts seldom matters, so the lesser ones come last."""
    usual, *others = [plan for _, plan in quick.options(game, SwitchSearch(CAREFUL))]
    acts = [plan for plan in others if plan[0] is quick.AGENT]
    foremost = 1 if usual[0] is quick.AGENT else _MOST_ACTS
    yield usual
    yield from (plan for plan in others if plan not in acts)
    yield from _waits(game)
    yield from acts[:foremost]
    yield from _office_acts(game)
    if game.players == 1:
        yield from acts[foremost:]


def _filled(game: Game, plan: Plan, again: bool) -> Plan:
    """The plan with the rest of this player's cars. They are the same `again`, or as the rules of thumb say."""
    twin = after(game, plan[0][0])
    while twin.asking == "cars" and twin.make_up == game.make_up and twin.seat == game.seat:
        step = plan[0] if again and check(twin, plan[0][0]) is None else next(make_up.cars(twin))[0]
        apply(twin, step[0])
        plan += (step,)
    return plan


def _consists(game: Game) -> Iterable[Plan]:
    """One odd car makes little difference, so a whole block is tried for each industry."""
    usual, *others = make_up.cars(game)
    yield _filled(game, usual, again=False)
    car = VEHICLES.get(usual[0][0].car)
    for plan in others:
        other = VEHICLES.get(plan[0][0].car)
        # The next best freight car is worth a rollout only when it might spoil a rival's order.
        if game.settings.mode == "competitive" or not (car and other and other.freight):
            yield _filled(game, plan, again=False)
    if not car or car.freight:
        for step in make_up.wanted_cars(game):
            if check(game, step[0]) is None:
                yield _filled(game, (step,), again=True)


def _office_acts(game: Game) -> Iterable[Plan]:
    """The rules of thumb see only a Day's trains, and not what taking a coach from the yard does to a rival."""
    if agent_turn := after_if_legal(game, CHOICES["freightAgent"]):
        for step in (freight_agent.STOCK_OFFICE, freight_agent.CLEAR_OFFICE):
            if check(agent_turn, step[0]) is None and (game.players > 1 or passengers.calls(game)):
                yield quick.AGENT, step


def _waits(game: Game) -> Iterable[Plan]:
    """Plans that keep a train back a Stage, since Laborers are about to finish with the cars in its way."""
    district = game.district
    survey = survey_of(district.layout)
    for train in game.trains_at(game.seat, OFFICE):
        soon = any(
            district.boxes_at(at).men_at_work
            and train.direction in survey.served[at]
            and freight.stages_of_work(game, game.seat, at, facility) <= 1
            for at, facility in survey.industries.items()
        )
        if soon and freight.cars_for_industries(train.card) and (switch := after_if_legal(game, CHOICES["switch"])):
            moves = (move for move in legal_moves(switch) if move.type == "switch.move" and move.train == train.id)
            aside = (move for move in moves if move.route[-1][1] and not freight.cars_on(district, move.route))
            if move := next(aside, None):
                yield quick.SWITCH, (move, _WAIT), switching.END


def _draw_plans(game: Game) -> Iterable[Plan]:
    """The plans for a Draw turn.

    Of all the cards, only a train makes a difference soon enough for a short rollout to see it.
    """
    usual = quick.plan(game)
    yield usual
    move, alone = usual[0][0], game.players == 1
    if move.type in ("draw.end", "card.discard"):
        for card in game.hand:
            in_question = card == (game.turn.drawn if move.type == "draw.end" else move.card)
            if card in game.rules.trains and (alone or in_question or game.rules.trains[card].extra):
                yield ((Move("card.play", card), "Looking ahead, {card} brings more work than trouble."),)
    elif move.card in game.rules.trains and (alone or game.rules.trains[move.card].extra) and (end := draw.end(game)):
        yield (end,)
    elif alone and move.card in game.rules.industries:
        bar = weights_for(game).site_bar
        yield from ((step,) for quality, step in building.industry_sites(game, move.card) if quality >= bar)
    elif alone and move.type == "draw.deck":
        for slot, pile in enumerate(game.departments):
            if pile and pile[-1] in game.rules.trains and worth(game, pile[-1]) > _WORTH_A_ROLLOUT:
                yield (draw.department_draw(slot),)
