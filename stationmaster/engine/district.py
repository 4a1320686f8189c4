"""A seat's district: its layout and all that stands in it, trains apart."""

from typing import NamedTuple

from .layout import Layout, Square
from .vehicles import Row, Vehicle


class Load(NamedTuple):
    """A load on a MEN AT WORK sign, going `out` to a car or coming `in` from one."""

    car: Vehicle
    way: str


class Boxes(NamedTuple):
    """What a facility holds. The green and red boxes are oldest first."""

    green: Row = ()
    red: Row = ()
    sign: tuple[Load | None, ...] = (None, None, None)

    @property
    def men_at_work(self) -> bool:
        return any(self.sign)

    def with_green(self, green: Row) -> "Boxes":
        return Boxes(green, self.red, self.sign)

    def with_red(self, red: Row) -> "Boxes":
        return Boxes(self.green, red, self.sign)

    def with_load(self, box: int, load: Load | None) -> "Boxes":
        sign = list(self.sign)
        sign[box] = load
        return Boxes(self.green, self.red, tuple(sign))


NO_BOXES = Boxes()


class District:
    """A layout, with its cars, loads and private supply.

    Its dicts are replaced and never changed in place, so that a copy can share them.
    """

    __slots__ = ("boxes", "cars", "cars_west", "devices_used", "layout", "supply")

    def __init__(self, layout: Layout, supply: dict[str, int]) -> None:
        self.layout = layout
        self.supply = supply
        self.cars: dict[Square, Row] = {}
        self.cars_west: dict[Square, int] = {}
        self.boxes: dict[Square, Boxes] = {}
        self.devices_used: tuple[str, ...] = ()

    def copy(self) -> "District":
        twin = District.__new__(District)
        twin.layout = self.layout
        twin.supply = self.supply
        twin.cars = self.cars
        twin.cars_west = self.cars_west
        twin.boxes = self.boxes
        twin.devices_used = self.devices_used
        return twin

    def sides(self, at: Square) -> tuple[Row, Row]:
        """The cars west and east of the train standing here."""
        cars, west = self.cars.get(at, ()), self.cars_west.get(at, 0)
        return cars[:west], cars[west:]

    def stand(self, at: Square, cars: Row, west: int = 0) -> None:
        """Make these the cars on a card, the first `west` of them lying west of its train."""
        self.cars = {**self.cars, at: cars}
        if not cars:
            del self.cars[at]
        if west or at in self.cars_west:
            self.cars_west = {**self.cars_west, at: west}
            if not west:
                del self.cars_west[at]

    def boxes_at(self, at: Square) -> Boxes:
        return self.boxes.get(at, NO_BOXES)

    def fill(self, at: Square, boxes: Boxes) -> None:
        self.boxes = {**self.boxes, at: boxes}
