"""Rows of vehicles, in their true order."""

from functools import lru_cache
from typing import NamedTuple

from ..engine import words
from ..engine.train import Train
from ..engine.vehicles import ENGINE, Row, Vehicle
from . import pen, rails
from .art.stock import CAR_WIDTH, ENGINE_WIDTH


class Consist(NamedTuple):
    """What a drawing needs of a train."""

    id: str
    direction: str
    row: Row

    @classmethod
    def of(cls, train: Train) -> "Consist":
        return cls(train.id, train.direction, train.row)


def name(vehicle: Vehicle, direction: str = "east") -> str:
    return f"engine-{direction}" if vehicle is ENGINE else vehicle.unmarked.replace(":", "-")


def width(row: Row) -> int:
    return len(row) * CAR_WIDTH + (ENGINE_WIDTH - CAR_WIDTH) * row.count(ENGINE)


def _vehicle(vehicle: Vehicle, train: Consist | None, x: float) -> str:
    drawn = pen.use(name(vehicle, train.direction if train else "east"), x)
    if vehicle is ENGINE and train and train.id:
        plate = pen.rect(x - 15, -21, 30, 15, pen.CREAM, 'rx="3"')
        return drawn + plate + pen.lettering(x, -8.5, train.id, 16)
    return drawn


@lru_cache(maxsize=1024)
def on_rail(row: Row, train: Consist | None, rail: rails.Rail, start: float, scale: float, lift: float = 0) -> str:
    """Vehicles from this far along the rail, eastward."""
    if rail == rails.THROUGH:
        body = "".join(_vehicle(car, train, width(row[:i]) + width((car,)) / 2) for i, car in enumerate(row))
        return (
            f'<g transform="translate({start:.0f} {rails.MIDDLE + lift:g})scale({scale:.2g})">{body}</g>' if row else ""
        )
    parts = []
    for i, car in enumerate(row):
        x, y, slope = rails.along(rail, start + (width(row[:i]) + width((car,)) / 2) * scale)
        place = f"translate({x:.0f} {y:.0f})rotate({slope:.0f})scale({scale:.2g})"
        parts.append(f'<g transform="{place}">{_vehicle(car, train, 0)}</g>')
    return "".join(parts)


@lru_cache(maxsize=1024)
def strip(row: Row, id: str = "", direction: str = "east", labelled: bool = True) -> str:
    """A row by itself, as a whole picture."""
    body = on_rail(row, Consist(id, direction, row), rails.THROUGH, 0, 1, -rails.MIDDLE)
    return pen.picture(f"0 -34 {width(row)} 39", body, words.row(row) if labelled else "", "strip")
