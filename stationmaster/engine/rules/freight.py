"""Laborers push loads across the MEN AT WORK sign."""

from collections.abc import Iterable, Sequence
from itertools import compress

from ..cards.facilities import SIGN_BOXES
from ..district import Load
from ..layout import OFFICE, Square
from ..moves import Move, cached_move
from ..refusals import Reason, Refusal
from ..state import Game
from ..vehicles import EMPTY, LOADED, LOADS, Vehicle, replaced
from . import freight_agent, workers, yards
from .rule import MoveType, by_name

NO_SIGN = Reason("NO_FACILITY", "freight", "An Office has Porters, not Laborers. Pick an industry.")
NOT_RECEIVED = Reason(
    "WRONG_CAR", "industries", "The {card} can't receive {kind:s}. Take them to an industry that can."
)
TRAIN_ON_TRACK = Reason(
    "TRAIN_ON_TRACK", "freight", "Work can't start while {train} stands at the {card}. Switch it away."
)
NO_LOAD = Reason(
    "NOTHING_TO_DO", "freight", "No load is waiting at the {card}. Have the Freight Agent stock the green box."
)
NO_EMPTY_SPOTTED = Reason(
    "NO_CAR_SPOTTED",
    "freight",
    "No empty {kind} is free to load at the {card}. Set one out there, and move the train away.",
)
NO_LOAD_SPOTTED = Reason(
    "NO_CAR_SPOTTED",
    "freight",
    "No loaded {kind} is spotted at the {card}. Set one out there, and move the train away.",
)
BOX_OCCUPIED = Reason("BOX_OCCUPIED", "freight", "The {box} box of the {card} holds a load. Move that one on first.")
SIGN_JAMMED = Reason(
    "BOX_OCCUPIED",
    "freight",
    "Two loads going opposite ways have jammed the sign of the {card}. Have the Freight Agent unjam one.",
)

_MEN, _WORK = 0, len(SIGN_BOXES) - 1


def _card(game: Game, at: Square) -> str:
    return game.district.layout.facilities[at].card


def _check_laborer(game: Game, at: Square) -> Refusal | None:
    return NO_SIGN() if at == OFFICE else workers.check_worker(game, at)


def _check_room_to_start(game: Game, at: Square, box: int, way: str) -> Refusal | None:
    if train := game.train_at(game.seat, at):
        return TRAIN_ON_TRACK(train=train.id, card=_card(game, at), blocker=at, rules=game.rules)
    return _check_box_free(game, at, box, way)


def _check_box_free(game: Game, at: Square, box: int, way: str) -> Refusal | None:
    load = game.district.boxes_at(at).sign[box]
    if load is None:
        return None
    leaving = box == (_MEN if load.way == "in" else _WORK)
    return (BOX_OCCUPIED if load.way == way or leaving else SIGN_JAMMED)(
        box=SIGN_BOXES[box], card=_card(game, at), rules=game.rules
    )


def _swap_spotted(game: Game, at: Square, place: int, car: Vehicle) -> Vehicle:
    district = game.district
    cars = district.cars[at]
    district.stand(at, replaced(cars, place, car), district.cars_west.get(at, 0))
    return cars[place]


def waiting_loads(game: Game) -> Iterable[Move]:
    found, district = [], game.districts[game.seat]
    for at in district.boxes if district.cars else ():
        if at in district.cars and district.boxes[at].green:
            for kind in district.layout.facilities[at].kinds:
                if EMPTY[kind] in district.cars[at]:
                    found.append(cached_move("laborer.startLoad", at=at, car=kind))
    return found


def check_start_load(game: Game, move: Move) -> Refusal | None:
    at, kind = move.at, move.car
    if refusal := _check_laborer(game, at) or freight_agent.check_ships(game, at, kind):
        return refusal
    boxes = game.district.boxes_at(at)
    if LOADS[kind].isdisjoint(boxes.green):
        return NO_LOAD(card=_card(game, at), rules=game.rules)
    spoken_for = len([load for load in boxes.sign if load and load.way == "out" and load.car.kind == kind])
    if game.district.cars.get(at, ()).count(EMPTY[kind]) <= spoken_for:
        return NO_EMPTY_SPOTTED(card=_card(game, at), kind=kind, rules=game.rules)
    return _check_room_to_start(game, at, _MEN, "out")


def start_load(game: Game, move: Move) -> None:
    boxes = game.district.boxes_at(move.at)
    green = list(boxes.green)
    car = green.pop([car.kind for car in green].index(move.car))
    game.district.fill(move.at, boxes.with_green(tuple(green)).with_load(_MEN, Load(car, "out")))
    workers.worked(game, "loadStarted", move.at, kind=move.car)


def _deliveries(game: Game, at: Square, kind: str) -> list[int]:
    cars = game.district.cars.get(at, ())
    return [place for place, car in enumerate(cars) if car.unmarked is LOADED[kind] and car.mark != game.seat]


