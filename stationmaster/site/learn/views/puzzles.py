"""The list of puzzles, their tables, their coach and their solutions."""

import json
from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from replays.models import Origin
from replays.viewer import game_cache
from replays.viewer.viewing import Viewing
from stationmaster.drawing import district, squares, trains
from stationmaster.drawing.markup import Markup
from stationmaster.engine.vehicles import VEHICLES
from stationmaster.server import limits

from ..coach import square_selector
from ..puzzles import collection
from . import practice


@cache
def _picture(number: int) -> Markup:
    return district.picture(squares.scenes(collection()[number].save.start(), 0).values())


@never_cache
def index(request: HttpRequest) -> HttpResponse:
    best, begun = practice.achievements(request), practice.begun(request)
    rows = [
        {"puzzle": puzzle, "picture": _picture(number), "best": best.get(puzzle.key), "begun": puzzle.key in begun}
        for number, puzzle in collection().items()
    ]
    matched = sum(best.get(puzzle.key) == puzzle.par for puzzle in collection().values())
    return render(request, "learn/puzzles.html", {"rows": rows, "matched": matched})


@require_POST
@limits.limited("new tables")
def start(request: HttpRequest, number: int) -> HttpResponse:
    return practice.start(request, practice.find(collection(), number))


@never_cache
def table(request: HttpRequest, number: int, key: str) -> HttpResponse:
    return practice.table_page(request, key, practice.find(collection(), number).title, "puzzles")


@never_cache
def coach(request: HttpRequest, number: int, key: str) -> HttpResponse:
    puzzle = practice.find(collection(), number)
    _, verdict = practice.progress(request, puzzle, key)
    context = {
        "puzzle": puzzle,
        "verdict": verdict,
        "car": (trains.strip((VEHICLES[puzzle.goal.car],), labelled=False)),
        "point": json.dumps({"look": [square_selector(puzzle.goal.at)]}),
        "next": collection().get(number + 1),
    }
    return render(request, "learn/_puzzle_coach.html", context)


def solution(request: HttpRequest, key: str) -> Viewing:
    """Find a puzzle's solution for the replay viewer."""
    puzzle = practice.find({str(number): puzzle for number, puzzle in collection().items()}, key)
    return Viewing(
        game_cache.get(puzzle.key, lambda: puzzle.save),
        f"{puzzle.title}, solved in {puzzle.par} Moves",
        reverse("puzzle-solution", args=[key]),
        notes={0: f"{puzzle.goal.text}. Press Play to watch a shortest way."},
        origin=Origin.BOTS.value,
        ending=f"Solved in {puzzle.par} Moves.",
    )
