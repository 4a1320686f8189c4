"""The `waybills` house rule: a train's cars are drawn by lot, for the district that it will reach next."""

from .. import chance
from ..layout import HEADING
from ..state import Game
from ..train import Train
from ..vehicles import CABOOSE, EMPTY, ENGINE, LOADED, Row, Vehicle


def _orders(game: Game, seat: int, direction: str) -> list[Vehicle]:
    """A car for each trade of each industry that lies behind a train standing at this Office."""
    found: list[Vehicle] = []
    for at, facility in sorted(game.districts[seat].layout.facilities.items()):
        if at[0] * HEADING[direction] < 0:
            found += [EMPTY[kind] for kind in facility.kinds if facility.green]
            found += [LOADED[kind] for kind in facility.kinds if facility.red]
    return found


def _add(game: Game, train: Train, lots: list[Vehicle]) -> Vehicle:
    """Put one of these cars behind the others, and ahead of any caboose."""
    car = lots[chance.roll(game.seed, "waybill", game.now, train.id, len(train.row)) % len(lots)]
    row, cabooses = train.row, train.row.count(CABOOSE)
    engine_west = row[0] is ENGINE if len(row) > 1 else train.direction == "west"
    place = len(row) - cabooses if engine_west else cabooses
    train.splice(place, place, (car,))
    (game.classification if game.classification[car] else game.yard)[car] -= 1
    return car


def _fitting(game: Game, train: Train) -> list[Vehicle]:
    """The cars that could go on next. A place is left free, so that the train can always pick a car up."""
    to_come = train.card.caboose and CABOOSE not in train.row
    full = len(train.row) + to_come >= game.rules.train_cars
    return [] if full else [car for car in train.lacking if game.classification[car] or game.yard[car]]


def make_up(game: Game, train: Train, seat: int) -> None:
    """Give a new train its consist, coaches first. If the district wants nothing that the yard has, any car will do."""
    orders = _orders(game, seat, train.direction)
    while fitting := _fitting(game, train):
        coaches = [car for car in fitting if not car.freight]
        _add(game, train, coaches or [car for car in orders if car in fitting] or fitting)


def exchange(game: Game, train: Train) -> None:
    """A train that has left an Office gives up the freight that the next district can't use, and takes on more."""
    seat = train.next_seat
    if not 0 <= seat < game.players:
        return
    orders = _orders(game, seat, train.direction)
    left: Row = ()
    for place, car in reversed(list(enumerate(train.row))):
        if car.freight and car.unmarked not in orders:
            train.splice(place, place + 1, ())
            game.yard[car.unmarked] += 1
            left = (car, *left)
    taken = []
    while lots := list(filter(_fitting(game, train).__contains__, orders)):
        taken.append(_add(game, train, lots))
    if left or taken:
        game.tell("waybilled", train=train.id, owner=game.seating[seat], row=train.row)
