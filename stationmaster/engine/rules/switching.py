"""Moves and set-outs in a district."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from .. import words
from ..layout import DIRECTIONS, OFFICE, Square
from ..moves import Move, along, cached_move
from ..refusals import Reason, Refusal
from ..state import Game
from ..train import Train
from ..vehicles import Row, Vehicle
from . import routes
from .routes import Route
from .rule import MoveType, allowed, by_name, end_turn, plain

# Seventy sidings with a car in each can be coupled in tens of millions of ways, and sixteen in under half of this.
MAX_ROUTES = 100_000

NOT_IN_DISTRICT = Reason("NO_SUCH_TRAIN", "switching", "That train isn't standing in your district. Pick one that is.")
DERAILED = Reason("DERAILED", "opponents", "{train} is derailed. Wait until it is back on the rails.")
NO_MOVES_LEFT = Reason(
    "NO_MOVES_LEFT", "switching", "You have used all of this turn's Moves. Set cars out, or end the turn."
)
SHARP_CURVE_COST = Reason(
    "NO_MOVES_LEFT", "switching", "Entering a sharp curve takes {cost:Move}, and you have {count}. Stop short of it."
)
TRAIN_TOO_LONG = Reason(
    "TRAIN_TOO_LONG",
    "switching",
    "{train} must couple every car that it meets, which would give it {count} cars, and {limit} is the most. "
    "Set some out elsewhere first.",
)
NO_COUPLING = Reason(
    "PICKUP_NOT_ALLOWED",
    "trains",
    "{train} may not pick up cars, and some stand at {blocker}. Use another train or route.",
)
EMPTIES_ONLY = Reason(
    "EMPTIES_ONLY",
    "trains",
    "{train} picks up only empties, and a load stands at {blocker}. Use another train or route.",
)
FREIGHT_WORKED_HERE = Reason(
    "FREIGHT_WORKED_HERE",
    "trains",
    "{train} may set out or pick up only one freight car at {at} in a turn. Work the other elsewhere, or next turn.",
)
NO_SWITCHING = Reason(
    "NO_SWITCHING", "trains", "{train} does no switching, so its cars stay as they are. Use another train."
)
NOTHING_TO_DROP = Reason(
    "NOTHING_TO_DROP",
    "switching",
    "{train} has {count:car} {end} of its engine. Set out only cars that are on that end.",
)
CABOOSE_STAYS = Reason(
    "NOTHING_TO_DROP",
    "switching",
    "{train} keeps its caboose, and has {count:car} between that and its engine. Set out only such cars.",
)
TRACK_FULL = Reason(
    "TRACK_FULL", "switching", "A card holds {limit} standing cars, and {at} has {count}. Use another card."
)
DROP_ON_LIMITS = Reason(
    "CANNOT_DROP_HERE", "switching", "No car may be left on a Limits sign. Move to another card first."
)
DROP_AT_OFFICE = Reason(
    "CANNOT_DROP_HERE",
    "switching",
    "Only coaches may be left at the Office. Take other cars to a siding or an industry.",
)
COACH_STAYS = Reason(
    "COACH_STAYS_AT_OFFICE", "trains", "{train} leaves coaches only at the Office. Set the coach out there."
)


class Run:
    """What a Move does: the way it heads, what it costs, and the cars that it couples beyond its own card."""

    __slots__ = ("cost", "direction", "met", "own_cut")

    def __init__(self, direction: str, cost: int, own_cut: Row, met: Row) -> None:
        self.direction, self.cost, self.own_cut, self.met = direction, cost, own_cut, met

    @property
    def coupled(self) -> Row:
        return self.own_cut + self.met if self.direction == "east" else self.met + self.own_cut


def moves_for_turn(game: Game) -> int:
    rules = game.rules
    return rules.night_moves if game.settings.reduced_visibility and game.stage in rules.night_stages else rules.moves


def check_switchable(game: Game, id: str) -> Refusal | None:
    train = game.trains.get(id)
    if train is None or train.seat != game.seat or train.at is None:
        return NOT_IN_DISTRICT()
    return DERAILED(train=id) if train.derailed_until and train.derailed_until >= game.now else None


def standing(game: Game, id: str) -> tuple[Train, Square]:
    """A train that `check_switchable` has passed, and its square."""
    train = game.trains[id]
    assert train.at is not None
    return train, train.at


def check_moves_left(game: Game) -> Refusal | None:
    return None if game.turn.moves_left else NO_MOVES_LEFT()


def _freight(cars: Iterable[Vehicle]) -> int:
    return sum([car.freight for car in cars])


def run_of(game: Game, start: Square, route: Route) -> Run | None:
    district = game.districts[game.seat]
    direction = routes.direction_of(district.layout, start, route)
    if direction is None:
        return None
    cars = district.cars
    met: Row = ()
    for at in filter(cars.__contains__, route) if cars else ():
        met = met + cars[at] if direction == "east" else cars[at] + met
    cost = 1 if district.layout.sharp_curves.isdisjoint(route) else game.rules.sharp_curve_cost
    return Run(direction, cost, district.sides(start)[direction == "east"] if start in cars else (), met)


def run_for(game: Game, move: Move) -> Run:
    """What a legal Move does."""
    run = run_of(game, standing(game, move.train)[1], move.route)
    assert run is not None
    return run


def row_after(game: Game, move: Move) -> Row:
    """The train as a legal Move would leave it."""
    run, twin = run_for(game, move), game.trains[move.train].copy()
    twin.couple(run.direction, run.coupled)
    return twin.row


# The squares on which a route has met cars, and whether it has entered a sharp curve.
_Progress = tuple[Route, bool]
_SETTING_OFF: _Progress = ((), False)


def _routes(game: Game, train: Train, start: Square, barred: list[Square], checked: bool) -> Iterator[Route]:
    """A train's shortest route to each square for each different result.

    What refuses a route on the way refuses all that go on from it, so a check is made only on the square it is about.
    """
    district = game.districts[game.seat]
    layout, cars = district.layout, district.cars
    turnouts, marked = layout.turnouts, {*barred, *cars, *layout.sharp_curves}
    any_end = not checked or not (train.card.one_freight or "railroadCrossing" in layout.enhanced)
    for direction in DIRECTIONS:
        own_cut = district.sides(start)[direction == "east"] if start in cars else ()
        if checked and own_cut and _check_coupling(game, train, start, own_cut, ()):
            continue
        ways = layout.ways[direction]
        # Routes with the same result are merged as they meet, so that passing sidings don't multiply the work.
        first: dict[tuple[Square, _Progress], Route] = {}
        frontier: list[tuple[Square, Route, _Progress]] = [(start, (), _SETTING_OFF)]
        for here, before, so_far in frontier:
            for at in ways[here]:
                route, progress = before + (at,), so_far  # noqa: RUF005 - twice as quick as unpacking
                if at in marked:
                    if at in barred:
                        continue
                    if at in cars:
                        progress = (*progress[0], at), progress[1]
                        if _check_coupling(game, train, start, own_cut, progress[0]):
                            continue
                    if at in layout.sharp_curves:
                        progress = progress[0], True
                        if first.setdefault((at, progress), route) is not route or (checked and _check_sharp(game)):
                            continue
                if at in turnouts:
                    if first.setdefault((at, progress), route) is not route:
                        continue
                elif any_end or not (
                    routes.check_stop(layout, at) or _check_picked_up(game, train, at, own_cut, progress[0])
                ):
                    yield route
                frontier.append((at, route, progress))


def _moves(game: Game, checked: bool, most: int) -> list[Move]:
    """The Moves that have different results, as far as the first `most`.

    They keep to open track and meet no more cars than they may; if `checked`, they pass all of `check_move`.
    """
    found: list[Move] = []
    if game.turn.moves_left:
        barred = routes.barred(game, game.seat)
        for train in game.trains.values():
            if train.seat != game.seat or train.at is None:
                continue
            if checked and train.derailed_until and check_switchable(game, train.id):
                continue
            ways = islice(_routes(game, train, train.at, barred, checked), most - len(found))
            found += along(cached_move("switch.move", train=train.id), ways)
    return found


def moves(game: Game) -> Iterable[Move]:
    return _moves(game, False, MAX_ROUTES)


def legal_moves(game: Game) -> Iterable[Move]:
    return _moves(game, True, MAX_ROUTES)


def too_many_routes(game: Game) -> bool:
    """Whether the list of legal moves has been cut short. Routes left off it are still accepted."""
    return game.asking == "switch" and len(_moves(game, False, MAX_ROUTES + 1)) > MAX_ROUTES


def check_move(game: Game, move: Move) -> Refusal | None:
    if refusal := check_switchable(game, move.train) or check_moves_left(game):
        return refusal
    (train, start), route, district = standing(game, move.train), move.route, game.district
    direction = routes.direction_of(district.layout, start, route)
    if direction is None:
        return routes.NO_ROUTE()
    own_cut = district.sides(start)[direction == "east"] if start in district.cars else ()
    met_at = tuple(filter(district.cars.__contains__, route))
    return (
        routes.check_open(game, route)
        or routes.check_stop(district.layout, route[-1])
        or (None if district.layout.sharp_curves.isdisjoint(route) else _check_sharp(game))
        or (_check_coupling(game, train, start, own_cut, met_at) if own_cut or met_at else None)
        or _check_picked_up(game, train, route[-1], own_cut, met_at)
    )


def _check_sharp(game: Game) -> Refusal | None:
    cost, left = game.rules.sharp_curve_cost, game.turn.moves_left
    return SHARP_CURVE_COST(cost=cost, count=left) if cost > left else None


def _check_picked_up(game: Game, train: Train, end: Square, own_cut: Row, met_at: Route) -> Refusal | None:
    """Whether the freight that a Move has coupled may be counted against the square on which it ends."""
    if not (train.card.one_freight and (own_cut or met_at)):
        return None
    return _check_one_freight(game, train, end, [car for at in met_at for car in game.district.cars[at]])


def _check_coupling(game: Game, train: Train, start: Square, own_cut: Row, met_at: Route) -> Refusal | None:
    card, cars = train.card, game.districts[game.seat].cars
    if card.no_switching and own_cut:
        return NO_COUPLING(train=train.id, blocker=start)
    if (card.no_switching or card.drop_only) and met_at:
        return NO_COUPLING(train=train.id, blocker=met_at[0])
    if card.empties_only and (loads := [at for at in met_at if any(car.loaded for car in cars[at])]):
        return EMPTIES_ONLY(train=train.id, blocker=loads[0])
    count = len(train.row) - 1 + len(own_cut)
    for at in met_at:
        count += len(cars[at])
    if count > game.rules.train_cars:
        return TRAIN_TOO_LONG(train=train.id, count=count, limit=game.rules.train_cars, blocker=(start, *met_at)[-1])
    return None


def _check_one_freight(game: Game, train: Train, at: Square, cars: Iterable[Vehicle]) -> Refusal | None:
    if game.turn.freight_worked.get((train.id, at), 0) + _freight(cars) > 1:
        return FREIGHT_WORKED_HERE(train=train.id, at=at)
    return None


def count_freight(game: Game, train: Train, at: Square, count: int) -> None:
    if train.card.one_freight and count:
        worked = game.turn.freight_worked
        game.turn.freight_worked = {**worked, (train.id, at): worked.get((train.id, at), 0) + count}


def move_train(game: Game, move: Move) -> None:
    train, start = standing(game, move.train)
    district, turn, end = game.districts[game.seat], game.turn, move.route[-1]
    run = run_of(game, start, move.route)
    assert run is not None
    if run.own_cut:
        west, east = district.sides(start)
        district.stand(start, *((west, len(west)) if run.direction == "east" else (east, 0)))
    for at in move.route if run.met else ():
        if at in district.cars:
            district.stand(at, ())
    if train.card.one_freight:
        count_freight(game, train, start, -turn.freight_set_out.get((train.id, run.direction), 0))
        count_freight(game, train, end, _freight(run.met))
        turn.freight_set_out = {key: count for key, count in turn.freight_set_out.items() if key[0] != train.id}
    if run.met or run.own_cut:
        train.couple(run.direction, run.coupled)
    game.put(train, seat=game.seat, at=end)
    turn.moves_left -= run.cost
    if game.listener:
        game.tell(
            "coupled" if run.coupled else "moved",
            player=game.player, seat=game.seat, train=train.id, at=end, route=(start, *move.route), cars=run.coupled,
        )  # fmt: skip


def drops(game: Game) -> Iterable[Move]:
    return [
        cached_move("switch.dropCars", train=train.id, end=end, cars=count)
        for train in game.trains_in(game.seat)
        for end in DIRECTIONS
        for count in range(1, train.spare(end) + 1)
    ]


def legal_drops(game: Game) -> Iterable[Move]:
    found = []
    for train in game.trains.values():
        if train.seat != game.seat or train.at is None or (train.derailed_until and check_switchable(game, train.id)):
            continue
        for end in DIRECTIONS:
            cars: Row = ()
            for car in train.loose(end):
                cars += (car,)
                # Whatever keeps some cars on a train keeps more of them on it.
                if _check_stand(game, train, cars, train.at):
                    break
                found.append(cached_move("switch.dropCars", train=train.id, end=end, cars=len(cars)))
    return found


def check_leave(game: Game, train: Train, end: str, count: int, at: Square) -> Refusal | None:
    """Whether these cars may come off this train and stand on this card."""
    if train.card.no_switching or 1 <= count <= train.spare(end):
        return _check_stand(game, train, train.end(end, count), at)
    return (CABOOSE_STAYS if train.kept(end) else NOTHING_TO_DROP)(train=train.id, count=train.spare(end), end=end)


def _check_stand(game: Game, train: Train, cars: Row, at: Square) -> Refusal | None:
    card, district = train.card, game.districts[game.seat]
    if card.no_switching:
        return NO_SWITCHING(train=train.id)
    if at == OFFICE:
        for car in cars:
            if car.kind != "coach":
                return DROP_AT_OFFICE()
    elif district.layout.cards[at].card == "limits":
        return DROP_ON_LIMITS()
    elif card.coach_stays and "coach" in [car.kind for car in cars]:
        return COACH_STAYS(train=train.id)
    there = len(district.cars.get(at, ()))
    if there + len(cars) > game.rules.card_cars:
        return TRACK_FULL(limit=game.rules.card_cars, at=at, count=there)
    return _check_one_freight(game, train, at, cars) if card.one_freight else None


def check_drop(game: Game, move: Move) -> Refusal | None:
    if refusal := check_switchable(game, move.train):
        return refusal
    train, at = standing(game, move.train)
    return check_leave(game, train, move.end, move.cars, at)


def drop(game: Game, move: Move) -> None:
    train, at = standing(game, move.train)
    cars = train.uncouple(move.end, move.cars)
    west, east = game.district.sides(at)
    game.district.stand(at, west + cars + east, len(west) + (len(cars) if move.end == "west" else 0))
    if train.card.one_freight and (freight := _freight(cars)):
        count_freight(game, train, at, freight)
        game.turn.freight_set_out = {**game.turn.freight_set_out, (train.id, move.end): freight}
    game.tell("setOut", player=game.player, seat=game.seat, train=train.id, at=at, cars=cars)


def _drop_label(game: Game, move: Move, names: Sequence[str]) -> str:
    return words.say("Set out {cars}", {"cars": game.trains[move.train].end(move.end, move.cars)})


MOVE_TYPES = by_name(
    MoveType(
        "switch.move", ("switch",), ("train", "route"), moves, check_move, move_train, "Move {train} to {at}",
        keeps_turn=True, legal=legal_moves,
    ),
    MoveType(
        "switch.dropCars", ("switch",), ("train", "end", "count"), drops, check_drop, drop, _drop_label,
        keeps_turn=True, legal=legal_drops,
    ),
    plain("switch.end", "switch", allowed, end_turn, "End the turn"),
)  # fmt: skip
