"""The freight trade: the work that spotted cars offer, and the cars that each industry could use."""

from typing import NamedTuple

from ..engine.cards.facilities import SIGN_BOXES
from ..engine.cards.numbers import CARD_CARS, TRAIN_CARS
from ..engine.cards.trains import TrainCard
from ..engine.layout import Facility, Square
from ..engine.state import Game
from ..engine.vehicles import EMPTY, LOADED, Row, Vehicle
from .survey import survey_of
from .traffic import stages_away, stages_left

ACTS_A_LOAD = len(SIGN_BOXES) + 1


class Order(NamedTuple):
    """Cars that an industry could use, and the loads and unloads that they would bring."""

    jobs: int
    car: Vehicle
    count: int
    at: Square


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


def best_car(game: Game, facility: Facility) -> Vehicle:
    cars = [(LOADED if facility.red else EMPTY)[kind] for kind in facility.kinds]
    car = max(cars, key=game.yard.__getitem__)
    return EMPTY[car.kind] if facility.green and not game.yard[car] else car


def orders(game: Game, seat: int, card: TrainCard, direction: str, stages_away_: int, skip: str = "") -> list[Order]:
    """What this train could usefully bring a district, the best first. Cars already on their way are allowed for."""
    district = game.districts[seat]
    survey = survey_of(district.layout)
    if not card.freight or card.no_switching or not survey.industries:
        return []
    coming: Row = ()
    for train in game.trains.values():
        if train.id != skip and train.direction == direction and not train.card.no_switching:
            if stages_away(game, train, seat) is not None:
                coming += train.row
    length = card.freight + card.coaches + card.caboose
    found = []
    for at, facility in survey.industries.items():
        way = survey.served[at].get(direction)
        if way is None:
            continue
        standing = sum([len(district.cars.get(square, ())) for square in way])
        if standing and (standing + length > TRAIN_CARS or card.drop_only or card.one_freight):
            continue
        car = best_car(game, facility)
        if card.freight_state or card.freight_kind:
            kind = card.freight_kind or car.kind
            car = (LOADED if card.freight_state == "loaded" else EMPTY)[kind]
        each = sum(jobs_in((car,), facility, seat))
        if not each or not game.yard[car]:
            continue
        count = min(1 if card.one_freight else card.freight, CARD_CARS - standing)
        time_for = capacity(facility, stages_left(game) - stages_away_ - 1) - backlog(game, seat, at, facility)
        jobs = min(count * each, time_for)
        if any(jobs_in(coming, facility, seat)):
            jobs = min(jobs, 1) if length == 2 else 0
        if jobs > 0:
            found.append(Order(jobs, car, count, at))
    return sorted(found, reverse=True)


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
