"""Making up trains: where an Extra starts, which cars go on, and whether to run a Second Section."""

from collections.abc import Iterator
from itertools import islice

from ...engine.cards.trains import TrainCard
from ...engine.layout import OFFICE
from ...engine.moves import Move
from ...engine.play import after, check, legal_moves
from ...engine.state import Game
from ...engine.train import NOWHERE, Train
from ...engine.vehicles import CARS, Row, Vehicle
from ..choice import Plan, Step
from ..judging import car_costs, freight, passengers, traffic
from ..judging.passengers import EMPTY_COACH, LOADED_COACH
from ..judging.survey import survey_of
from ..judging.weights import weights_for

_PLACE = {car: Move("newTrain.placeCar", car=str(car)) for car in CARS}
_SECOND_SECTION = Move("newTrain.secondSection")
_WANTED = "An industry along the way can use {car:a}."
# With this many more loaded coaches than empties in the yard, a loaded one is the cheaper to waste.
_GLUT = 3
_SAFE_START_STAGES = 4


def friends(game: Game) -> list[int]:
    """The seats whose Revenue the acting player wants, their own first."""
    others = [seat for seat in range(game.players) if seat != game.seat]
    return [game.seat, *others] if game.settings.mode == "coop" else [game.seat]


def _orders(game: Game, train: Train) -> list[freight.Order]:
    found = []
    for seat in friends(game):
        away = 0 if train.seat == seat else traffic.stages_away(game, train, seat)
        if away is not None:
            found += freight.orders(game, seat, train.card, train.direction, away, skip=train.id)
    return sorted(found, key=lambda order: -order.jobs)


def _freight_cars(game: Game, train: Train) -> Iterator[Step]:
    costs, heed = car_costs.costs(game, friends(game)), weights_for(game).car_cost
    least = min(costs.values(), default=0)

    def placed(order: freight.Order) -> int:
        return sum([any(freight.jobs_in((car,), order.facility, NOWHERE)) for car in train.row])

    orders = [
        order
        for order in _orders(game, train)
        if placed(order) < order.cars and order.jobs / order.cars > heed * (costs[order.car] - least)
    ]
    # Cars come off the far end, so any that nobody wants go on first, unless a rival would take the places left.
    places = train.card.freight - sum([car.freight for car in train.row])
    unopposed = train.card.extra or game.settings.mode != "competitive"
    if unopposed and sum([order.cars - placed(order) for order in orders]) < places:
        orders = []
    # Follow whoever placed the last car, since a block of one kind is set out in one stop.
    for order in sorted(orders, key=lambda order: not (order.firm and placed(order))):
        yield _PLACE[order.car], _WANTED
    for car in sorted(costs, key=lambda car: (costs[car], -game.yard[car])):
        yield _PLACE[car], "No industry needs a car from this train, and {car:a} can best be spared."


def _coaches(game: Game, train: Train) -> list[Step]:
    loaded = (_PLACE[LOADED_COACH], "A loaded coach brings passengers to detrain.")
    empty = (_PLACE[EMPTY_COACH], "An empty coach has room for passengers to board.")
    seat = game.seat
    if game.settings.mode == "coop" and train.seat == NOWHERE:
        seats = range(game.players) if train.direction == "east" else reversed(range(game.players))
        seat = next((seat for seat in seats if game.districts[seat].layout.office.porters), seat)
    district = game.districts[seat]
    office, boxes = district.layout.facilities[OFFICE], district.boxes_at(OFFICE)
    acts, aboard = passengers.acts_for(train.card, district.layout), train.row.count(LOADED_COACH)
    turns = traffic.stages_away(game, train, seat) or 0
    room = min(office.red, office.red - len(boxes.red) + turns)
    can_detrain = aboard < min(acts, room, game.yard[EMPTY_COACH])
    ready_to_board = len(boxes.green) >= acts - aboard and len(boxes.red) + aboard >= office.red
    glut = game.yard[LOADED_COACH] - game.yard[EMPTY_COACH] > _GLUT and not boxes.green
    return [loaded, empty] if (can_detrain and not ready_to_board) or glut else [empty, loaded]


def _wants_section(game: Game, train: Train) -> bool:
    if len(game.trains) > weights_for(game).section_traffic + game.players - 1:
        return False
    card, away = train.card, traffic.stages_away(game, train, game.seat) or 0
    if away + 1 >= traffic.stages_left(game):
        return False
    if passengers.acts_for(card, game.district.layout):
        spare = game.yard[LOADED_COACH] + game.yard[EMPTY_COACH] >= 2 * card.coaches + 1
        riders = game.yard[LOADED_COACH] + len(game.district.boxes_at(OFFICE).green)
        if spare and riders > card.coaches and passengers.wants_sections(game, game.seat):
            return True
    if card.coaches and game.settings.yard_return != "daily" and passengers.fares_in_yard(game):
        return False
    # The first section can take finished cars away, for the second to bring new ones.
    jobs = freight.cars_for_industries(card) * freight.can_pull(game, card, train.direction, away)
    jobs_elsewhere = sum([order.jobs for order in _orders(game, train) if order.firm][1:])
    return max(jobs, jobs_elsewhere) >= weights_for(game).section_freight


