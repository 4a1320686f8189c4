"""Rows of vehicles, in their true order."""

from functools import lru_cache
from typing import NamedTuple

from ..engine import words
from ..engine.train import Train
from ..engine.vehicles import ENGINE, Row, Vehicle
from . import pen, rails
from .art.stock import CAR_WIDTH, ENGINE_WIDTH
from .markup import EMPTY, Markup, join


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


def coupling(train: Consist, gap: int) -> str:
    """The name by which the page lights the coupling just west of this place in the row."""
    end, beyond = ("west", gap) if gap <= train.row.index(ENGINE) else ("east", len(train.row) - gap)
    return f"cut:{train.id}:{end}:{beyond}"


def width(row: Row) -> int:
    return len(row) * CAR_WIDTH + (ENGINE_WIDTH - CAR_WIDTH) * row.count(ENGINE)


@lru_cache(maxsize=1024)  # Saves 28 µs a move.
def _vehicle(vehicle: Vehicle, id: str, direction: str, x: float) -> Markup:
    drawn = pen.use(name(vehicle, direction), x)
    if vehicle is ENGINE and id:
        plate = pen.rect(x - 15, -21, 30, 15, pen.CREAM, corner=3)
        return drawn + plate + pen.lettering(x, -8.5, id, 16)
    return drawn


def on_rail(row: Row, train: Consist | None, rail: rails.Rail, start: float, scale: float, lift: float = 0) -> Markup:
    """Vehicles from this far along the rail, eastward."""
    id, direction = (train.id, train.direction) if train and ENGINE in row else ("", "east")
    if rail == rails.THROUGH:
        body = join(_vehicle(car, id, direction, width(row[:i]) + width((car,)) / 2) for i, car in enumerate(row))
        return (
            pen.transformed(f"translate({start:.0f} {rails.MIDDLE + lift:g})scale({scale:.2g})", body) if row else EMPTY
        )
    parts = []
    for i, car in enumerate(row):
        x, y, slope = rails.along(rail, start + (width(row[:i]) + width((car,)) / 2) * scale)
        place = f"translate({x:.0f} {y:.0f})rotate({slope:.0f})scale({scale:.2g})"
        parts.append(pen.transformed(place, _vehicle(car, id, direction, 0)))
    return join(parts)


@lru_cache(maxsize=1024)  # Saves 50 µs a move.
def strip(row: Row, id: str = "", direction: str = "east", labelled: bool = True) -> Markup:
    """A row by itself, as a whole picture."""
    body = on_rail(row, Consist(id, direction, row), rails.THROUGH, 0, 1, -rails.MIDDLE)
    return pen.picture(f"0 -34 {width(row)} 39", body, words.row(row) if labelled else "", "strip")
