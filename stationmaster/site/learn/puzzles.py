"""The switching puzzles, read from `puzzles.json`, which `manage.py make_puzzles` writes."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from stationmaster.engine import words
from stationmaster.engine.cards import NAMES
from stationmaster.engine.events import Event
from stationmaster.engine.reading import Json
from stationmaster.engine.saves import Save
from stationmaster.engine.state import Game
from stationmaster.engine.vehicles import VEHICLES

from .lessons import SHORT_LINE_DAY, Spotted

FILE = Path(__file__).with_name("puzzles.json")
# By the Moves in the shortest solution.
GRADES = {2: "Student", 3: "Switchman", 4: "Conductor", 5: "Yardmaster", 6: "Trainmaster"}


class Puzzle(NamedTuple):
    """The moves of its `save` are a shortest solution, which takes `par` Moves."""

    number: int
    save: Save
    goal: Spotted
    par: int

    @property
    def key(self) -> str:
        return f"puzzle:{self.number}"

    @property
    def title(self) -> str:
        return f"Puzzle {self.number}"

    @property
    def grade(self) -> str:
        return GRADES[self.par]


class Standing(NamedTuple):
    used: int
    solved: bool
    turn_over: bool


def save_of(position: Json, moves: Sequence[Json] = ()) -> Save:
    return Save("puzzle", ("Planner",), SHORT_LINE_DAY._replace(min_combined_revenue=0), moves, position)


def read_puzzle(number: int, given: Json) -> Puzzle:
    save, car, at = save_of(given["position"], given["solution"]), VEHICLES[given["car"]], tuple(given["at"])
    industry = NAMES[save.start().district.layout.cards[at].card]
    goal = Spotted(f"Leave the {words.car(car)} at the {industry}", car, at)
    return Puzzle(number, save, goal, given["par"])


@cache
def collection() -> dict[int, Puzzle]:
    """By number, easiest first."""
    entries = json.loads(FILE.read_text(encoding="utf-8"))
    return {number: read_puzzle(number, given) for number, given in enumerate(entries, 1)}


def standing(puzzle: Puzzle, game: Game, events: Sequence[Event]) -> Standing:
    """A puzzle is one turn. Its districts have no sharp curve or Small Yard, so each run is one Move."""
    turn_over = game.now > 1 or game.phase != "localOps"
    used = sum(event.kind in ("moved", "coupled") for event in events)
    return Standing(used, not turn_over and puzzle.goal.met(game, events), turn_over)
