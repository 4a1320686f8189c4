"""The Division Yard and the Classification Yard."""

from collections.abc import Iterable

from ..refusals import NOT_IN_YARD, Reason, Refusal
from ..state import Game
from ..vehicles import CABOOSE, CARS, ENGINE, Vehicle


def check_in_yard(game: Game, car: Vehicle, reason: Reason = NOT_IN_YARD) -> Refusal | None:
    if game.yard[car]:
        return None
    return reason(car=car, count=game.classification.get(car, 0), when=when_cars_return(game))


def when_cars_return(game: Game) -> str:
    bare = "when the Division Yard runs out of every kind of car"
    return f"at the end of the Day, or {bare}" if game.settings.yard_return == "daily" else bare


def take(game: Game, car: Vehicle) -> Vehicle:
    game.yard[car] -= 1
    return car


def put_away(game: Game, vehicles: Iterable[Vehicle]) -> None:
    for car in vehicles:
        if car is CABOOSE:
            game.yard[car] += 1
        elif car is not ENGINE:
            game.classification[car.unmarked] += 1


def return_if_bare(game: Game) -> None:
    yard = game.yard
    for car in CARS:
        if yard[car]:
            return
    return_classification(game)


def return_classification(game: Game) -> None:
    if count := sum(game.classification.values()):
        for car, held in game.classification.items():
            game.yard[car] += held
        game.classification = dict.fromkeys(CARS, 0)
        game.tell("yardReturned", count=count)
