"""The whole state of a game. Values are immutable wherever they can be, so a copy is a few assignments."""

from typing import Any, NamedTuple, Self, TypeVar

from .district import District
from .events import Event, Listener
from .layout import OFFICE, Square
from .settings import Settings
from .train import NOWHERE, Train
from .vehicles import CARS, ENGINE, Row, Vehicle

Pile = tuple[str, ...]
AnyGame = TypeVar("AnyGame", bound="Game")

PHASES = {
    "localOps": "Local Operations",
    "newTrain": "New Train",
    "mainline": "Mainline",
    "cargo": "Cargo",
    "shift": "Supervisor Shift",
}


class MainlineCard(NamedTuple):
    card: str
    grade_up: str = ""
    modifiers: tuple[str, ...] = ()


class Result(NamedTuple):
    why: str
    winners: tuple[int, ...]


class MakeUp(NamedTuple):
    """The train being made up. An Extra has the `player` who places all of its cars."""

    train: str
    player: int = NOWHERE
    second_section: bool = False


class Turn:
    """What the acting player has used up in this turn. Its dicts are replaced, never changed."""

    __slots__ = ("acts", "drawn", "freight_set_out", "freight_worked", "laid", "moves_left", "sorted")

    def __init__(self) -> None:
        self.drawn = ""
        self.laid = self.sorted = False
        self.moves_left = 0
        self.freight_worked: dict[tuple[str, Square], int] = {}
        self.freight_set_out: dict[tuple[str, str], int] = {}
        self.acts: dict[Square, int] = {}

    def copy(self) -> "Turn":
        twin = Turn.__new__(Turn)
        twin.drawn = self.drawn
        twin.laid = self.laid
        twin.sorted = self.sorted
        twin.moves_left = self.moves_left
        twin.freight_worked = self.freight_worked
        twin.freight_set_out = self.freight_set_out
        twin.acts = self.acts
        return twin


