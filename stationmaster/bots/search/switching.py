"""A Switch turn, found by a beam search over errands: a trip to some square, and perhaps a set-out there."""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ...engine.layout import DIRECTIONS, OFFICE, OPPOSITE, Square
from ...engine.moves import Move
from ...engine.play import after
from ...engine.rules.mainline import hauled
from ...engine.rules.switching import moves_for_turn
from ...engine.state import Game
from ...engine.train import Train
from ...engine.vehicles import CABOOSE
from ..choice import Plan
from ..judging import freight, traffic, workload
from ..judging.appraisal import Appraisal, leading_end
from ..judging.survey import Trip, survey_of
from ..judging.weights import weights_for
from ..planner import CarAt, TooTangled, way_to
from . import exchange
from .lines import Line
from .trying import leaves_engine_at_an_end, position_key

END = (Move("switch.end"), "No further Move would help.")

_BACK = "Bring {train} back to the Office, where it can leave by itself."
_TO_INDUSTRY = "Take {train} to the {other_card}."
_TO_PULL = "Take {train} to {at}, and couple the cars there."
_ASIDE = "Move {train} aside to {at}."
_SPOT = "Spot {count:car} at the {other_card}."
_SET_ASIDE = "Set {count:car} out here, to make room in the train."
_MANEUVER = "Play the card on {train}, which saves Moves."
_SORT = "Sort {train}, so that its cars come off in a useful order."
_RUN_AROUND = {
    "switch.sortConsist": _SORT,
    "switch.move": "Run {train} to {at}, as part of getting its engine to the other end of its cars.",
    "switch.dropCars": "Set {count:car} out here, and draw the engine clear.",
}
_RUN_AROUND_WORK = 30_000

# On a sprawling board, a train tries only this many of the nearest squares.
_MOST_STOPS = 20
_DEEPEST = 3
# Setting a search up takes about as long as this many errands.
_WORK_TO_START = 3
# A line that trails the best by this much Revenue is not offered.
_FAR_WORSE = 3


class Effort(NamedTuple):
    """The lines that a search follows, the empty dumps that it tries, the plans it gives, its errands a round, and
    the two-turn exchanges that it weighs.
    """

    width: int
    dumps: int
    plans: int
    errands: int
    exchanges: int
    every_cut: bool


HASTY = Effort(width=2, dumps=1, plans=1, errands=60, exchanges=1, every_cut=False)
CAREFUL = Effort(width=6, dumps=3, plans=5, errands=250, exchanges=5, every_cut=True)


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
    if workload.haul_rate(game) and any(hauled(row, game.seat) for row in district.cars.values()):
        return True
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


class _Beam:
    """One beam search. Errands start from the Office and push cars into stubs, unless it is to try `everything`."""

    def __init__(self, game: Game, effort: Effort, everything: bool) -> None:
        self.effort, self.everything = effort, everything
        self.sorting_out = everything and _in_a_muddle(game)
        self.only_parking = everything and not self.sorting_out and (not effort.every_cut or traffic.danger(game) > 0)
        self.appraisal, self.step_cost = Appraisal(game), weights_for(game).switch_step
        self.survey = self.appraisal.survey
        kinds = game.rules.move_types
        self.rare_moves = [(kind, _MANEUVER) for kind in kinds.values() if kind.spends and kind.option == "switch"]
        self.rare_moves.append((kinds["switch.sortConsist"], _SORT))
        self.work = _WORK_TO_START
        self.seen = {position_key(game): game.turn.moves_left}

    def valued(self, line: Line) -> Line:
        return Line(line.game, line.plan, self.appraisal.value(line.game) - self.step_cost * len(line.plan))

    def _is_new(self, line: Line) -> bool:
        key, left = position_key(line.game), line.game.turn.moves_left
        if self.seen.get(key, -1) >= left:
            return False
        self.seen[key] = left
        return True

    def _home(self, line: Line) -> Line:
        """The line with every train that can get there brought back to the Office."""
        for train in line.game.trains_in(line.game.seat):
            if train.at is not None and train.at != OFFICE:
                ways = (line.travel(train.id, trip, _BACK) for trip in self.survey.tracks.ways_home(train.at))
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
        """How many cars to try setting out.

        In haste, only cut at a coach, at a caboose, or just past the cars that are wanted here.
        """
        spare = train.spare(end)
        if self.only_parking:
            return ()
        if self.effort.every_cut or self.sorting_out or train.card.one_freight or self.appraisal.haul:
            return range(1, spare + 1)
        cars = train.end(end, spare)[:: 1 if end == "west" else -1]
        most = next((place for place, car in enumerate(cars) if car.kind == "coach"), spare)
        facility = self.survey.industries.get(train.at or OFFICE)
        wanted = [n + 1 for n, car in enumerate(cars) if facility and any(freight.jobs_in((car,), facility, game.seat))]
        caboose = [cars.index(CABOOSE) or int(not facility)] if CABOOSE in cars else []
        return sorted({most, *wanted[-1:], *caboose} - {0})

    def _set_outs(self, line: Line, id: str, ends: tuple[str, ...]) -> Iterator[Line]:
        train = line.game.trains[id]
        reason = _SPOT if train.at in self.survey.industries else _SET_ASIDE
        for end in ends:
            for count in self._counts(line.game, train, end):
                move = Move("switch.dropCars", train=id, end=end, cars=count)
                if onward := line.then(move, reason):
                    yield onward

    def _errands(self, line: Line) -> Iterator[Line]:
        game = line.game
        for train in game.trains_in(game.seat):
            if self.everything or train.at != OFFICE:
                yield from self._set_outs(line, train.id, DIRECTIONS)
            for at, trip in self._trips(game, train):
                cars_there = at in game.district.cars
                reason = _TO_PULL if cars_there else _TO_INDUSTRY if at in self.survey.industries else _ASIDE
                if there := line.travel(train.id, trip, reason):
                    if self.everything or cars_there:
                        yield there
                    yield from self._set_outs(there, train.id, DIRECTIONS if self.everything else (trip.arrives,))
        for kind, reason in self.rare_moves:
            for move in kind.candidates(game):
                if leaves_engine_at_an_end(game, move) and (onward := line.then(move, reason)):
                    yield onward

    def run(self, game: Game) -> list[Line]:
        """Every line that was reached, starting with the one that does nothing."""
        start = self.valued(Line(game))
        lines, beam = [start], [start]
        if (home := self._home(start)).plan:
            lines.append(self.valued(home))
            beam.append(home)
        for _ in range(_DEEPEST):
            onward = []
            for errand in islice((errand for line in beam for errand in self._errands(line)), self.effort.errands):
                self.work += 1 + self.everything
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

    def _beam(self, lines: list[Line], best: Line) -> list[Line]:
        """The best lines so far, and the most promising."""
        width = self.effort.width
        ranked = [(line.value + self.appraisal.potential(line.game), line) for line in lines]
        ranked.sort(key=lambda entry: -entry[0])
        beam = [line for promise, line in ranked[:width] if self.everything or promise > best.value]
        leaders = sorted(lines, key=_value, reverse=True)[:width]
        return beam + [line for line in leaders if (self.everything or line is best) and line not in beam]


