"""The Flying Switch: cars roll on to an industry without their train."""

from collections.abc import Iterable

from ..layout import DIRECTIONS, Square
from ..moves import Move
from ..refusals import Reason, Refusal
from ..state import Game
from . import hand, routes, switching
from .rule import MoveType, by_name

_CARD = "flyingSwitch"
_MOVE = "maneuver.flyingSwitch"

CARS_IN_THE_WAY = Reason(
    "ROUTE_BLOCKED", "enhancements", "Rolling cars need clear track, and cars stand at {blocker}. Move those first."
)
NOT_AN_INDUSTRY = Reason("NO_PLACEMENT", "enhancements", "A Flying Switch ends on an industry. Pick one.")


def _check_rolls_onto(game: Game, at: Square) -> Refusal | None:
    if train := game.train_at(game.seat, at):
        return routes.TRAIN_IN_THE_WAY(train=train.id, blocker=at)
    return routes.check_enter(game, game.seat, at)


def rolls(game: Game) -> Iterable[Move]:
    return _rolls(game) if _CARD in game.hand else ()


def _rolls(game: Game) -> Iterable[Move]:
    layout, cars = game.district.layout, game.district.cars

    def enter(blocked: bool, at: Square) -> bool | None:
        return None if blocked or _check_rolls_onto(game, at) else at in cars

    for train in game.trains_in(game.seat):
        for direction in DIRECTIONS:
            for _, route, _ in routes.search(layout, switching.standing(game, train.id)[1], direction, False, enter):
                for count in range(1, train.spare(direction) + 1):
                    yield Move(_MOVE, train=train.id, route=route, cars=count)


def check_roll(game: Game, move: Move) -> Refusal | None:
    if refusal := (
        hand.check_holds(game, _CARD)
        or switching.check_switchable(game, move.train)
        or switching.check_moves_left(game)
    ):
        return refusal
    train, start = switching.standing(game, move.train)
    district = game.district
    direction = routes.direction_of(district.layout, start, move.route)
    if direction is None:
        return routes.NO_ROUTE()
    end = move.route[-1]
    if district.layout.cards[end].shape != "industry":
        return NOT_AN_INDUSTRY()
    if district.sides(start)[direction == "east"]:
        return CARS_IN_THE_WAY(blocker=start)
    for at in move.route:
        if refusal := _check_rolls_onto(game, at):
            return refusal
        if at != end and at in district.cars:
            return CARS_IN_THE_WAY(blocker=at)
    return switching.check_leave(game, train, direction, move.cars, end)


def roll(game: Game, move: Move) -> None:
    train, start = switching.standing(game, move.train)
    district, end = game.district, move.route[-1]
    eastward = routes.direction_of(district.layout, start, move.route) == "east"
    cars, there = train.uncouple("east" if eastward else "west", move.cars), district.cars.get(end, ())
    district.stand(end, cars + there if eastward else there + cars)
    switching.count_freight(game, train, end, sum(car.freight for car in cars))
    hand.give_up(game, _CARD)
    hand.salvage(game, _CARD)
    game.turn.moves_left -= 1
    game.tell("flew", player=game.player, seat=game.seat, train=train.id, at=end, cars=cars)


MOVE_TYPES = by_name(
    MoveType(
        _MOVE, ("switch",), ("train", "count", "route"), rolls, check_roll, roll,
        "Make a Flying Switch from {train} to {at}", keeps_turn=True, spends=_CARD,
        events=(("flew", "{player} made a Flying Switch: {cars} rolled from {train} to {at}."),),
    )
)  # fmt: skip
