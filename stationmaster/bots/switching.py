"""A Switch turn, found by a beam search over errands: a trip to some square, and perhaps a set-out there."""

from collections.abc import Iterator
from typing import NamedTuple

from ..engine.cards.numbers import COLLISION_FINE, EXPEDITE_FINE
from ..engine.layout import DIRECTIONS, OFFICE, Square
from ..engine.moves import Move
from ..engine.play import RULES
from ..engine.state import Game
from ..engine.train import Train
from ..engine.vehicles import ENGINE
from . import agent, freight, traffic
from .choice import Plan, Step
from .survey import Survey, Trip, survey_of
from .trying import made, position_key
from .weights import weights_for

END = (Move("switch.end"), "No further Move would help.")

# What it costs to end the turn with things left this way.
_STRAY_TRAIN = 2.5
_FOULED_RUNNING_TRACK = 6.0
_TRAIN_ON_RUNNING_TRACK = 0.5
_COACH_LEFT = 0.6
_CAR_LEFT = 0.02
_BLOCKED_SITE = 0.15
_MOVE = 0.001
# How much of an industry's future trade survives with this many cars in the way, since a train must couple them all.
_ACCESS = (1.0, 0.45, 0.3, 0.1)
_USUAL_DELIVERY = 3
_STAGES_TO_NEXT_DELIVERY = 6
# On a sprawling board, only this many of the nearest squares are tried.
_MOST_STOPS = 16


class Effort(NamedTuple):
    """How many lines the search keeps, how many errands deep it goes, and whether it tries unlikely ones."""

    width: int
    depth: int
    thorough: bool


HASTY = Effort(1, 3, False)
CAREFUL = Effort(6, 4, True)


class _Line(NamedTuple):
    value: float
    game: Game
    plan: Plan
    ending: Plan


def worth_a_look(game: Game) -> bool:
    """A cheap test that spares the search when a train is only passing through."""
    trains = game.trains_in(game.seat)
    if not trains:
        return False
    district = game.district
    if any(train.at != OFFICE or not train.made_up for train in trains) or traffic.danger(game):
        return True
    if any(x and not y for x, y in district.cars):
        return True
    survey = survey_of(district.layout)
    for at, facility in survey.industries.items():
        if district.boxes_at(at).men_at_work:
            continue
        spent = at in district.cars and not freight.backlog(game, game.seat, at, facility)
        for train in trains:
            if not train.card.no_switching and (spent or any(freight.jobs_in(train.row, facility, game.seat))):
                return True
    return False


