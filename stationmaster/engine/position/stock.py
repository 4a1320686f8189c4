"""Reading the cars and squares that a position names."""

from .. import reading, words
from ..layout import Square
from ..reading import Unreadable
from ..refusals import Refusal
from ..state import Game
from ..vehicles import ENGINE, VEHICLES, Row, Vehicle

MAX_DISTANCE = 200


def impossible(where: str, why: str | Refusal) -> Unreadable:
    # A refusal's cure is advice to a player, so only its cause is given.
    cause = why.sentence.partition(". ")[0] if isinstance(why, Refusal) else why
    return Unreadable(f"{where} is impossible: {cause}.")


def read_square(value: object, where: str) -> Square:
    at = reading.square(value, where)
    if max(map(abs, at)) > MAX_DISTANCE:
        raise Unreadable(f"{where} is beyond the limit of {MAX_DISTANCE} squares from the Office.")
    return at


def take_cars(game: Game, car: Vehicle, count: int, where: str) -> None:
    """Take cars that a position names out of the Division Yard."""
    game.yard[car] -= count
    if game.yard[car] < 0:
        raise impossible(where, f"the game has only {words.counted(game.rules.stock[car], words.car(car))}")


def read_vehicle(game: Game, value: object, where: str) -> Vehicle:
    vehicle = VEHICLES[reading.one_of(value, where, VEHICLES, "vehicle, such as hopper:empty")]
    if vehicle.mark is not None and vehicle.mark >= game.players:
        raise impossible(where, f"there is no seat {vehicle.mark}")
    if vehicle is not ENGINE:
        take_cars(game, vehicle.unmarked, 1, where)
    return vehicle


def read_row(game: Game, value: object, where: str, room: int, engines: int = 0) -> Row:
    names = reading.items(value, where)
    if names.count(ENGINE) != engines:
        raise impossible(where, "a train has exactly one engine" if engines else "only a train has an engine")
    if len(names) - engines > room:
        raise impossible(where, f"there is room for {words.counted(room, 'car')}")
    return tuple(read_vehicle(game, name, where) for name in names)
