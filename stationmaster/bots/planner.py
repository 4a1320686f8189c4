"""The switching planner: the fewest Moves that leave one car standing on one square.

It is an A* search over the engine's own moves. The estimate is the Moves that the job would take on empty track.
"""

from collections.abc import Iterator
from functools import cache
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import NamedTuple

from ..engine.layout import DIRECTIONS, OFFICE, OPPOSITE, Layout, Square
from ..engine.moves import Move
from ..engine.play import RULES
from ..engine.rules import routes, switching
from ..engine.rules.local_operations import CHOICES
from ..engine.state import Game
from ..engine.vehicles import EMPTY, ENGINE, Row, Vehicle, replaced
from ..engine.view import SeatView
from .trying import leaves_engine_at_an_end, made, position_key

# The search gives up when the moves that it has tried add up to this many squares entered or cars handled.
MOST_WORK = 120_000
_MOVE_TYPES = ("switch.dropCars", "switch.move", "switch.sortConsist")


class CarAt(NamedTuple):
    """The car at index `place` in a train's row, or with no train among the cars standing on `at`."""

    at: Square
    train: str
    place: int


class TooTangled(Exception):
    """The search reached its bound before it found a way, or showed that there is none."""


class _Distances:
    """Moves over a layout with nothing standing on it. Every Move can be made backwards, so these run both ways."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.ahead = cache(self._ahead)
        self.to = cache(self._to)

    def _ahead(self, at: Square, heading: str) -> frozenset[Square]:
        """This square, and those where a Move from it can stop."""
        ends = (route[-1] for route in routes.open_routes(self.layout, at, heading, lambda _: True))
        return frozenset([at, *(end for end in ends if routes.check_stop(self.layout, end) is None)])

    def _to(self, goals: frozenset[Square]) -> dict[Square, int]:
        found = dict.fromkeys(goals, 0)
        frontier = list(goals)
        for here in frontier:
            for heading in DIRECTIONS:
                for at in self.ahead(here, heading).difference(found):
                    found[at] = found[here] + 1
                    frontier.append(at)
        return found

    def fetch(self, engine: Square, car: Square, goal: Square) -> float:
        home = self.to(frozenset([goal]))
        return min(
            self.to(self.ahead(car, OPPOSITE[heading])).get(engine, inf)
            + 1
            + min(home.get(at, inf) for at in self.ahead(car, heading))
            for heading in DIRECTIONS
        )


def _tagged(car: Vehicle) -> Vehicle:
    """A car that the rules treat like this one, and that equals no other."""
    twin = Vehicle("tagged")
    twin.kind, twin.loaded, twin.freight, twin.mark = car.kind, car.loaded, car.freight, car.mark
    twin.unmarked = car.unmarked
    return twin


def _tag(game: Game, car: CarAt) -> Vehicle | None:
    """Tag the car, and make all others alike wherever the rules for these trains can't tell them apart."""
    district, trains = game.district, game.trains_in(game.seat)
    holder = next((train for train in trains if train.id == car.train), None)
    row = holder.row if holder else () if car.train else district.cars.get(car.at, ())
    if not 0 <= car.place < len(row) or row[car.place] is ENGINE:
        return None
    fussy = any(train.card.empties_only or train.card.one_freight for train in trains)

    def alike(cars: Row) -> Row:
        return (
            cars
            if fussy
            else tuple(v if v is ENGINE else EMPTY["coach" if v.kind == "coach" else "tank"] for v in cars)
        )

    tag = _tagged(row[car.place])
    for train in trains:
        train.row = alike(train.row)
    district.cars = {at: alike(cars) for at, cars in district.cars.items()}
    if holder:
        holder.row = replaced(holder.row, car.place, tag)
    else:
        district.cars[car.at] = replaced(district.cars[car.at], car.place, tag)
    return tag


def _could_leave(game: Game, id: str, car: Vehicle, to: Square) -> bool:
    """Whether this train could set the car out there, if nothing else stood in the way."""
    twin = game.copy()
    twin.district.stand(to, ())
    twin.turn.freight_worked = {}
    twin.trains[id].row = (ENGINE, car)
    return not (switching.check_switchable(twin, id) or switching.check_leave(twin, twin.trains[id], "east", 1, to))


def _tries(game: Game, whole_cuts: bool) -> Iterator[Move]:
    for move_type in _MOVE_TYPES:
        for move in RULES[move_type].candidates(game):
            if not whole_cuts or (
                leaves_engine_at_an_end(game, move)
                and (not move.cars or move.cars == game.trains[move.train].spare(move.end))
            ):
                yield move


def shortest_way(view: SeatView, car: CarAt, to: Square) -> list[Move] | None:
    """The switch moves, or None if no way fits in this turn. Raises `TooTangled` if it can't tell."""
    game = view if view.asking == "switch" and not view.result else made(view, CHOICES["switch"])
    return way_to(game, car, to, MOST_WORK) if game else None


def way_to(start: Game, car: CarAt, to: Square, most_work: int, *, and_back: bool = False) -> list[Move] | None:
    """In a Switch turn that is under way.

    With `and_back`, every train must end at the Office, and its cars come off all together, as a bot would want.
    """
    game = start.copy()
    if to not in game.district.layout.cards:
        return None
    tag = _tag(game, car)
    if tag is None:
        return None
    if tag in game.district.cars.get(to, ()):
        return []
    layout = game.district.layout
    if routes.check_stop(layout, to) or not any(_could_leave(game, t.id, tag, to) for t in game.trains_in(game.seat)):
        return None
    return _search(game, tag, to, most_work, and_back)


def _search(start: Game, tag: Vehicle, to: Square, most_work: int, and_back: bool) -> list[Move] | None:
    distances = _Distances(start.district.layout)
    home, fetch = distances.to(frozenset([to])), cache(distances.fetch)

    def still_needed(game: Game) -> float:
        engines: list[Square] = []
        for train in game.trains_in(game.seat):
            assert train.at is not None
            if tag in train.row:
                return home.get(train.at, inf)
            if not train.card.no_switching:
                engines.append(train.at)
        at = next(at for at, cars in game.district.cars.items() if tag in cars)
        return 0 if at == to else min((fetch(engine, at, to) for engine in engines), default=inf)

    order, work, allowed = count(), 0, start.turn.moves_left
    queue: list[tuple[float, float, int, int, Game, tuple[Move, ...]]] = [(0, 0, 0, next(order), start, ())]
    most_left = {position_key(start): allowed}
    while queue:
        *_, game, way = heappop(queue)
        away = and_back and any(train.at != OFFICE for train in game.trains_in(game.seat))
        if tag in game.district.cars.get(to, ()) and not away:
            return list(way)
        for move in _tries(game, and_back):
            work += 4 + len(move.route)
            if work > most_work:
                raise TooTangled
            if (
                move.route
                and tag in game.trains[move.train].row
                and home.get(move.route[-1], inf) >= game.turn.moves_left
            ):
                continue
            twin = made(game, move)
            if twin is None:
                continue
            left, needed = twin.turn.moves_left, still_needed(twin)
            if and_back and tag not in twin.district.cars.get(to, ()):
                needed += home.get(OFFICE, inf)
            if needed <= left and most_left.get(key := position_key(twin), -1) < left:
                most_left[key] = left
                heappush(queue, (allowed - left + needed, needed, len(way), next(order), twin, (*way, move)))
    return None
