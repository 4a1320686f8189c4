"""The lessons, read from the files in `course/`."""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from stationmaster.engine.cards import numbers
from stationmaster.engine.cards.facilities import OFFICES, SIGN_BOXES
from stationmaster.engine.events import Event
from stationmaster.engine.game_types import preset
from stationmaster.engine.layout import Square
from stationmaster.engine.moves import Move, read_move
from stationmaster.engine.reading import Json
from stationmaster.engine.saves import Save
from stationmaster.engine.settings import read_settings
from stationmaster.engine.state import Game

SHORT_LINE_DAY = preset("shortLine", "solitaire", 1, 1)
_NUMBERS = vars(numbers) | {"LOAD_ACTS": len(SIGN_BOXES) + 1, "DEPOT": OFFICES["depot"], "DAY": SHORT_LINE_DAY}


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
    """`look` holds CSS selectors for what the words are about."""

    say: SafeString
    move: Move
    look: tuple[str, ...] = ()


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


def _worded(text: str) -> SafeString:
    return mark_safe(text.format_map(_NUMBERS))


def _goal(given: Json) -> Happened | Spotted:
    text = _worded(given["text"])
    return Happened(text, given["event"]) if "event" in given else Spotted(text, given["car"], tuple(given["at"]))


def _read(path: Path, number: int) -> Lesson:
    given = tomllib.loads(path.read_text(encoding="utf-8"))
    settings = read_settings(SHORT_LINE_DAY.to_json() | {"minCombinedRevenue": 0} | given.get("settings", {}), 1)
    position = {"hands": [[]], "mainline": [{"card": "plains"}] * 2} | given["position"]
    return Lesson(
        path.stem.partition("-")[2],
        number,
        given["title"],
        given["summary"],
        given["face"],
        given["rule"],
        _worded(given["moral"]),
        Save(given.get("seed", "lesson"), ("You",), settings, (), position),
        tuple(map(_goal, given["goals"])),
        tuple(Step(_worded(s["say"]), read_move(s["move"]), tuple(s.get("look", ()))) for s in given["steps"]),
    )


@cache
def course() -> dict[str, Lesson]:
    """By slug, in order."""
    paths = sorted(Path(__file__).with_name("course").glob("*.toml"))
    return {lesson.slug: lesson for lesson in (_read(path, number) for number, path in enumerate(paths, 1))}
