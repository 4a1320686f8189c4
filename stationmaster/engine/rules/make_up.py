"""The New Train phase: due trains get a crew, a start and their cars."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from ..cards.trains import TrainCard
from ..layout import DIRECTIONS, OFFICE, OPPOSITE
from ..moves import Move, cached_move, count_or_nowhere, one_of
from ..refusals import Reason, Refusal
from ..state import Game, MakeUp
from ..train import NOWHERE, Train
from ..vehicles import CABOOSE, CARS, VEHICLES
from . import arriving, waybills, yards
from .rule import (
    MoveType,
    always,
    by_name,
    plain,
)

NO_CREW = Reason(
    "NO_FREE_TRAY",
    "new-train",
    "{train} is due, but every Crew Tray is out. It starts when another train ends its run.",
)
STILL_RUNNING = Reason(
    "STILL_RUNNING", "new-train", "{train} is due, but its last run is still out. It starts when that run ends."
)
WRONG_CAR = Reason("WRONG_CAR", "new-train", "{train} can't take {car:a} now. Pick a car that its consist still lacks.")
NO_FREE_TRAY = Reason(
    "NO_FREE_TRAY", "new-train", "A Second Section needs a free Crew Tray, and none is left. Place a car."
)
TOO_LATE_FOR_SECTION = Reason(
    "WRONG_PHASE", "new-train", "A Second Section is ordered once, before a Timetabled train's first car. Place a car."
)
NOT_AN_INTERCHANGE = Reason(
    "CANNOT_START_HERE",
    "new-train",
    "The only Mainline card on which an Extra can start is an Interchange. Pick another start.",
)
OFFICE_NOT_ALLOWED = Reason(
    "CANNOT_START_HERE",
    "new-train",
    "This game's settings don't let your Extra start at that Office. Pick another start.",
)
NOT_A_CONTROL_POINT = Reason(
    "CANNOT_START_HERE", "new-train", "An Extra can't start at a Whistle Post. Pick another start."
)
NO_TRACK_TO_START = Reason(
    "CANNOT_START_HERE", "new-train", "Starting at that Office needs {count:free A/D track}. Pick another start."
)


def why_not_made_up(game: Game, card: TrainCard) -> Refusal | None:
    id = card.id
    if id in game.trains or f"{id}b" in game.trains:
        return STILL_RUNNING(train=id)
    return None if game.free_trays > 0 else NO_CREW(train=id)


def _job(game: Game) -> MakeUp:
    assert game.make_up is not None
    return game.make_up


def carry_on(game: Game) -> None:
    """Make up due trains, lowest number first, until a player must decide or none is left."""
    while game.make_up or (game.due and _take_next_due(game)):
        job = _job(game)
        train = game.trains.get(job.train)
        if train is None:
            return game.ask("extraStart", game.seat_of(job.player))
        if game.settings.value("waybills") and not train.card.extra:
            waybills.make_up(game, train, 0 if train.direction == "east" else game.players - 1)
        elif any(map(game.yard.get, train.lacking)):
            placed = len(train.row) - 1
            return game.ask(
                "cars", game.seat_of(job.player) if train.card.extra else game.left_of_superintendent(placed)
            )
        _finish(game, job, train)
    return None


def _take_next_due(game: Game) -> bool:
    for number in sorted(game.due):
        card = game.rules.trains_by_number[number]
        if why_not_made_up(game, card) is None:
            game.make_up = MakeUp(card.id, game.due[number])
            game.due = {other: player for other, player in game.due.items() if other != number}
            if not card.extra:
                game.put(game.new_train(card.id, card.direction))
            return True
    return False


def add_caboose(game: Game, train: Train) -> None:
    if train.card.caboose and game.yard[CABOOSE]:
        train.couple(OPPOSITE[train.direction], (yards.take(game, CABOOSE),))


def _finish(game: Game, job: MakeUp, train: Train) -> None:
    add_caboose(game, train)
    game.make_up = None
    game.tell("madeUp", train=train.id, row=train.row, direction=train.direction)
    if job.second_section:
        game.make_up = MakeUp(f"{train.id}b")
        game.put(game.new_train(f"{train.id}b", train.direction))


def starts(game: Game) -> Iterable[Move]:
    for direction in DIRECTIONS:
        start = partial(cached_move, "newTrain.startExtra", direction=direction)
        yield start()
        yield from (start(seat=seat) for seat in range(game.players))
        yield from (start(mainline=index) for index in range(len(game.mainline)))


def check_start(game: Game, move: Move) -> Refusal | None:
    if move.mainline != NOWHERE:
        on_interchange = move.mainline < len(game.mainline) and game.mainline[move.mainline].card == "interchange"
        return None if on_interchange else NOT_AN_INTERCHANGE()
    if move.seat == NOWHERE:
        return None
    own, allowed = move.seat == game.seat, game.settings.extra_start
    if move.seat >= game.players or not (allowed == "anyOffice" or (allowed == "ownOffice" and own)):
        return OFFICE_NOT_ALLOWED()
    if not game.districts[move.seat].layout.office.control_point:
        return NOT_A_CONTROL_POINT()
    needed = 1 if own else 2
    return None if game.free_tracks(move.seat) >= needed else NO_TRACK_TO_START(count=needed)


def start(game: Game, move: Move) -> None:
    train = game.new_train(_job(game).train, move.direction)
    told: dict[str, Any] = {"player": game.player, "train": train.id, "direction": move.direction}
    if move.seat != NOWHERE:
        arriving.stop_at_office(game, train, move.seat)
        train.sits_out = "starting"
        game.tell("startedAtOffice", **told, owner=game.seating[move.seat], seat=move.seat, at=OFFICE)
    else:
        game.put(train)
        train.yard = move.mainline
        game.tell("startedAtDivisionPoint" if move.mainline == NOWHERE else "startedAtInterchange", **told)
    game.asking = ""


def legal_placings(game: Game) -> Iterable[Move]:
    train = game.trains[_job(game).train]
    return [_PLACINGS[car] for car in train.lacking if game.yard[car]]


def check_place(game: Game, move: Move) -> Refusal | None:
    train, car = game.trains[_job(game).train], VEHICLES[move.car]
    if car not in train.lacking:
        return WRONG_CAR(train=train.id, car=car)
    return yards.check_in_yard(game, car)


def place(game: Game, move: Move) -> None:
    train, car = game.trains[_job(game).train], VEHICLES[move.car]
    train.couple(OPPOSITE[train.direction], (yards.take(game, car),))
    game.tell("placed", player=game.player, train=train.id, car=car)
    game.asking = ""


def check_second_section(game: Game, move: Move) -> Refusal | None:
    job = _job(game)
    train = game.trains[job.train]
    if train.card.extra or train.id != train.card.id or job.second_section or len(train.row) > 1:
        return TOO_LATE_FOR_SECTION()
    return None if game.free_trays > 0 else NO_FREE_TRAY()


def order_second_section(game: Game, move: Move) -> None:
    game.make_up = _job(game)._replace(second_section=True)
    game.tell("sectionOrdered", player=game.player, train=game.make_up.train)


def _start_label(game: Game, move: Move, names: Sequence[str]) -> str:
    if move.seat != NOWHERE:
        place = "Your Office" if move.seat == game.seat else f"{names[game.seating[move.seat]]}'s Office"
    else:
        place = f"{OPPOSITE[move.direction].title()} Division Point" if move.mainline == NOWHERE else "Interchange"
    return f"{place}, running {move.direction}"


_PLACINGS = {car: Move("newTrain.placeCar", car=str(car)) for car in CARS}
MOVE_TYPES = by_name(
    MoveType(
        "newTrain.startExtra", ("extraStart",), ("direction", "seat", "mainline"), starts, check_start, start,
        _start_label, "Start at: ", readers=(("seat", count_or_nowhere), ("mainline", count_or_nowhere)),
    ),
    MoveType(
        "newTrain.placeCar", ("cars",), ("car",), always(*_PLACINGS.values()), check_place, place, "Add {car:a}",
        readers=(("car", one_of(VEHICLES, "car, such as hopper:empty")),), legal=legal_placings,
    ),
    plain("newTrain.secondSection", "cars", check_second_section, order_second_section, "Order a Second Section"),
)  # fmt: skip
