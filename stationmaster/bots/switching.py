"""A Switch turn, found by a beam search over errands: a trip to some square, and perhaps a set-out there."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby, islice
from typing import NamedTuple

from ..engine.layout import DIRECTIONS, OFFICE, OPPOSITE, Square
from ..engine.moves import Move
from ..engine.play import RULES, after, apply, check
from ..engine.state import Game
from ..engine.train import Train
from ..engine.vehicles import CABOOSE
from . import freight, traffic
from .appraisal import Appraisal, leading_end
from .choice import Plan, Step
from .planner import CarAt, TooTangled, way_to
from .survey import Trip, survey_of
from .trying import leaves_engine_at_an_end, made, position_key

END = (Move("switch.end"), "No further Move would help.")

_BACK = "Bring {train} back to the Office, where it can leave by itself."
_TO_INDUSTRY = "Take {train} to the {other_card}."
_TO_PULL = "Take {train} to {at}, and couple the cars there."
_ON_THE_WAY = "Run {train} to {at}, where it can reverse."
_ASIDE = "Move {train} aside to {at}."
_SPOT = "Spot {count:car} at the {other_card}."
_SET_ASIDE = "Set {count:car} out here, to make room in the train."
_RARE_MOVES = {
    "maneuver.flyingSwitch": "Roll {count:car} on to the {other_card}, which saves Moves.",
    "switch.sortConsist": "Sort {train}, so that its cars come off in a useful order.",
}
_RUN_AROUND = _RARE_MOVES | {
    "switch.move": "Run {train} to {at}, as part of getting its engine to the other end of its cars.",
    "switch.dropCars": "Set {count:car} out here, and draw the engine clear.",
}
_RUN_AROUND_WORK = 30_000

# Of two lines that end alike, the shorter wins.
_STEP_COST = 0.001
# On a sprawling board, a train tries only this many of the nearest squares.
_MOST_STOPS = 20
_DEEPEST = 3


class Effort(NamedTuple):
    """The lines that a search follows, the empty dumps that it tries, the plans it gives, and its errands a round."""

    width: int
    dumps: int
    plans: int
    errands: int
    every_cut: bool


HASTY = Effort(width=2, dumps=1, plans=1, errands=60, every_cut=False)
CAREFUL = Effort(width=6, dumps=3, plans=3, errands=250, every_cut=True)


class _Line(NamedTuple):
    game: Game
    plan: Plan
    value: float = 0


def _in_a_muddle(game: Game) -> bool:
    """Whether cars foul the Running Track, or a train isn't made up."""
    return any(x and not y for x, y in game.district.cars) or not all(t.made_up for t in game.trains_in(game.seat))


def _in_trouble(game: Game) -> bool:
    """Whether the district needs putting right, whatever freight there may be."""
    return any(t.at != OFFICE for t in game.trains_in(game.seat)) or _in_a_muddle(game) or traffic.danger(game) > 0


def worth_a_look(game: Game) -> bool:
    """A cheap test that spares the search when trains are only passing through."""
    trains = game.trains_in(game.seat)
    if not trains:
        return False
    if _in_trouble(game):
        return True
    district = game.district
    survey = survey_of(district.layout)
    for at, facility in survey.industries.items():
        if district.boxes_at(at).men_at_work or not freight.capacity(facility, traffic.stages_left(game)):
            continue
        for train in trains:
            for side, way in survey.served[at].items():
                if (survey.can_turn_trains or side == leading_end(train)) and not train.card.no_switching:
                    spent = freight.cars_on(district, way) and not freight.backlog(game, game.seat, at, facility)
                    cars = sum(district.cars.values(), train.row)
                    if spent or sum(freight.jobs_in(cars, facility, game.seat)) > freight.backlog(
                        game, game.seat, at, facility
                    ):
                        return True
    return False


