"""The lessons, read from the files in `course/`."""

import tomllib
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from stationmaster.engine.cards.facilities import SIGN_BOXES
from stationmaster.engine.district import NO_BOXES
from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.events import Event
from stationmaster.engine.explain.history import COLLISIONS
from stationmaster.engine.game_types import preset
from stationmaster.engine.layout import Square
from stationmaster.engine.moves import Move, read_move
from stationmaster.engine.reading import Json
from stationmaster.engine.saves import Save
from stationmaster.engine.settings import Settings, read_settings
from stationmaster.engine.state import Game

# Every step and solution was written for this edition.
SHORT_LINE_DAY = preset("shortLine", "solitaire", 1, 1, EDITION_1)

# The parts of a board that a step's words can be about.
ASPECTS: dict[str, Callable[[Game], object]] = {
    "time": lambda game: game.now,
    "turn": lambda game: game.turn.laid,
    "track": lambda game: (game.district.layout.cards, game.mainline),
    "timetable": lambda game: (game.timetable, game.due),
    "trains": lambda game: {t.id: (t.row, t.at, t.mainline, t.left, t.flagged) for t in game.trains.values()},
    "cars": lambda game: {at: cars for at, cars in game.district.cars.items() if cars},
    "boxes": lambda game: {at: boxes for at, boxes in game.district.boxes.items() if boxes != NO_BOXES},
    "revenue": lambda game: game.revenue,
}


class Verdict(NamedTuple):
    """How a try at a lesson or puzzle stands. `failure` says why it can no longer pass. A puzzle counts `moves`."""

    passed: bool
    failure: str = ""
    moves: int = 0


class Happened(NamedTuple):
    """A goal met by an event. `match` lists the values allowed for its `kind` and for any of its details."""

    text: str
    match: dict[str, list[object]]

    def met(self, game: Game, events: Sequence[Event]) -> bool:
        told = (event.details | {"kind": event.kind} for event in events)
        return any(all(details.get(key) in allowed for key, allowed in self.match.items()) for details in told)


class Spotted(NamedTuple):
    """A goal met while a car stands on a square."""

    text: str
    car: str
    at: Square

    def met(self, game: Game, events: Sequence[Event]) -> bool:
        return self.car in game.districts[0].cars.get(self.at, ())


class Step(NamedTuple):
    """A move and its words. `look` holds CSS selectors to highlight, and `about` the `ASPECTS` that they rest on."""

    say: SafeString
    move: Move
    look: tuple[str, ...] = ()
    about: tuple[str, ...] = ()


class Lesson(NamedTuple):
    slug: str
    number: int
    title: str
    summary: str
    face: str
    rule: str
    moral: SafeString
    save: Save
    goals: tuple[Happened | Spotted, ...]
    steps: tuple[Step, ...]

    @property
    def key(self) -> str:
        return f"lesson:{self.slug}"

    def judge(self, game: Game, events: Sequence[Event]) -> Verdict:
        if any(event.kind in COLLISIONS for event in events):
            return Verdict(False, "There has been a collision, so this try can't pass.")
        if all(goal.met(game, events) for goal in self.goals):
            return Verdict(True)
        return Verdict(False, "The Day is over, and not every goal was met." if game.result else "")


def _worded(text: str, settings: Settings) -> SafeString:
    return mark_safe(text.format(rules=settings.rules, settings=settings.to_json(), load_acts=len(SIGN_BOXES) + 1))


def _goal(given: Json) -> Happened | Spotted:
    text = given["text"]
    return Happened(text, given["event"]) if "event" in given else Spotted(text, given["car"], tuple(given["at"]))


def _step(given: Json, settings: Settings) -> Step:
    look, about = given.get("look", ()), given.get("about", ASPECTS)
    return Step(_worded(given["say"], settings), read_move(given["move"], settings.rules), tuple(look), tuple(about))


def _read(path: Path, number: int) -> Lesson:
    given = tomllib.loads(path.read_text(encoding="utf-8"))
    settings = read_settings(
        SHORT_LINE_DAY.to_json() | {"minCombinedRevenue": 0} | given.get("settings", {}), 1, EDITION_1
    )
    position = {"hands": [[]], "mainline": [{"card": "plains"}] * 2} | given["position"]
    return Lesson(
        path.stem.partition("-")[2],
        number,
        given["title"],
        given["summary"],
        given["face"],
        given["rule"],
        _worded(given["moral"], settings),
        Save(given.get("seed", "lesson"), ("You",), settings, (), position),
        tuple(map(_goal, given["goals"])),
        tuple(_step(step, settings) for step in given["steps"]),
    )


@cache
def course() -> dict[str, Lesson]:
    """By slug, in order."""
    paths = sorted(Path(__file__).with_name("course").glob("*.toml"))
    return {lesson.slug: lesson for lesson in (_read(path, number) for number, path in enumerate(paths, 1))}
