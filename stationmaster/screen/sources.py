"""What the slower panels read from a game, as values that can be compared with the last move's."""

from operator import attrgetter
from typing import NamedTuple

from stationmaster.engine.state import Game
from stationmaster.engine.train import Train

_OF_TRAIN = attrgetter(*Train.__slots__)
_OF_TRACKS = attrgetter("layout", "cars", "cars_west", "devices_used")
_OF_DIVISION = attrgetter("seating", "superintendent", "day", "stage", "mainline", "timetable", "due")


class Sources(NamedTuple):
    # For each district, all that is built or stands in it.
    contents: list[list[object]]
    # All that decides where trains are and whether they are held.
    traffic: tuple[object, ...]
    yards: tuple[object, ...]

    @classmethod
    def of(cls, game: Game) -> "Sources":
        trains, tracks = list(map(_OF_TRAIN, game.trains.values())), list(map(_OF_TRACKS, game.districts))
        return cls(contents(game), (_OF_DIVISION(game), trains, tracks), (game.yard, game.classification))


def contents(game: Game) -> list[list[object]]:
    found: list[list[object]] = [[each.layout, each.cars, each.cars_west, each.boxes] for each in game.districts]
    for train in game.trains.values():
        if train.at is not None:
            found[train.seat] += train.id, train.at, train.direction, train.row
    return found