def _travel(line: _Line, id: str, trip: Trip, reason: str) -> _Line | None:
    game = line.game
    if len(trip.routes) > game.turn.moves_left:
        return None
    steps: list[Step] = []
    for route in trip.routes:
        move = Move("switch.move", train=id, route=route)
        if check(game, move):
            return None
        if game is line.game:
            game = game.copy()
        apply(game, move)
        steps.append((move, reason if route is trip.routes[-1] else _ON_THE_WAY))
    return _Line(game, (*line.plan, *steps))


class _Search:
    """Errands start from the Office and push cars into stubs, unless the search is to try `everything`."""

    def __init__(self, game: Game, effort: Effort, everything: bool) -> None:
        self.effort, self.everything = effort, everything
        self.sorting_out = everything and _in_a_muddle(game)
        self.only_parking = everything and not self.sorting_out and (not effort.every_cut or traffic.danger(game) > 0)
        self.appraisal = Appraisal(game)
        self.survey = self.appraisal.survey
        self.seen = {position_key(game): game.turn.moves_left}

    def valued(self, line: _Line) -> _Line:
        return _Line(line.game, line.plan, self.appraisal.value(line.game) - _STEP_COST * len(line.plan))

    def _is_new(self, line: _Line) -> bool:
        key, left = position_key(line.game), line.game.turn.moves_left
        if self.seen.get(key, -1) >= left:
            return False
        self.seen[key] = left
        return True

    def _home(self, line: _Line) -> _Line:
        """With every train that can get there brought back to the Office."""
        for train in line.game.trains_in(line.game.seat):
            if train.at is not None and train.at != OFFICE:
                ways = (_travel(line, train.id, trip, _BACK) for trip in self.survey.tracks.ways_home(train.at))
                line = next(filter(None, ways), line)
        return line

    def _trips(self, game: Game, train: Train) -> Iterator[tuple[Square, Trip]]:
        assert train.at is not None
        survey, cars = self.survey, game.district.cars
        dumps = self.effort.dumps if cars and len(train.row) > 1 else 0
        stops = ((at, trips) for at, trips in survey.tracks.trips(train.at).items() if at in survey.tracks.stops)
        for at, trips in islice(stops, _MOST_STOPS) if self.everything else stops:
            for trip in trips:
                if self.everything:
                    yield at, trip
                elif not train.card.no_switching and not train.spare(OPPOSITE[trip.arrives]):
                    if at in survey.industries or at in cars:
                        yield at, trip
                    elif dumps and survey.dumps.get(at) == OPPOSITE[trip.arrives]:
                        dumps -= 1
                        yield at, trip

    def _counts(self, game: Game, train: Train, end: str) -> Iterable[int]:
        """In haste, only cut at a coach, at a caboose, or just past the cars that are wanted here."""
        spare = train.spare(end)
        if self.only_parking:
            return ()
        if self.effort.every_cut or self.sorting_out or train.card.one_freight:
            return range(1, spare + 1)
        cars = (train.row if end == "west" else train.row[::-1])[:spare]
        most = next((place for place, car in enumerate(cars) if car.kind == "coach"), spare)
        facility = self.survey.industries.get(train.at or OFFICE)
        wanted = [n + 1 for n, car in enumerate(cars) if facility and any(freight.jobs_in((car,), facility, game.seat))]
        caboose = [cars.index(CABOOSE) or int(not facility)] if CABOOSE in cars else []
        return sorted({most, *wanted[-1:], *caboose} - {0})

    def _set_outs(self, line: _Line, id: str, ends: tuple[str, ...]) -> Iterator[_Line]:
        train = line.game.trains[id]
        reason = _SPOT if train.at in self.survey.industries else _SET_ASIDE
        for end in ends:
            for count in self._counts(line.game, train, end):
                move = Move("switch.dropCars", train=id, end=end, cars=count)
                if twin := made(line.game, move):
                    yield _Line(twin, (*line.plan, (move, reason)))

    def _errands(self, line: _Line) -> Iterator[_Line]:
        game = line.game
        for train in game.trains_in(game.seat):
            if self.everything or train.at != OFFICE:
                yield from self._set_outs(line, train.id, DIRECTIONS)
            for at, trip in self._trips(game, train):
                cars_there = at in game.district.cars
                reason = _TO_PULL if cars_there else _TO_INDUSTRY if at in self.survey.industries else _ASIDE
                if there := _travel(line, train.id, trip, reason):
                    if self.everything or cars_there:
                        yield there
                    yield from self._set_outs(there, train.id, DIRECTIONS if self.everything else (trip.arrives,))
        for move_type, reason in _RARE_MOVES.items():
            for move in RULES[move_type].candidates(game):
                if leaves_engine_at_an_end(game, move) and (twin := made(game, move)):
                    yield _Line(twin, (*line.plan, (move, reason)))

    def run(self, game: Game) -> list[_Line]:
        """Every line that was reached, starting with the one that does nothing."""
        start = self.valued(_Line(game, ()))
        lines, beam = [start], [start]
        if (home := self._home(start)).plan:
            lines.append(self.valued(home))
            beam.append(home)
        for _ in range(_DEEPEST):
            onward = []
            for errand in islice((errand for line in beam for errand in self._errands(line)), self.effort.errands):
                home = self._home(errand)
                if self._is_new(errand if self.everything else home):
                    home = self.valued(home)
                    lines.append(home)
                    if self.everything:
                        lines.append(errand := self.valued(errand))
                        onward.append(errand._replace(value=max(home.value, errand.value)))
                    elif home.game.turn.moves_left > 1:
                        onward.append(home)
            best = max(lines, key=_value)
            if self.everything and not self.effort.every_cut and not _in_trouble(best.game):
                break
            beam = self._beam(onward, best)
        return lines

    def _beam(self, lines: list[_Line], best: _Line) -> list[_Line]:
        """The best lines so far, and the most promising."""
        width = self.effort.width
        ranked = [(line.value + self.appraisal.hope(line.game), line) for line in lines]
        ranked.sort(key=lambda entry: -entry[0])
        beam = [line for promise, line in ranked[:width] if self.everything or promise > best.value]
        leaders = sorted(lines, key=_value, reverse=True)[:width]
        return beam + [line for line in leaders if (self.everything or line is best) and line not in beam]