def _facing_jobs(game: Game) -> list[tuple[CarAt, Square]]:
    """Cars for industries that their train faces the wrong way to reach, if the track lets it turn."""
    survey = survey_of(game.district.layout)
    return [
        (CarAt(OFFICE, train.id, wanted[0]), at)
        for train in (game.trains_at(game.seat, OFFICE) if survey.can_turn_trains else ())
        for at, facility in survey.industries.items()
        if leading_end(train) not in survey.served[at]
        and (wanted := [n for n, car in enumerate(train.row) if any(freight.jobs_in((car,), facility, game.seat))])
    ]


def _run_around(game: Game) -> Iterator[Line]:
    """A run-around gains nothing until its last Move, so no beam would follow it. The planner finds one."""
    for car, at in _facing_jobs(game)[:1]:
        with suppress(TooTangled):
            if way := way_to(game, car, at, _RUN_AROUND_WORK, and_back=True):
                yield Line(after(game, *way), tuple([(move, _RUN_AROUND[move.type]) for move in way]))


def _value(line: Line) -> float:
    return line.value


def _outcome_key(game: Game) -> Hashable:
    """What a Switch turn has done for the industries, what it hauls, and which trains it keeps back."""
    district, industries = game.district, survey_of(game.district.layout).industries.items()
    jobs = [(at in district.cars, freight.backlog(game, game.seat, at, facility)) for at, facility in industries]
    trains = game.trains_in(game.seat)
    hauls = workload.haul_rate(game) and sum([len(hauled(train.row, game.seat)) for train in trains])
    return tuple(jobs), hauls, frozenset([train.id for train in trains if train.at != OFFICE])


class SwitchSearch:
    """Finds Switch turns for one decision. It counts its `work`, in errands tried, so that thinking can be budgeted."""

    def __init__(self, effort: Effort) -> None:
        self.effort, self.work = effort, 0

    def _lines(self, game: Game, effort: Effort, everything: bool) -> list[Line]:
        search = _Beam(game, effort, everything)
        lines = search.run(game)
        self.work += search.work
        return lines

    def turns(self, game: Game) -> list[tuple[float, Plan]]:
        """Ways to play out the Switch turn that is under way, the best first, each with its gain over ending it now."""
        effort = self.effort
        lines = self._lines(game, effort, everything=False)
        base, turning = lines[0].value, effort.every_cut and bool(_facing_jobs(game))
        if turning or _in_trouble(max(lines, key=_value).game):
            lines += self._lines(game, effort, everything=True)
        if turning:
            lines += map(_Beam(game, effort, everything=False).valued, _run_around(game))
        lines += self._exchanges(game)
        lines.sort(key=_value, reverse=True)
        best: dict[Hashable, Line] = {}
        for line in lines:
            if len(best) == effort.plans or line.value < lines[0].value - _FAR_WORSE:
                break
            best.setdefault(_outcome_key(line.game), line)
        return [(line.value - base, (*line.plan, END)) for line in best.values()]

    def _exchanges(self, game: Game) -> Iterator[Line]:
        """First turns, each valued by where a second would leave the district."""
        if traffic.stages_left(game) <= 2:
            return
        for line in islice(exchange.first_turns(game), self.effort.exchanges):
            later = line.game.copy()
            later.turn.moves_left = moves_for_turn(game)
            best = max(self._lines(later, HASTY, everything=False), key=_value)
            if not _in_trouble(best.game):
                yield line._replace(value=best.value - weights_for(game).second_turn)
