"""A train on the Division."""

from typing import NamedTuple

from .layout import Square
from .ruleset import Ruleset
from .vehicles import CABOOSE, ENGINE, Row, Vehicle, replaced

NOWHERE = -1


class Hotbox(NamedTuple):
    place: int
    steps: int


class Train:
    """An engine and its cars. Its `row` reads west to east, with the engine somewhere in it.

    It is on a square (`seat`, `at`), at the Limits (`seat` alone), on a Mainline card (`mainline`, `left`),
    in an Interchange's yard (`yard`), or else at the Division Point behind it.
    """

    __slots__ = (
        "at", "card", "derailed_until", "direction", "flagged", "hotbox", "id", "just_arrived", "left", "mainline",
        "offices_reached", "row", "seat", "sits_out", "speech_due", "yard",
    )  # fmt: skip

    def __init__(self, id: str, direction: str, row: Row = (ENGINE,), *, rules: Ruleset) -> None:
        self.id = id
        self.card = rules.trains_by_id[id]
        self.direction = direction
        self.row = row
        self.seat = self.mainline = self.yard = NOWHERE
        self.at: Square | None = None
        self.left = 0
        self.flagged = self.just_arrived = self.speech_due = False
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

    def reach_office(self) -> None:
        self.offices_reached += 1
        if self.card.speeches and self.offices_reached == 1:
            self.speech_due = True

    def couple(self, side: str, cars: Row) -> None:
        if side == "east":
            self.row += cars
        else:
            self.row = cars + self.row
            self._shift_hotbox(len(cars))

    def end(self, side: str, count: int) -> Row:
        return self.row[:count] if side == "west" else self.row[len(self.row) - count :]

    def spare(self, side: str) -> int:
        """How many cars lie between the engine and this end."""
        engine = self.row.index(ENGINE)
        return engine if side == "west" else len(self.row) - 1 - engine

    def uncouple(self, side: str, count: int) -> Row:
        cars = self.end(side, count)
        self.row = self.row[count:] if side == "west" else self.row[:-count]
        self._shift_hotbox(-count if side == "west" else 0)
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

    def _shift_hotbox(self, by: int) -> None:
        if self.hotbox:
            place = self.hotbox.place + by
            self.hotbox = Hotbox(place, self.hotbox.steps) if 0 <= place < len(self.row) else None
