"""The switching puzzles, read from `puzzles.json`, which `manage.py make_puzzles` writes."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from stationmaster.engine import words
from stationmaster.engine.events import Event
from stationmaster.engine.play import after, legal_moves
from stationmaster.engine.reading import Json
from stationmaster.engine.saves import Save
from stationmaster.engine.state import Game
from stationmaster.engine.vehicles import VEHICLES

from .lessons import SHORT_LINE_DAY, Spotted, Verdict

FILE = Path(__file__).with_name("puzzles.json")
# By the Moves in the shortest solution.
GRADES = {2: "Student", 3: "Switchman", 4: "Conductor", 5: "Yardmaster", 6: "Trainmaster"}


class Puzzle(NamedTuple):
    """A board with a car to spot. The moves of its `save` are a shortest solution, of `par` Moves."""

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

    def judge(self, game: Game, events: Sequence[Event]) -> Verdict:
        """How the one turn stands. Puzzles have no sharp curve or Small Yard, so each run is one Move."""
        moves = 0
        for kind, _, stage, details, _ in events:
            moves += kind in ("moved", "coupled")
            if (kind, stage) == ("setOut", 1) and details["at"] == self.goal.at and self.goal.car in details["cars"]:
                return Verdict(True, moves=moves)
        return Verdict(False, self._failure(game), moves)

    def _failure(self, game: Game) -> str:
        if game.now > 1 or game.phase != "localOps":
            return "A puzzle is one Switch turn, and that turn is over."
        if game.asking not in ("option", "switch"):
            return f"A puzzle is one Switch turn, and this is {words.a(words.OPTIONS[game.asking])} turn."
        if game.asking == "switch" and not game.turn.moves_left and not self._can_set_out(game):
            return "There are no Moves left."
        return ""

    def _can_set_out(self, game: Game) -> bool:
        """Whether set-outs alone, which cost no Move, would reach the goal."""
        outcomes = (after(game, move) for move in legal_moves(game) if move.type == "switch.dropCars")
        return any(self.goal.met(outcome, ()) for outcome in outcomes)


def save_of(position: Json, moves: Sequence[Json] = ()) -> Save:
    return Save("puzzle", ("Planner",), SHORT_LINE_DAY._replace(min_combined_revenue=0), moves, position)


def read_puzzle(number: int, given: Json) -> Puzzle:
    save, car, at = save_of(given["position"], given["solution"]), VEHICLES[given["car"]], tuple(given["at"])
    industry = save.rules.names[save.start().district.layout.cards[at].card]
    goal = Spotted(f"Leave the {words.car(car)} at the {industry}", car, at)
    return Puzzle(number, save, goal, given["par"])


@cache
def collection() -> dict[int, Puzzle]:
    """By number, easiest first."""
    entries = json.loads(FILE.read_text(encoding="utf-8"))
    return {number: read_puzzle(number, given) for number, given in enumerate(entries, 1)}
