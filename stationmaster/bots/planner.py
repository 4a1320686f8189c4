"""The switching planner: the fewest Moves that leave one car spotted on one square, and the train free.

It is an A* search over the engine's own moves. The estimate is the Moves that the job would take on empty track.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import NamedTuple

from ..engine.explain import ways
from ..engine.layout import DIRECTIONS, OFFICE, OPPOSITE, Layout, Square
from ..engine.moves import Move
from ..engine.rules import routes, switching
from ..engine.rules.local_operations import CHOICES
from ..engine.state import Game
from ..engine.vehicles import CABOOSE, EMPTY, ENGINE, Row, Vehicle, replaced
from ..engine.view import SeatView
from .search.trying import after_if_legal, leaves_engine_at_an_end, position_key

# The search gives up when the moves that it has tried add up to this many squares entered or cars handled.
MOST_WORK = 120_000
# Of a train that is to be free, this many moves are tried on its way back to the Office.
_MOST_TRIES_HOME = 2000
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

    def __init__(self, layout: Layout, barred: Square | None = None) -> None:
        self.layout, self.barred = layout, barred
        self.ahead = cache(self._ahead)
        self.to = cache(self._to)

    def _ahead(self, at: Square, heading: str) -> frozenset[Square]:
        """This square, and those where a Move from it can stop."""
        ends = (route[-1] for route in routes.open_routes(self.layout, at, heading, lambda to: to != self.barred))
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

    def fetch(self, engine: Square, car: Square, goal: Square, heading: str) -> float:
        """The Moves that it takes to couple the car while heading this way, and take it to the goal."""
        home = self.to(frozenset([goal]))
        return (
            self.to(self.ahead(car, OPPOSITE[heading])).get(engine, inf)
            + 1
            + min(home.get(at, inf) for at in self.ahead(car, heading))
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
    # A caboose that stays on is as much a part of its train as the engine.
    fixed = (ENGINE, CABOOSE) if game.settings.value("cabooseStaysOn") else (ENGINE,)
    if not 0 <= car.place < len(row) or row[car.place] is ENGINE:
        return None
    if holder and (holder.kept("west") > car.place or car.place >= len(row) - holder.kept("east")):
        return None
    fussy = any(train.card.empties_only or train.card.one_freight for train in trains)

    def alike(cars: Row) -> Row:
        return (
            cars if fussy else tuple(v if v in fixed else EMPTY["coach" if v.kind == "coach" else "tank"] for v in cars)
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
        for move in game.rules.move_types[move_type].candidates(game):
            if not whole_cuts or (
                leaves_engine_at_an_end(game, move)
                and (not move.cars or move.cars == game.trains[move.train].spare(move.end))
            ):
                yield move


class _SetOut:
    """The goal of having the tagged car stand on a square. With `and_back`, every train is then at the Office."""

    def __init__(self, start: Game, tag: Vehicle, to: Square, and_back: bool = False) -> None:
        self.tag, self.to, self.and_back = tag, to, and_back
        distances = _Distances(start.district.layout)
        self.home, self.fetch = distances.to(frozenset([to])), cache(distances.fetch)
        # Moves beyond those that bring the car, by the side of the engine that it is coupled on.
        self.more: dict[str, float] = dict.fromkeys(DIRECTIONS, self.home.get(OFFICE, inf) if and_back else 0)

    def there(self, game: Game) -> bool:
        return self.tag in game.district.cars.get(self.to, ())

    def met(self, game: Game) -> bool:
        return self.there(game) and not (self.and_back and any(t.at != OFFICE for t in game.trains_in(game.seat)))

    def needed(self, game: Game) -> float:
        """A lower bound on the Moves that are still needed."""
        engines: list[Square] = []
        for train in game.trains_in(game.seat):
            assert train.at is not None
            if self.tag in train.row:
                side = "east" if train.row.index(self.tag) > train.row.index(ENGINE) else "west"
                return self.home.get(train.at, inf) + self.more[side]
            if not train.card.no_switching:
                engines.append(train.at)
        at = next(at for at, cars in game.district.cars.items() if self.tag in cars)
        if at == self.to:
            return 0
        trips = (self.fetch(engine, at, self.to, side) + self.more[side] for engine in engines for side in DIRECTIONS)
        return min(trips, default=inf)

    def untidiness(self, game: Game) -> int:
        """A tie-break: of ways that are equally short, the one with the least of this is taken."""
        return 0


class _Spotted(_SetOut):
    """The goal of having it stand with no train on its card, and shut no train off from the Office."""

    def __init__(self, start: Game, tag: Vehicle, to: Square) -> None:
        super().__init__(start, tag, to)
        layout, trains = start.district.layout, start.trains_in(start.seat)
        around = _Distances(layout, to)
        self.joined = around.to(frozenset([OFFICE]))
        self.stuck = {train.id: train.at for train in trains if not _gets_home(start, train.id, None)}
        # Getting to a car's other side takes two Moves without it, or one to sort, unless another engine helps.
        helped = sum(not train.card.no_switching for train in trains) > 1
        turning = 0 if helped else 1 if "smallYard" in layout.enhanced else 2
        open_sides = [side for side in DIRECTIONS if self.joined.keys() & around.ahead(to, OPPOSITE[side])]
        self.more = {side: 1 if side in open_sides else 1 + turning if open_sides else inf for side in DIRECTIONS}

    def met(self, game: Game) -> bool:
        if not self.there(game) or game.train_at(game.seat, self.to):
            return False
        # A train that had no way back, and has been left alone, is not the plan's doing.
        away = [train for train in game.trains_in(game.seat) if train.at not in (OFFICE, self.stuck.get(train.id))]
        return all(train.at in self.joined and _gets_home(game, train.id, self.tag) for train in away)

    def needed(self, game: Game) -> float:
        if self.there(game) and game.train_at(game.seat, self.to):
            return min(
                self.more[side]
                for side, cut in zip(DIRECTIONS, game.district.sides(self.to), strict=True)
                if self.tag in cut
            )
        return super().needed(game)

    def untidiness(self, game: Game) -> int:
        fouling = sum(at[1] == 0 and at not in (OFFICE, self.to) for at in game.district.cars)
        return fouling + sum(train.at != OFFICE for train in game.trains_in(game.seat))


def _gets_home(game: Game, id: str, leaving: Vehicle | None) -> bool:
    """Whether a train can get to the Office without coupling that car, once other trains are out of its way."""
    if game.trains[id].at == OFFICE:
        return True
    twin = ways.with_unlimited_moves(game, game.seat)
    twin.trains = {id: twin.trains[id]}
    twin.trains[id].derailed_until = 0
    found = ways.can_switch(
        twin,
        [id],
        lambda then: then.trains[id].at == OFFICE,
        most_tries=_MOST_TRIES_HOME,
        spoilt=lambda then: leaving in then.trains[id].row,
    )
    if found is None:
        raise TooTangled
    return found


def shortest_way(view: SeatView, car: CarAt, to: Square) -> list[Move] | None:
    """The switch moves, or None if no way fits in this turn. Raises `TooTangled` if it can't tell."""
    game = view.copy() if view.asking == "switch" and not view.result else after_if_legal(view, CHOICES["switch"])
    tag = _tag(game, car) if game else None
    return _spot(game, tag, to) if game and tag else None