def spotted_loads(game: Game) -> Iterable[Move]:
    found, district = [], game.districts[game.seat]
    for at, cars in district.cars.items():
        if (facility := district.layout.facilities.get(at)) and facility.red:
            for kind in facility.kinds:
                if not LOADS[kind].isdisjoint(cars) and _deliveries(game, at, kind):
                    found.append(cached_move("laborer.beginUnload", at=at, car=kind))
    return found


def check_begin_unload(game: Game, move: Move) -> Refusal | None:
    at, kind = move.at, move.car
    if refusal := _check_laborer(game, at):
        return refusal
    facility = game.district.layout.facilities[at]
    if not facility.red or kind not in facility.kinds:
        return NOT_RECEIVED(card=facility.card, kind=kind, rules=game.rules)
    if not _deliveries(game, at, kind):
        from_here = LOADED[kind].marked(game.seat) in game.district.cars.get(at, ())
        return (
            workers.LOADED_HERE(kind=kind)
            if from_here
            else NO_LOAD_SPOTTED(card=facility.card, kind=kind, rules=game.rules)
        )
    return _check_room_to_start(game, at, _WORK, "in") or yards.check_in_yard(game, EMPTY[kind])


def begin_unload(game: Game, move: Move) -> None:
    car = _swap_spotted(game, move.at, _deliveries(game, move.at, move.car)[0], yards.take(game, EMPTY[move.car]))
    game.district.fill(move.at, game.district.boxes_at(move.at).with_load(_WORK, Load(car, "in")))
    workers.worked(game, "unloadStarted", move.at, kind=move.car)


def advances(game: Game) -> Iterable[Move]:
    found = []
    for at, boxes in game.districts[game.seat].boxes.items():
        for box in compress(SIGN_BOXES, boxes.sign) if any(boxes.sign) else ():
            found.append(cached_move("laborer.advance", at=at, box=box))
    return found


def next_box(box: int, load: Load) -> int:
    """The box that a load moves to. Past either end of the sign, it is finished."""
    return box + (1 if load.way == "out" else -1)


def check_advance(game: Game, move: Move) -> Refusal | None:
    at, box = move.at, SIGN_BOXES.index(move.box)
    if refusal := _check_laborer(game, at):
        return refusal
    load = game.district.boxes_at(at).sign[box]
    if load is None:
        return freight_agent.box_empty(game, at, move.box)
    onward = next_box(box, load)
    if onward < _MEN:
        return workers.check_red_slot(game, at)
    if onward > _WORK:
        spotted = EMPTY[load.car.kind] in game.district.cars.get(at, ())
        return None if spotted else NO_EMPTY_SPOTTED(card=_card(game, at), kind=load.car.kind, rules=game.rules)
    return _check_box_free(game, at, onward, load.way)


def advance(game: Game, move: Move) -> None:
    district, at, box = game.district, move.at, SIGN_BOXES.index(move.box)
    load = district.boxes[at].sign[box]
    assert load is not None
    boxes, onward = district.boxes[at].with_load(box, None), next_box(box, load)
    if _MEN <= onward <= _WORK:
        district.fill(at, boxes.with_load(onward, load))
        return workers.worked(game, "loadAdvanced", at, box=SIGN_BOXES[onward])
    if load.way == "out":
        empty = district.cars[at].index(EMPTY[load.car.kind])
        yards.put_away(game, [_swap_spotted(game, at, empty, load.car.marked(game.seat))])
        district.fill(at, boxes)
    else:
        district.fill(at, boxes.with_red((*boxes.red, load.car)))
    amount = game.settings.freight_per_load
    game.earn(game.player, amount, "freight")
    return workers.worked(game, "loaded" if load.way == "out" else "unloaded", at, kind=load.car.kind, amount=amount)


def _advance_label(game: Game, move: Move, names: Sequence[str]) -> str:
    box = SIGN_BOXES.index(move.box)
    load = game.district.boxes_at(move.at).sign[box]
    assert load is not None
    if _MEN <= (onward := next_box(box, load)) <= _WORK:
        return f"Push {move.box.upper()} to {SIGN_BOXES[onward].upper()}"
    return f"Finish {'loading' if load.way == 'out' else 'unloading'} (+{game.settings.freight_per_load})"


_WHERE = freight_agent.facility_prefix
MOVE_TYPES = by_name(
    MoveType(
        "laborer.startLoad", ("cargo",), ("at", "car"), waiting_loads, check_start_load, start_load,
        "Start loading {kind:a}", _WHERE,
    ),
    MoveType(
        "laborer.beginUnload", ("cargo",), ("at", "car"), spotted_loads, check_begin_unload, begin_unload,
        "Start unloading {kind:a}", _WHERE,
    ),
    MoveType("laborer.advance", ("cargo",), ("at", "box"), advances, check_advance, advance, _advance_label, _WHERE),
)  # fmt: skip
