"""The freight trade: the work that spotted cars offer, and the cars that each industry could use."""

from itertools import takewhile
from math import ceil
from typing import NamedTuple

from ...engine.cards.facilities import SIGN_BOXES
from ...engine.cards.trains import TrainCard
from ...engine.district import District
from ...engine.layout import Facility, Square
from ...engine.rules.routes import Route
from ...engine.state import Game
from ...engine.vehicles import EMPTY, LOADED, Row, Vehicle
from .survey import survey_of
from .traffic import stages_away, stages_left
from .weights import weights_for

ACTS_A_LOAD = len(SIGN_BOXES) + 1
_MOST_EXCHANGES = 8


class Order(NamedTuple):
    """Cars that an industry could use, and the loads and unloads to be expected of them.

    It is `firm` unless other cars are on their way there, or standing ones must first be pulled by another train.
    """

    jobs: float
    car: Vehicle
    cars: int
    firm: bool
    facility: Facility


def jobs_in(cars: Row, facility: Facility, seat: int) -> tuple[int, int]:
    """The loads and the unloads that these cars offer a facility. An unloaded car can be loaded in its turn."""
    loads = unloads = 0
    for car in cars:
        if car.kind in facility.kinds:
            if not car.loaded:
                loads += 1
            elif facility.red and car.mark != seat:
                unloads += 1
    return (loads + unloads if facility.green else 0), unloads