def has_a_way(view: SeatView, car: CarAt, to: Square) -> bool:
    """Whether the trains now in the district could do it in any number of turns. Raises `TooTangled` likewise."""
    game = ways.with_unlimited_moves(view, view.seat)
    # Signs are cleared, and trains put back on the rails, in time.
    game.district.boxes = {}
    for train in game.trains.values():
        train.derailed_until = 0
    tag = _tag(game, car)
    return tag is not None and _spot(game, tag, to) is not None


def _spot(game: Game, tag: Vehicle, to: Square) -> list[Move] | None:
    if not _could_stand(game, tag, to):
        return None
    # A coach at the Office is in no train's way.
    goal = _SetOut(game, tag, to) if to == OFFICE else _Spotted(game, tag, to)
    # Other cars only hinder, and without them it is soon seen that there is no way.
    with suppress(TooTangled):
        if _search(_without_other_cars(game, tag), goal, MOST_WORK // 4) is None:
            return None
    return _search(game, goal, MOST_WORK)


def _without_other_cars(game: Game, tag: Vehicle) -> Game:
    twin = game.copy()
    for train in twin.trains_in(twin.seat):
        train.row, train.hotbox = tuple(car for car in train.row if car in (ENGINE, tag)), None
    for at, cars in game.district.cars.items():
        twin.district.stand(at, (tag,) * (tag in cars), tag in game.district.sides(at)[0])
    return twin


def _could_stand(game: Game, tag: Vehicle, to: Square) -> bool:
    layout = game.district.layout
    if tag in game.district.cars.get(to, ()):
        return True
    if to not in layout.cards or routes.check_stop(layout, to):
        return False
    return any(_could_leave(game, train.id, tag, to) for train in game.trains_in(game.seat))


def way_to(start: Game, car: CarAt, to: Square, most_work: int, *, and_back: bool = False) -> list[Move] | None:
    """In a Switch turn that is under way, the moves that set the car out there, wherever that leaves its train.

    With `and_back`, every train must end at the Office, and its cars come off all together, as a bot would want.
    """
    game = start.copy()
    tag = _tag(game, car)
    if tag is None or not _could_stand(game, tag, to):
        return None
    goal = _SetOut(game, tag, to, and_back)
    return [] if goal.there(game) else _search(game, goal, most_work)


def _search(start: Game, goal: _SetOut, most_work: int) -> list[Move] | None:
    order, work, allowed = count(), 0, start.turn.moves_left
    queue: list[tuple[float, float, int, int, int, Game, tuple[Move, ...]]] = [(0, 0, 0, 0, next(order), start, ())]
    most_left = {position_key(start): allowed}
    while queue:
        *_, game, way = heappop(queue)
        if goal.met(game):
            return list(way)
        for move in _tries(game, goal.and_back):
            work += 4 + len(move.route)
            if work > most_work:
                raise TooTangled
            if (
                move.route
                and goal.tag in game.trains[move.train].row
                and goal.home.get(move.route[-1], inf) >= game.turn.moves_left
            ):
                continue
            twin = after_if_legal(game, move)
            if twin is None:
                continue
            if allowed == ways.AMPLE_MOVES:
                # With turns to spare, what a train may do in one of them is no limit.
                twin.turn.freight_worked, twin.turn.freight_set_out = {}, {}
            left, needed = twin.turn.moves_left, goal.needed(twin)
            if needed <= left and most_left.get(key := position_key(twin), -1) < left:
                most_left[key] = left
                rank = allowed - left + needed, needed, goal.untidiness(twin), len(way), next(order)
                heappush(queue, (*rank, twin, (*way, move)))
    return None
