"""A train coming off the Mainline into a district."""

from collections.abc import Iterable

from ..layout import OFFICE, OPPOSITE, Square
from ..refusals import Reason, Refusal
from ..state import Game
from ..train import Train
from . import collisions, hand, routes, yards

TRACK_FOULED = Reason(
    "TRACK_FOULED",
    "arriving",
    "{train} waits at the Limits: the Running Track is fouled at {blocker}. Switch it clear.",
)
NO_FREE_TRACK = Reason(
    "NO_FREE_TRACK",
    "arriving",
    "{train} waits at the Limits: every A/D track is taken. It comes in when a train leaves the Office.",
)


def due_at(game: Game, seat: int) -> list[Train]:
    """The trains whose next step is to arrive in this district."""
    return [
        train
        for train in game.trains.values()
        if (train.left == 1 and train.next_seat == seat) or (train.at is None and train.seat == seat)
    ]


def first_fouled(game: Game, seat: int, squares: Iterable[Square]) -> Square | None:
    cars = game.districts[seat].cars
    occupied = [train.at for train in game.trains.values() if train.seat == seat]
    for at in squares:
        if at in cars or at in occupied:
            return at
    return None


def _approach(game: Game, train: Train) -> tuple[Square, ...]:
    """The squares from the Limits sign by which a train enters, in toward the Office."""
    return game.districts[train.next_seat].layout.running_track(OPPOSITE[train.direction])[::-1]


def obstacle(game: Game, train: Train) -> Refusal | None:
    """What keeps an arriving train from the Office."""
    seat = train.next_seat
    if fouled := first_fouled(game, seat, _approach(game, train)):
        return TRACK_FOULED(train=train.id, blocker=fouled)
    return None if game.free_tracks(seat) > 0 else NO_FREE_TRACK(train=train.id)


def yard_office_for(game: Game, train: Train) -> Square | None:
    seat = train.next_seat
    district = game.districts[seat]
    offices = district.layout.enhanced.get("yardOffice")
    if not offices or any(car.kind == "coach" for car in train.row):
        return None
    entry = _approach(game, train)[0]
    if game.trains_at(seat, entry):
        return None

    def clear(at: Square) -> bool:
        return at not in district.cars and routes.check_enter(game, seat, at) is None

    reached = {route[-1] for route in routes.open_routes(district.layout, entry, train.direction, clear)}
    return next((at for at in offices if at in reached and routes.check_stop(district.layout, at) is None), None)


def stop_at_office(game: Game, train: Train, seat: int) -> None:
    district = game.districts[seat]
    if (coaches := district.cars.get(OFFICE)) and not game.trains_at(seat, OFFICE):
        district.stand(OFFICE, coaches, len(coaches) if train.direction == "east" else 0)
    game.put(train, seat=seat, at=OFFICE)
    train.reach_office()


def arrive(game: Game, train: Train) -> None:
    if yard_office_for(game, train):
        game.ask("yardOffice", train.next_seat)
    else:
        _approach_office(game, train)


def _approach_office(game: Game, train: Train) -> None:
    seat = train.next_seat
    hold = obstacle(game, train)
    if hold is None:
        route = (*_approach(game, train), OFFICE)
        stop_at_office(game, train, seat)
        train.just_arrived = True
        game.tell("arrived", train=train.id, owner=game.seating[seat], seat=seat, route=route)
    elif "interlocking" in game.districts[seat].layout.enhanced and (
        hold.blocker is None or game.trains_at(seat, hold.blocker)
    ):
        _wait(game, train, hold)
    elif "redFlags" in game.hands[game.seating[seat]]:
        game.ask("redFlags", seat)
    else:
        _crash(game, train, hold)


def _wait(game: Game, train: Train, hold: Refusal) -> None:
    if not train.at_limits:
        game.put(train, seat=train.next_seat)
    game.tell("held", train=train.id, why=hold)


def _crash(game: Game, train: Train, hold: Refusal) -> None:
    seat = train.next_seat
    district, at = game.districts[seat], hold.blocker or OFFICE
    struck = game.trains_at(seat, at)[-1:]
    if at != OFFICE:
        yards.put_away(game, district.cars.get(at, ()))
        district.stand(at, ())
    kind = "hitAtOffice" if at == OFFICE else "hitTrain" if struck else "hitCars"
    collisions.collide(game, kind, [train, *struck], game.seating[seat], seat=seat, at=at)


def answer_yard_office(game: Game, train: Train, allow: bool) -> None:
    if not allow:
        return _approach_office(game, train)
    at = yard_office_for(game, train)
    game.put(train, seat=game.seat, at=at)
    return game.tell("tookToYardOffice", player=game.player, seat=game.seat, train=train.id, at=at)


def answer_red_flags(game: Game, train: Train, allow: bool) -> None:
    hold = obstacle(game, train)
    assert hold is not None
    if not allow:
        return _crash(game, train, hold)
    hand.give_up(game, "redFlags")
    hand.salvage(game, "redFlags")
    game.tell("flaggedDown", player=game.player, train=train.id)
    return _wait(game, train, hold)