class _Search:
    def __init__(self, game: Game, effort: Effort) -> None:
        weights = weights_for(game)
        self.effort = effort
        self.survey: Survey = survey_of(game.district.layout)
        self.left = traffic.stages_left(game)
        self.job = weights.job - weights.job_when_busy * agent.busy(game)
        self.clear_track = weights.clear_track
        self.in_trouble = bool(traffic.danger(game)) or any(x and not y for x, y in game.district.cars)
        self.in_trouble |= not all(train.made_up for train in game.trains_in(game.seat))

    def value(self, game: Game) -> float:
        """What the district is worth if the turn ends like this."""
        district, seat, left = game.district, game.seat, self.left
        cars = district.cars
        total = -COLLISION_FINE * traffic.danger(game)
        lasting = min(1, (left - 1) / _STAGES_TO_NEXT_DELIVERY)
        occupied = []
        for train in game.trains_in(seat):
            if train.at != OFFICE:
                assert train.at is not None
                occupied.append(train.at)
                total -= (_STRAY_TRAIN + _TRAIN_ON_RUNNING_TRACK * (not train.at[1])) * lasting
                total -= EXPEDITE_FINE * train.expedited
            elif not train.made_up:
                total -= _STRAY_TRAIN * lasting
        for at, row in cars.items():
            if at[0] and not at[1]:
                total -= _FOULED_RUNNING_TRACK * lasting
            for car in row:
                total -= _COACH_LEFT * lasting if car.kind == "coach" else _CAR_LEFT
        for at, facility in self.survey.industries.items():
            jobs = 0 if at in occupied else freight.backlog(game, seat, at, facility)
            worth = min(jobs, freight.capacity(facility, left))
            in_the_way = min(
                [
                    sum([len(cars[square]) for square in way if square in cars])
                    for way in self.survey.served[at].values()
                ],
                default=len(_ACCESS),
            )
            total += self.job * worth
            if in_the_way < len(_ACCESS):
                later = min(
                    freight.capacity(facility, left) - worth,
                    freight.capacity(facility, left - _STAGES_TO_NEXT_DELIVERY),
                )
                most = _USUAL_DELIVERY * (2 if facility.green and facility.red else 1)
                total += self.job * self.clear_track * _ACCESS[in_the_way] * min(later, most)
        return total

    def finished(self, game: Game, plan: Plan) -> _Line:
        """The line with its better ending: as it stands, or with the trains brought back to the Office."""
        home, ending = game, ()
        for train in game.trains_in(game.seat):
            if train.at not in (OFFICE, None):
                for trip in self.survey.tracks.trips(train.at).get(OFFICE, ()):
                    if back := _travel(home, train.id, trip, _BACK):
                        home, ending = back[0], ending + back[1]
                        break
        value = self.value(home)
        if ending and self.in_trouble and (as_it_stands := self.value(game)) > value:
            value, ending = as_it_stands, ()
        return _Line(value - _MOVE * (len(plan) + len(ending)), game, plan, ending)

    def _stops(self, game: Game, train: Train) -> Iterator[tuple[Square, Trip]]:
        assert train.at is not None
        tracks, everywhere = self.survey.tracks, self.effort.thorough or self.in_trouble
        if train.card.no_switching and not self.in_trouble:
            return
        tried = 0
        for at, trips in tracks.trips(train.at).items():
            industry = at in self.survey.industries
            if at not in tracks.stops or not (industry or everywhere or at in game.district.cars):
                continue
            tried += not industry
            if industry or tried <= _MOST_STOPS:
                for trip in trips:
                    yield at, trip

    def errands(self, game: Game) -> Iterator[tuple[Game, Plan]]:
        for train in game.trains_in(game.seat):
            yield from self._set_outs(game, train.id, DIRECTIONS, ())
            for at, trip in self._stops(game, train):
                reason = _TO_INDUSTRY if at in self.survey.industries else _ASIDE
                if there := _travel(game, train.id, trip, reason):
                    yield there
                    ends = DIRECTIONS if self.effort.thorough or self.in_trouble else (trip.arrives,)
                    yield from self._set_outs(there[0], train.id, ends, there[1])
        for move_type, reason in _RARE_MOVES.items():
            for move in RULES[move_type].candidates(game):
                if _promising(game, move) and (twin := made(game, move)):
                    yield twin, ((move, reason),)

    def _set_outs(self, game: Game, id: str, ends: tuple[str, ...], plan: Plan) -> Iterator[tuple[Game, Plan]]:
        train = game.trains[id]
        reason = _SPOT if train.at in self.survey.industries else _SET_ASIDE
        for end in ends:
            for count in range(1, train.spare(end) + 1):
                move = Move("switch.dropCars", train=id, end=end, cars=count)
                if twin := made(game, move):
                    yield twin, (*plan, (move, reason))


_BACK = "Bring {train} back to the Office, where it can leave by itself."
_TO_INDUSTRY = "Take {train} to the {other_card}, to work the cars there."
_ON_THE_WAY = "Run {train} to {at}, where it can reverse."
_ASIDE = "Move {train} to {at}, to clear the way."
_SPOT = "Spot {count:car} at the {other_card}."
_SET_ASIDE = "Set {count:car} out of the way here."
_RARE_MOVES = {
    "maneuver.flyingSwitch": "Roll {count:car} on to the {other_card}, which saves Moves.",
    "switch.sortConsist": "Sort {train}, so that its cars come off in a useful order.",
}


def _promising(game: Game, move: Move) -> bool:
    """Of a train's 120 orders, only those with the engine at an end are worth trying."""
    return not move.order or game.trains[move.train].row.index(ENGINE) in (move.order[0], move.order[-1])


def _travel(game: Game, id: str, trip: Trip, reason: str) -> tuple[Game, Plan] | None:
    if len(trip.routes) > game.turn.moves_left:
        return None
    steps: list[Step] = []
    for route in trip.routes:
        move = Move("switch.move", train=id, route=route)
        moved = made(game, move)
        if moved is None:
            return None
        game = moved
        steps.append((move, reason if route is trip.routes[-1] else _ON_THE_WAY))
    return game, tuple(steps)


def turns(game: Game, effort: Effort) -> list[tuple[float, Plan]]:
    """Ways to play out the Switch turn that is under way, the best first, each with its gain over ending it now."""
    search = _Search(game, effort)
    base = search.value(game)
    beam = [search.finished(game, ())]
    lines = [_Line(base, game, (), ()), *beam]
    seen = {position_key(game): game.turn.moves_left}
    for _ in range(effort.depth):
        found = []
        for line in beam:
            for twin, errand in search.errands(line.game):
                key = position_key(twin)
                if seen.get(key, -1) < twin.turn.moves_left:
                    seen[key] = twin.turn.moves_left
                    found.append(search.finished(twin, line.plan + errand))
        found.sort(key=lambda line: -line.value)
        if not found or (not effort.thorough and not search.in_trouble and found[0].value <= beam[0].value):
            break
        beam = found[: effort.width]
        lines += found
    lines.sort(key=lambda line: -line.value)
    return [(line.value - base, (*line.plan, *line.ending, END)) for line in lines]