def _run_around(game: Game) -> Iterator[_Line]:
    """A run-around gains nothing until its last Move, so no beam would follow it. The planner finds one."""
    survey = survey_of(game.district.layout)
    jobs = [
        (CarAt(OFFICE, train.id, wanted[0]), at)
        for train in game.trains_at(game.seat, OFFICE)
        for at, facility in survey.industries.items()
        if leading_end(train) not in survey.served[at]
        and (wanted := [n for n, car in enumerate(train.row) if any(freight.jobs_in((car,), facility, game.seat))])
    ]
    for car, at in jobs[:1]:
        with suppress(TooTangled):
            if way := way_to(game, car, at, _RUN_AROUND_WORK, and_back=True):
                yield _Line(after(game, *way), tuple([(move, _RUN_AROUND[move.type]) for move in way]))


def _value(line: _Line) -> float:
    return line.value


def turns(game: Game, effort: Effort) -> list[tuple[float, Plan]]:
    """Ways to play out the Switch turn that is under way, the best first, each with its gain over ending it now."""
    search = _Search(game, effort, everything=False)
    lines = search.run(game)
    base, turning = lines[0].value, effort.every_cut and search.survey.can_turn_trains
    if turning or _in_trouble(max(lines, key=_value).game):
        lines += _Search(game, effort, everything=True).run(game)
    if turning:
        lines += map(search.valued, _run_around(game))
    lines.sort(key=_value, reverse=True)
    # Lines of the same value nearly always leave the same board.
    best = [next(alike) for _, alike in islice(groupby(lines, lambda line: round(line.value, 1)), effort.plans)]
    return [(line.value - base, (*line.plan, END)) for line in best]
