"""Advice for a person, from their own view: what `strong` would do, or the shortest way to move a car."""

from collections.abc import Sequence
from typing import Any

from ..engine.layout import Square
from ..engine.reading import Json
from ..engine.rules.local_operations import CHOICES
from ..engine.state import Game
from ..engine.vehicles import ENGINE, Vehicle
from ..engine.view import SeatView
from . import decide
from .planner import CarAt, TooTangled, has_a_way, shortest_way


def cars_in_district(game: Game) -> dict[CarAt, Vehicle]:
    rows = [(train.at, train.id, train.row) for train in game.trains_in(game.seat) if train.at]
    rows += [(at, "", cars) for at, cars in sorted(game.district.cars.items())]
    return {CarAt(at, id, place): car for at, id, row in rows for place, car in enumerate(row) if car is not ENGINE}


def work_out(view: SeatView, seed: str, trip: Sequence[Any] | None) -> Json:
    """A title, and steps that are each a move and its reason. A trip is a car's square, train and place, and a goal."""
    if trip is None:
        return {
            "title": "The strong bot would…",
            "steps": [[move.to_json(view.rules), why] for move, why in decide("strong", view, seed)],
        }
    x, y, train, place, to_x, to_y = trip
    car, to = CarAt((x, y), train, place), (to_x, to_y)
    try:
        way = shortest_way(view, car, to)
    except TooTangled:
        return {"title": "The planner gave up: this yard has too many ways to try.", "steps": []}
    if not way:
        return {"title": _no_way(view, car, to) if way is None else "That car is already there.", "steps": []}
    opening = [CHOICES["switch"]] if view.asking == "option" else []
    return {"title": "The shortest way", "steps": [[move.to_json(view.rules), ""] for move in (*opening, *way)]}


def _no_way(view: SeatView, car: CarAt, to: Square) -> str:
    try:
        if has_a_way(view, car, to):
            return "There is no way to do that this turn, but there is one that takes longer."
    except TooTangled:
        return "There is no way to do that this turn. The planner can't tell whether more turns would help."
    return "With this track and these trains, there is no way to leave that car there and get the train back."