class Game:
    """The state of one game.

    `asking` names the decision that the player in `seat` must make, and is empty while the game runs by itself.
    """

    __slots__ = (
        "asking", "classification", "collisions_today", "collisions_total", "day", "deck", "departments", "districts",
        "due", "hands", "listener", "mainline", "make_up", "phase", "result", "revenue", "rules", "salvage", "seat",
        "seating", "seed", "settings", "shuffles", "stage", "steps", "superintendent", "timetable", "trains", "turn",
        "turns_taken", "yard",
    )  # fmt: skip

    def __init__(self, seed: str, settings: Settings, seating: tuple[int, ...]) -> None:
        self.seed = seed
        self.settings = settings
        self.rules = settings.rules
        self.seating = seating
        self.superintendent = seating[-1]
        self.day = self.stage = 1
        self.phase = "localOps"
        self.asking = ""
        self.seat = 0
        self.turns_taken = 0
        self.turn = Turn()
        self.revenue = [0] * len(seating)
        self.hands: list[Pile] = [()] * len(seating)
        # Piles have their top card last.
        self.deck: Pile = ()
        self.departments: list[Pile] = [()] * self.rules.departments
        self.salvage: Pile = ()
        self.shuffles = 0
        self.yard: dict[Vehicle, int] = dict(self.rules.stock)
        self.classification: dict[Vehicle, int] = dict.fromkeys(CARS, 0)
        self.mainline: tuple[MainlineCard, ...] = ()
        self.districts: list[District] = []
        # In the order in which they came to where they are.
        self.trains: dict[str, Train] = {}
        # Stage to train number; and train number to the player of an Extra. Both are replaced, never changed.
        self.timetable: dict[int, int] = {}
        self.due: dict[int, int] = {}
        self.make_up: MakeUp | None = None
        self.steps: tuple[str, ...] = ()
        self.collisions_today = self.collisions_total = 0
        self.result: Result | None = None
        self.listener: Listener | None = None

    def __getstate__(self) -> tuple[None, dict[str, Any]]:
        """A pickle, like a copy, leaves the listener behind."""
        slots = {*Game.__slots__, *self.__slots__}
        return None, {name: None if name == "listener" else getattr(self, name) for name in sorted(slots)}

    def copy(self) -> Self:
        """A twin that nobody is listening to."""
        return self.copy_as(type(self))

    def copy_as(self, kind: type[AnyGame]) -> AnyGame:
        twin = self.share_as(kind)
        twin.turn = self.turn.copy()
        twin.revenue = self.revenue[:]
        twin.hands = self.hands[:]
        twin.departments = self.departments[:]
        twin.yard = self.yard.copy()
        twin.classification = self.classification.copy()
        twin.districts = [district.copy() for district in self.districts]
        twin.trains = {id: train.copy() for id, train in self.trains.items()}
        return twin

    def share_as(self, kind: type[AnyGame]) -> AnyGame:
        """A twin with the very same parts, which costs the same however full the board is. Play on neither."""
        twin = object.__new__(kind)
        twin.seed = self.seed
        twin.settings = self.settings
        twin.rules = self.rules
        twin.seating = self.seating
        twin.superintendent = self.superintendent
        twin.day = self.day
        twin.stage = self.stage
        twin.phase = self.phase
        twin.asking = self.asking
        twin.seat = self.seat
        twin.turns_taken = self.turns_taken
        twin.turn = self.turn
        twin.revenue = self.revenue
        twin.hands = self.hands
        twin.deck = self.deck
        twin.departments = self.departments
        twin.salvage = self.salvage
        twin.shuffles = self.shuffles
        twin.yard = self.yard
        twin.classification = self.classification
        twin.mainline = self.mainline
        twin.districts = self.districts
        twin.trains = self.trains
        twin.timetable = self.timetable
        twin.due = self.due
        twin.make_up = self.make_up
        twin.steps = self.steps
        twin.collisions_today = self.collisions_today
        twin.collisions_total = self.collisions_total
        twin.result = self.result
        twin.listener = None
        return twin

    @property
    def players(self) -> int:
        return len(self.seating)

    @property
    def player(self) -> int:
        return self.seating[self.seat]

    @property
    def actor(self) -> int | None:
        return None if self.result else self.seating[self.seat]

    @property
    def hand(self) -> Pile:
        return self.hands[self.seating[self.seat]]

    @property
    def district(self) -> District:
        return self.districts[self.seat]

    @property
    def now(self) -> int:
        """The Stage, counted from the start of the game."""
        return (self.day - 1) * self.rules.stages + self.stage

    @property
    def free_trays(self) -> int:
        return len(self.seating) + self.rules.spare_crew_trays - len(self.trains)

    def seat_of(self, player: int) -> int:
        return self.seating.index(player)

    def left_of_superintendent(self, places: int) -> int:
        return (self.seating.index(self.superintendent) + places) % len(self.seating)

    def ask(self, question: str, seat: int) -> None:
        self.asking = question
        self.seat = seat

    def end_turn(self) -> None:
        self.asking = ""
        self.turns_taken += 1

    def trains_in(self, seat: int) -> list[Train]:
        """The trains standing on a district's squares."""
        found = []
        for train in self.trains.values():
            if train.seat == seat and train.at is not None:
                found.append(train)
        return found

    def squares_in_use(self, seat: int) -> set[Square]:
        """The squares of a district on which cars or a train stand."""
        found = set(self.districts[seat].cars)
        for train in self.trains.values():
            if train.seat == seat and train.at is not None:
                found.add(train.at)
        return found

    def train_at(self, seat: int, at: Square) -> Train | None:
        """The first train to have come to a square, if any stands there."""
        for train in self.trains.values():
            if train.at == at and train.seat == seat:
                return train
        return None

    def trains_at(self, seat: int, at: Square) -> list[Train]:
        return [train for train in self.trains.values() if train.at == at and train.seat == seat]

    def trains_on(self, mainline: int) -> list[Train]:
        return [train for train in self.trains.values() if train.mainline == mainline]

    def free_tracks(self, seat: int) -> int:
        free = self.districts[seat].layout.office.tracks
        for train in self.trains.values():
            if train.seat == seat and train.at == OFFICE:
                free -= 1
        return free

    def new_train(self, id: str, direction: str, row: Row = (ENGINE,)) -> Train:
        """A train that runs by this game's rules. It is nowhere until it is `put`."""
        train = Train(id, direction, row, rules=self.rules)
        train.keeps_caboose = bool(self.settings.value("cabooseStaysOn"))
        return train

    def lift(self, train: Train) -> None:
        """Take a train off the Division, from wherever it is."""
        del self.trains[train.id]
        if train.at is not None:
            district = self.districts[train.seat]
            if train.at in district.cars_west and not self.train_at(train.seat, train.at):
                district.stand(train.at, district.cars[train.at])

    def put(
        self, train: Train, *, seat: int = NOWHERE, at: Square | None = None, mainline: int = NOWHERE, left: int = 0
    ) -> None:
        if train.id in self.trains:
            self.lift(train)
        train.seat, train.at, train.mainline, train.left, train.yard = seat, at, mainline, left, NOWHERE
        train.flagged = train.just_arrived = False
        self.trains[train.id] = train

    def earn(self, player: int, amount: int, source: str) -> None:
        self.revenue[player] += amount
        if amount:
            self.tell("revenue", player=player, amount=amount, source=source)

    def tell(self, kind: str, /, *, secret: dict[str, Any] | None = None, **details: Any) -> None:
        if self.listener:
            self.listener(self, Event(kind, self.day, self.stage, details, secret))
