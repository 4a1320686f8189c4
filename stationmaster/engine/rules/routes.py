"""Ways over a district's track, and what bars them."""

from collections.abc import Callable, Hashable, Iterator
from typing import TypeVar

from ..layout import DIRECTIONS, OFFICE, Layout, Square
from ..refusals import Reason, Refusal
from ..state import Game

Route = tuple[Square, ...]
Progress = TypeVar("Progress", bound=Hashable)

NO_ROUTE = Reason(
    "NO_ROUTE",
    "switching",
    "No joined track leads there in one direction. A Move heads only east or only west; reversing takes a second Move.",
)
TRAIN_IN_THE_WAY = Reason("ROUTE_BLOCKED", "switching", "{train} is in the way at {blocker}. Move it, or go around.")
OFFICE_FULL = Reason(
    "ROUTE_BLOCKED", "switching", "Every A/D track at the Office is taken. Move a train off it, or go around."
)
MEN_AT_WORK = Reason(
    "MEN_AT_WORK",
    "switching",
    "A load is on the MEN AT WORK sign at {blocker}. Finish or unjam it before a train enters.",
)
STOP_ON_TURNOUT = Reason(
    "CANNOT_STOP_HERE", "switching", "A train can't stop on a turnout. Stop before it or beyond it."
)
STOP_ON_CROSSING = Reason(
    "CANNOT_STOP_HERE",
    "opponents",
    "A train can't stop on a Railroad Crossing. Stop clear of it, or build an Overpass.",
)


def direction_of(layout: Layout, start: Square, route: Route) -> str | None:
    """The way that a route heads, or None if it doesn't follow joined track."""
    for direction in DIRECTIONS if route else ():
        here, ways = start, layout.ways[direction]
        for at in route:
            if at not in ways[here]:
                break
            here = at
        else:
            return direction
    return None


def check_enter(game: Game, seat: int, at: Square) -> Refusal | None:
    if at == OFFICE:
        return None if game.free_tracks(seat) > 0 else OFFICE_FULL(blocker=at)
    if train := game.train_at(seat, at):
        return TRAIN_IN_THE_WAY(train=train.id, blocker=at)
    boxes = game.districts[seat].boxes.get(at)
    return MEN_AT_WORK(blocker=at) if boxes and boxes.men_at_work else None


def barred(game: Game, seat: int) -> list[Square]:
    """The squares that `check_enter` refuses."""
    found = []
    for train in game.trains.values():
        if train.seat == seat and train.at is not None and (train.at != OFFICE or game.free_tracks(seat) <= 0):
            found.append(train.at)
    for at, boxes in game.districts[seat].boxes.items():
        if any(boxes.sign):
            found.append(at)
    return found


def check_open(game: Game, route: Route) -> Refusal | None:
    """The first thing that bars a route in the acting player's district."""
    for at in filter(barred(game, game.seat).__contains__, route):
        return check_enter(game, game.seat, at)
    return None


def check_stop(layout: Layout, at: Square) -> Refusal | None:
    laid = layout.cards[at]
    if laid.shape == "turnout":
        return STOP_ON_TURNOUT(blocker=at)
    if "railroadCrossing" in laid.enhancements and "overpass" not in laid.enhancements:
        return STOP_ON_CROSSING(blocker=at)
    return None


def search(
    layout: Layout,
    start: Square,
    direction: str,
    begin: Progress,
    enter: Callable[[Progress, Square], Progress | None],
) -> Iterator[tuple[Square, Route, Progress]]:
    """One route for each square and each way of having come to it: the shortest, and then the first in order.

    `enter` gives the progress after entering a square, or None to go no farther. Routes with equal progress are
    merged as they meet, so passing sidings don't multiply the work.
    """
    ways, seen = layout.ways[direction], set()
    frontier: list[tuple[Square, Route, Progress]] = [(start, (), begin)]
    for here, route, progress in frontier:
        for at in ways[here]:
            after = enter(progress, at)
            if after is not None and (at, after) not in seen:
                seen.add((at, after))
                frontier.append((at, (*route, at), after))
                yield frontier[-1]


def open_routes(layout: Layout, start: Square, direction: str, passable: Callable[[Square], bool]) -> list[Route]:
    """One route to each square that can be reached over passable ones."""
    return [route for _, route, _ in search(layout, start, direction, 0, lambda _, at: 0 if passable(at) else None)]