def capacity(facility: Facility, stages: int) -> int:
    """The jobs that its Laborers could finish, and its Freight Agent keep up with."""
    return max(0, min(stages * facility.workers // ACTS_A_LOAD, stages - 1))


def backlog(game: Game, seat: int, at: Square, facility: Facility) -> int:
    return sum(jobs_in(game.districts[seat].cars.get(at, ()), facility, seat))


def stages_of_work(game: Game, seat: int, at: Square, facility: Facility) -> int:
    """The Cargo phases that an industry's Laborers need to finish with the cars spotted there."""
    acts = ACTS_A_LOAD * backlog(game, seat, at, facility)
    for box, load in enumerate(game.districts[seat].boxes_at(at).sign):
        if load:
            # An outbound load's car is still in the backlog, and an inbound one's has left it.
            acts += -(box + 1) if load.way == "out" else box + 1
    return -(-acts // facility.workers)


def best_car(game: Game, facility: Facility) -> Vehicle:
    cars = [(LOADED if facility.red else EMPTY)[kind] for kind in facility.kinds]
    car = max(cars, key=lambda car: min(game.yard[LOADED[car.kind]], game.yard[EMPTY[car.kind]]))
    return EMPTY[car.kind] if facility.green and not game.yard[car] else car


def cars_for_industries(card: TrainCard) -> int:
    """How many cars one stop of this train can leave at an industry."""
    return 0 if card.no_switching else 1 if card.one_freight else card.freight


def can_enter(game: Game, card: TrainCard, standing: int) -> bool:
    """Whether the train, with its full consist, can couple this many cars and still set one of its own out."""
    length = card.freight + card.coaches + card.caboose
    return not standing or (standing + length <= game.rules.train_cars and not card.drop_only and not card.one_freight)


def orders(game: Game, seat: int, card: TrainCard, direction: str, away: int, skip: str = "") -> list[Order]:
    """What a train that is `away` Stages from a district could usefully bring it, the best first."""
    district = game.districts[seat]
    survey, brings = survey_of(district.layout), cars_for_industries(card)
    if not brings or not survey.stubs[direction]:
        return []
    weights, coming = weights_for(game), _coming(game, seat, direction, skip)
    found, daily = [], game.settings.yard_return == "daily"
    for at, facility in survey.industries.items():
        way = survey.served[at].get(direction)
        car = best_car(game, facility)
        if card.freight_state:
            car = (LOADED if card.freight_state == "loaded" else EMPTY)[card.freight_kind or car.kind]
        if way is None or not game.yard[car]:
            continue
        waiting = backlog(game, seat, at, facility)
        time_for = capacity(facility, stages_left(game) - away - 1) - waiting
        each = sum(jobs_in((car,), facility, seat))
        swaps = brings if daily else _swaps_for(game, district, at, car)
        jobs: float = min(each * min(brings, swaps), time_for)
        if jobs <= 0:
            continue
        cars = ceil(jobs / each)
        blocked = not can_enter(game, card, cars_on(district, way))
        expected = sum(jobs_in(coming, facility, seat))
        if blocked and stages_of_work(game, seat, at, facility) > away + 1:
            jobs *= weights.busy_order
        elif blocked:
            blocked = not exchanges(game, seat, card, direction, at)
            jobs *= weights.blocked_order if blocked else weights.exchange_order
        if expected:
            jobs *= weights.second_order / expected
        found.append(Order(jobs, car, cars, not blocked and expected < brings, facility))
    return sorted(found, reverse=True)


def _swaps_for(game: Game, district: District, at: Square, car: Vehicle) -> int:
    """A job swaps a spotted car for its opposite, so it takes one of those too."""
    if car.loaded:
        return game.yard[EMPTY[car.kind]]
    return game.yard[LOADED[car.kind]] + len(district.boxes_at(at).green)


def _spare_places(game: Game, seat: int, direction: str) -> list[Square]:
    """The empty squares where a train running this way can put cars down for a while, those off the main first."""
    district = game.districts[seat]
    survey = survey_of(district.layout)
    places = [at for at, way in survey.dumps.items() if way == direction][::-1]
    places += [at for at, ways in survey.served.items() if direction in ways and not district.boxes_at(at).men_at_work]
    places += [at for at, way in survey.leads.items() if way == direction]
    return [at for at in places if at not in district.cars]


def exchanges(game: Game, seat: int, card: TrainCard, direction: str, at: Square) -> list[tuple[Square, Square]]:
    """Where a train could put down its own cars, and then an industry's, so as to change them over in two turns."""
    district = game.districts[seat]
    survey = survey_of(district.layout)
    way = survey.served[at].get(direction, ())
    if card.drop_only or card.expedited or not way or cars_on(district, way) + card.coaches > game.rules.train_cars:
        return []
    places, tail = _spare_places(game, seat, direction), survey.tails[at]
    behind = list(takewhile(lambda square: square not in district.cars, tail[::-1]))[-1:]
    return [(own, theirs) for theirs in behind + places for own in places if own != theirs][:_MOST_EXCHANGES]


def _coming(game: Game, seat: int, direction: str, skip: str) -> Row:
    """The cars that other trains running this way could leave in a district."""
    cars: Row = ()
    for train in game.trains.values():
        brings = cars_for_industries(train.card)
        near = train.seat == seat or stages_away(game, train, seat) is not None
        if brings and near and train.id != skip and train.direction == direction:
            cars += tuple([car for car in train.row if car.freight][:brings])
    return cars


def cars_on(district: District, way: Route) -> int:
    cars = district.cars
    return sum([len(cars[at]) for at in way if at in cars])


def can_pull(game: Game, card: TrainCard, direction: str, away: int) -> bool:
    """Whether this train could take finished cars from an industry that has time for more."""
    district, left = game.district, stages_left(game)
    survey = survey_of(district.layout)
    if card.no_switching or card.drop_only or not survey.stubs[direction]:
        return False
    # It can make room by leaving its own cars on a dump, or at another industry.
    places = [at for at, way in survey.dumps.items() if way == direction]
    places += [at for at, ways in survey.served.items() if direction in ways]
    room = game.rules.train_cars - card.coaches
    if all(at in district.cars for at in places):
        room -= card.freight + card.caboose
    return any(
        0 < cars_on(district, survey.served[at].get(direction, ())) <= (1 if card.one_freight else room)
        and stages_of_work(game, game.seat, at, facility) <= away + 1
        and capacity(facility, left - away - 3)
        for at, facility in survey.industries.items()
    )


def slack(game: Game, at: Square, facility: Facility) -> tuple[tuple[str, int] | None, int | None]:
    """How many Stages stocking an industry (and with what), and clearing it, can wait. None if it wouldn't pay."""
    district, left = game.district, stages_left(game)
    boxes, cars = district.boxes_at(at), district.cars.get(at, ())
    loads, unloads = jobs_in(cars, facility, game.seat)
    outbound = inbound = acts = 0
    next_in = None
    for box, load in enumerate(boxes.sign):
        if load and load.way == "out":
            outbound += 1
            acts = max(acts, len(SIGN_BOXES) - box)
        elif load:
            inbound += 1
            acts = max(acts, box + 1)
            next_in = box + 1 if next_in is None else next_in
    stock = clear = None
    if loads > outbound + len(boxes.green) and len(boxes.green) < facility.green:
        ahead = acts + ACTS_A_LOAD * len(boxes.green)
        if loads - unloads <= outbound + len(boxes.green):
            ahead += ACTS_A_LOAD
        if ahead + ACTS_A_LOAD <= left * facility.workers:
            kind = next(car.kind for car in cars if car.kind in facility.kinds)
            if game.yard[LOADED[kind]]:
                stock = kind, ahead // facility.workers
    if boxes.red and len(boxes.red) + inbound + unloads > facility.red:
        needs = (next_in or acts + ACTS_A_LOAD) + ACTS_A_LOAD * (facility.red - len(boxes.red))
        if needs <= left * facility.workers:
            clear = (needs - 1) // facility.workers
    return stock, clear
