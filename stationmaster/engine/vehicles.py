"""Engines and cars. Each is its own name in a save, and there is one shared object for each name."""

# These two are part of a vehicle's name, and so are the same under all rules.
KINDS = ("coach", "boxcar", "hopper", "reefer", "tank")
MAX_PLAYERS = 4


class Vehicle(str):
    kind: str
    loaded: bool
    freight: bool
    mark: int | None
    unmarked: "Vehicle"

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return vehicle, (str(self),)

    def marked(self, seat: int) -> "Vehicle":
        """This load, remembering the district that loaded it."""
        return VEHICLES[f"{self.unmarked}@{seat}"]


Row = tuple[Vehicle, ...]

VEHICLES: dict[str, Vehicle] = {}


def vehicle(name: str) -> Vehicle:
    return VEHICLES[name]


def _define(name: str, mark: int | None = None) -> Vehicle:
    made = Vehicle(name if mark is None else f"{name}@{mark}")
    made.kind, _, state = name.partition(":")
    made.loaded = state == "loaded"
    made.freight = made.kind in KINDS and made.kind != "coach"
    made.mark = mark
    VEHICLES[str(made)] = made
    made.unmarked = VEHICLES[name]
    return made


ENGINE = _define("engine")
CABOOSE = _define("caboose")
EMPTY = {kind: _define(f"{kind}:empty") for kind in KINDS}
LOADED = {kind: _define(f"{kind}:loaded") for kind in KINDS}
for _load in LOADED.values():
    for _seat in range(MAX_PLAYERS):
        _define(str(_load), _seat)
# A kind's loaded car, wherever it was loaded.
LOADS = {kind: frozenset(car for car in VEHICLES.values() if car.unmarked is load) for kind, load in LOADED.items()}

CARS = tuple(car for kind in KINDS for car in (LOADED[kind], EMPTY[kind]))


def replaced(row: Row, index: int, car: Vehicle) -> Row:
    return (*row[:index], car, *row[index + 1 :])
