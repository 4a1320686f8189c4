"""Counting a district's routes, to tell if listing its Moves would be slow."""

from itertools import islice

from ..district import District
from ..layout import DIRECTIONS, Square
from ..rules import routes


def count_ways(district: District, enough: int) -> int:
    """The most Moves with different results that a lone engine could have, counting no further than past `enough`."""
    layout, cars = district.layout, district.cars

    def enter(coupled: tuple[Square, ...], at: Square) -> tuple[Square, ...] | None:
        more = (*coupled, at) if at in cars else coupled
        return more if sum(len(cars[square]) for square in more) <= layout.rules.train_cars else None

    # Whatever can be reached from a square can be reached from the end of the line behind it.
    ends = [
        (at, way) for at in layout.cards for way, back in (DIRECTIONS, DIRECTIONS[::-1]) if not layout.onward(at, back)
    ]
    begin: tuple[Square, ...] = ()
    return max(sum(1 for _ in islice(routes.search(layout, at, way, begin, enter), enough + 1)) for at, way in ends)