def cars(game: Game) -> Iterator[Plan]:
    """The sensible answers for the train being made up, the best first."""
    assert game.make_up is not None
    train = game.trains[game.make_up.train]
    section = ((_SECOND_SECTION, "There is enough work for a Second Section."),)
    can_section = check(game, _SECOND_SECTION) is None
    wanted = can_section and _wants_section(game, train)
    if wanted:
        yield section
    # Coaches go next to the engine, so that freight can be set out from the far end.
    steps = _coaches(game, train) if train.card.coaches else []
    if legal := [(step,) for step in steps if check(game, step[0]) is None]:
        yield from legal
    else:
        fitting = (step for step in _freight_cars(game, train) if check(game, step[0]) is None)
        yield from ((step,) for step in islice(fitting, 2))
    if can_section and not wanted:
        yield section


def wanted_cars(game: Game) -> list[Step]:
    """A car for each industry that might use one from the train being made up, however long the odds."""
    assert game.make_up is not None
    train = game.trains[game.make_up.train]
    cars = [order.car for order in _orders(game, train)]
    if freight.cars_for_industries(train.card) and not any(car.freight for car in train.row):
        industries = survey_of(game.district.layout).industries.values()
        cars += [car for car in CARS if any(any(freight.jobs_in((car,), each, game.seat)) for each in industries)]
    return [(_PLACE[car], _WANTED) for car in dict.fromkeys(cars)]


def extra_worth(game: Game, card: TrainCard, direction: str, stages_away: int) -> float:
    """The paying acts that an Extra would bring the acting player."""
    jobs = [order.jobs for order in freight.orders(game, game.seat, card, direction, stages_away) if order.firm]
    fares = passengers.ready_for(game, card)
    if freight.can_pull(game, card, direction, stages_away):
        jobs.append(weights_for(game).pulling_extra)
    return weights_for(game).extra_fare * fares + max(jobs, default=0)


def _start_rank(game: Game, card: TrainCard, move: Move) -> tuple[float, Step]:
    east = move.direction == "east"
    # The first Mainline card that it would enter.
    first = move.seat + east if move.seat != NOWHERE else move.mainline
    if first == NOWHERE:
        first = 0 if east else game.players
    away: int | None = 0
    if move.seat != game.seat:
        away = traffic.running_time(game.rules, game.mainline, first, game.seat, move.direction, card.fast)
    worth = 0 if away is None else extra_worth(game, card, move.direction, away)
    if worth:
        reason = "From here it reaches the district soon, facing the right way to work there."
    else:
        reason = "The district has no use for this Extra, so start it where it is soon out of the way."
    to_go = traffic.running_time(
        game.rules, game.mainline, first, game.players if east else -1, move.direction, card.fast
    )
    elsewhere = move.seat not in (NOWHERE, game.seat)
    return worth - 0.1 * (away or 0) - 0.01 * (to_go or 0) - 0.5 * elsewhere, (move, reason)


def starts(game: Game) -> Iterator[Plan]:
    """The best first, except that any that would lead to a collision come last."""
    assert game.make_up is not None
    card = game.rules.trains_by_id[game.make_up.train]
    risky = []
    for _, step in sorted([_start_rank(game, card, move) for move in legal_moves(game)], key=lambda start: -start[0]):
        if game.trains and traffic.collisions_ahead(after(game, step[0]), _SAFE_START_STAGES):
            risky.append((step,))
        else:
            yield (step,)
    yield from sorted(risky, key=lambda plan: plan[0][0].seat != NOWHERE)


def _useful_at_the_end(game: Game, row: Row) -> int:
    """The most jobs that one industry could get from the last cars of this row, the caboose apart."""
    cars: list[Vehicle] = [car for car in row if car.freight or car.kind == "coach"]
    best = 0
    for facility in survey_of(game.district.layout).industries.values():
        jobs = 0
        for car in reversed(cars):
            if not (more := sum(freight.jobs_in((car,), facility, game.seat))):
                break
            jobs += more
        best = max(best, jobs)
    return best


def sort_at_interchange(game: Game) -> Iterator[Step]:
    """Put the cars that the district wants at the end from which they are set out."""
    if game.turn.sorted or not survey_of(game.district.layout).industries:
        return

    def gain(move: Move) -> int:
        train = game.trains[move.train]
        way = 1 if train.direction == "west" else -1
        return _useful_at_the_end(game, train.reordered(move.order)[::way]) - _useful_at_the_end(game, train.row[::way])

    mixed = any(
        train.mainline != NOWHERE and len({car for car in train.row if car.freight}) > 1
        for train in game.trains.values()
    )
    if mixed:
        legal = [
            move for move in game.rules.move_types["interchange.sort"].candidates(game) if check(game, move) is None
        ]
        if legal and gain(best := max(legal, key=gain)) > 0:
            yield best, "Sort {train}, so that the cars for this district come off first."
