"""What must be true of every game and every sentence, however they came about."""

import re
from collections import Counter

from stationmaster.engine.district import District
from stationmaster.engine.state import Game, Turn
from stationmaster.engine.train import Train

EVERY_CAR = Counter(
    {
        f"{kind}:{state}": count
        for kind, count in {"coach": 8, "boxcar": 10, "hopper": 8, "reefer": 5, "tank": 6}.items()
        for state in ("loaded", "empty")
    },
    caboose=6,
)


def cars_in(game):
    cars = [car for train in game.trains.values() for car in train.row if car != "engine"]
    for district in game.districts:
        cars += [car for standing in district.cars.values() for car in standing]
        for boxes in district.boxes.values():
            cars += [*boxes.green, *boxes.red, *(load.car for load in boxes.sign if load)]
    assert min(game.yard.values()) >= 0
    return Counter(car.partition("@")[0] for car in cars) + Counter(game.yard) + Counter(game.classification)


def snapshot(value):
    """All of a game's state, secret or not, as plain values that share nothing with it."""
    if isinstance(value, Game | District | Train | Turn):
        slots = Game.__slots__ if isinstance(value, Game) else type(value).__slots__
        return {name: snapshot(getattr(value, name)) for name in slots if name != "listener"}
    if isinstance(value, dict):
        return [(key, snapshot(inner)) for key, inner in value.items()]
    if isinstance(value, list):
        return [snapshot(inner) for inner in value]
    if hasattr(value, "tier"):
        return value.tier, value.limits, sorted(value.cards.items())
    return value


def assert_well_worded(text):
    assert re.fullmatch(r"[A-Z0-9].*[.!]", text), text
    assert not re.search(r"\b[a-z]+[A-Z0-9]|:(loaded|empty)|[{}@_]|None|  | [.,]|\.\.", text), text
    assert not re.search(r"\b([Aa] [aeiouAEIOU]|[Aa]n [^aeiouAEIOU]|1 (cars|cards|Moves|steps)\b|(\w+) \3\b)", text), (
        text
    )
