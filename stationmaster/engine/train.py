"""A train on the Division."""

from functools import lru_cache
from typing import NamedTuple

from .cards.trains import TrainCard
from .layout import Square
from .ruleset import Ruleset
from .vehicles import CABOOSE, CARS, ENGINE, Row, Vehicle, replaced

NOWHERE = -1


class Hotbox(NamedTuple):
    place: int
    steps: int


@lru_cache(maxsize=1024)
def _lacking(card: TrainCard, row: Row) -> tuple[Vehicle, ...]:
    coaches, freight = sum(car.kind == "coach" for car in row), sum(car.freight for car in row)

    def suits(car: Vehicle) -> bool:
        return card.freight_kind in ("", car.kind) and card.freight_state in ("", "loaded" if car.loaded else "empty")

    return tuple(
        car for car in CARS if (freight < card.freight and suits(car) if car.freight else coaches < card.coaches)
    )


class Train:
    """An engine and its cars. Its `row` reads west to east, with the engine somewhere in it.

    It is on a square (`seat`, `at`), at the Limits (`seat` alone), on a Mainline card (`mainline`, `left`),
    in an Interchange's yard (`yard`), or else at the Division Point behind it.
    """

    __slots__ = (
        "at", "card", "derailed_until", "direction", "flagged", "hotbox", "id", "just_arrived", "keeps_caboose",
        "left", "mainline", "offices_reached", "row", "seat", "sits_out", "speech_due", "yard",
    )  # fmt: skip

    def __init__(self, id: str, direction: str, row: Row = (ENGINE,), *, rules: Ruleset) -> None:
        self.id = id
        self.card = rules.trains_by_id[id]
        self.direction = direction
        self.row = row
        self.seat = self.mainline = self.yard = NOWHERE
        self.at: Square | None = None
        self.left = 0
        self.flagged = self.just_arrived = self.speech_due = self.keeps_caboose = False
        self.offices_reached = 0
        self.sits_out = ""
        self.hotbox: Hotbox | None = None
        self.derailed_until = 0

    def copy(self) -> "Train":
        twin = Train.__new__(Train)
        twin.id = self.id
        twin.card = self.card
        twin.direction = self.direction
        twin.row = self.row
        twin.seat = self.seat
        twin.at = self.at
        twin.mainline = self.mainline
        twin.left = self.left
        twin.yard = self.yard
        twin.flagged = self.flagged
        twin.just_arrived = self.just_arrived
        twin.keeps_caboose = self.keeps_caboose
        twin.speech_due = self.speech_due
        twin.offices_reached = self.offices_reached
        twin.sits_out = self.sits_out
        twin.hotbox = self.hotbox
        twin.derailed_until = self.derailed_until
        return twin

    @property
    def at_limits(self) -> bool:
        return self.seat != NOWHERE and self.at is None

    @property
    def next_seat(self) -> int:
        """The Office that it is arriving at, or that lies beyond its Mainline card. Past either end there is none."""
        return self.seat if self.at_limits else self.mainline - (self.direction == "west")

    @property
    def expedited(self) -> bool:
        return self.card.expedited or (self.card.speeches and self.offices_reached > 1)

    @property
    def made_up(self) -> bool:
        row = self.row if self.row[0] is ENGINE else self.row[::-1]
        cabooses = row.count(CABOOSE)
        return row[0] is ENGINE and row[len(row) - cabooses :].count(CABOOSE) == cabooses

    @property
    def lacking(self) -> tuple[Vehicle, ...]:
        """The cars of which its consist could take another."""
        return _lacking(self.card, self.row)

    def reach_office(self) -> None:
        self.offices_reached += 1
        if self.card.speeches and self.offices_reached == 1:
            self.speech_due = True

    def kept(self, side: str) -> int:
        """How many cars at this end stay there, whatever is coupled or set out: a caboose, under `cabooseStaysOn`."""
        return self.keeps_caboose and self.row[0 if side == "west" else -1].kind == "caboose"

    def _cut(self, side: str, count: int) -> tuple[int, int]:
        """Where in the row the last `count` cars to be switched at this end begin and stop."""
        start = self.kept(side) if side == "west" else len(self.row) - self.kept(side) - count
        return start, start + count

    def parting(self, side: str, count: int) -> int:
        """The place in the row of the vehicle just east of the coupling that this set-out parts."""
        return self._cut(side, count)[side == "west"]

    def couple(self, side: str, cars: Row) -> None:
        self.splice(*self._cut(side, 0), cars)

    def end(self, side: str, count: int) -> Row:
        start, stop = self._cut(side, count)
        return self.row[start:stop]

    def loose(self, side: str) -> Row:
        """The cars that could be set out from this end, the outermost first."""
        row = self.row if side == "west" else self.row[::-1]
        return () if row[0] is ENGINE else row[self.kept(side) : row.index(ENGINE)]

    def spare(self, side: str) -> int:
        """How many cars could be set out from this end."""
        return len(self.loose(side))

    def uncouple(self, side: str, count: int) -> Row:
        cars = self.end(side, count)
        self.splice(*self._cut(side, count), ())
        return cars

    def reordered(self, order: tuple[int, ...]) -> Row:
        return tuple([self.row[place] for place in order])

    def reorder(self, order: tuple[int, ...]) -> None:
        self.row = self.reordered(order)
        if self.hotbox:
            self.hotbox = Hotbox(order.index(self.hotbox.place), self.hotbox.steps)

    def swap(self, place: int, car: Vehicle) -> Vehicle:
        """Put a car in another's place, and give back the one that was there."""
        old, self.row = self.row[place], replaced(self.row, place, car)
        if self.hotbox and self.hotbox.place == place:
            self.hotbox = None
        return old

    def splice(self, start: int, stop: int, cars: Row) -> None:
        """Put these cars in place of that part of the row."""
        self.row = self.row[:start] + cars + self.row[stop:]
        if self.hotbox and (place := self.hotbox.place) >= start:
            self.hotbox = Hotbox(place + len(cars) - (stop - start), self.hotbox.steps) if place >= stop else None
