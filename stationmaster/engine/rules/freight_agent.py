"""The Freight Agent's one act: stock, clear or unjam."""

from collections.abc import Iterable, Sequence
from itertools import compress
from typing import Any

from .. import words
from ..cards.facilities import SIGN_BOXES
from ..district import NO_BOXES, District
from ..layout import Square
from ..moves import Move, cached_move, one_of
from ..refusals import Reason, Refusal
from ..state import Game
from ..vehicles import LOADED, Row
from . import yards
from .rule import (
    MoveType,
    by_name,
)

NO_FACILITY = Reason(
    "NO_FACILITY", "industries", "You have no industry or working Office at {at}. Pick one that you have."
)
WHISTLE_POST = Reason("NO_FACILITY", "offices", "A Whistle Post has no Porters and no boxes. Upgrade it to a Depot.")
NOT_SHIPPED = Reason("WRONG_CAR", "industries", "The {card} can't ship {kind:s}. Use a facility that can.")
GREEN_BOX_FULL = Reason(
    "OUTBOUND_BOX_FULL", "freight-agent", "The green box of the {card} is full. Send out what is waiting there first."
)
BOX_EMPTY = Reason(
    "NOTHING_TO_DO", "freight-agent", "The {box_name} box of the {card} is empty. Pick a box that holds a load."
)


def check_facility(game: Game, at: Square) -> Refusal | None:
    facility = game.districts[game.seat].layout.facilities.get(at)
    if facility is None:
        return NO_FACILITY(at=at)
    return None if facility.workers else WHISTLE_POST()


def check_ships(game: Game, at: Square, kind: str) -> Refusal | None:
    facility = game.districts[game.seat].layout.facilities[at]
    return (
        None
        if facility.green and kind in facility.kinds
        else NOT_SHIPPED(card=facility.card, kind=kind, rules=game.rules)
    )


def box_empty(game: Game, at: Square, box: str) -> Refusal:
    return BOX_EMPTY(
        box_name=box.upper() if box in SIGN_BOXES else box,
        card=game.district.layout.facilities[at].card,
        rules=game.rules,
    )


def _finish(game: Game, kind: str, at: Square, **details: Any) -> None:
    if game.listener:
        card = game.district.layout.facilities[at].card
        game.tell(kind, player=game.player, seat=game.seat, at=at, card=card, **details)
    if game.settings.value("agentRounds"):
        _make_rounds(game)
    game.end_turn()


def stock_all(game: Game, district: District) -> Row:
    """Fill a district's green boxes as far as the Division Yard allows, and give the loads that it took."""
    loads = []
    for at, facility in sorted(district.layout.facilities.items()):
        for load in map(LOADED.__getitem__, facility.kinds):
            while game.yard[load] and len((boxes := district.boxes_at(at)).green) < facility.green:
                district.fill(at, boxes.with_green((*boxes.green, yards.take(game, load))))
                loads.append(load)
    return tuple(loads)


def _make_rounds(game: Game) -> None:
    district = game.district
    cleared = tuple([car for _, boxes in sorted(district.boxes.items()) for car in boxes.red])
    if cleared:
        district.boxes = {at: boxes.with_red(()) for at, boxes in district.boxes.items()}
        yards.put_away(game, cleared)
    for kind, loads in (("clearedTheRest", cleared), ("stockedTheRest", stock_all(game, district))):
        if loads:
            game.tell(kind, player=game.player, seat=game.seat, loads=loads)


def stocks(game: Game) -> Iterable[Move]:
    found, district = [], game.districts[game.seat]
    for at, facility in district.layout.facilities.items():
        if len(district.boxes.get(at, NO_BOXES).green) < facility.green:
            for kind in facility.kinds:
                if game.yard[LOADED[kind]]:
                    found.append(cached_move("freightAgent.stock", at=at, car=kind))
    return found


def check_stock(game: Game, move: Move) -> Refusal | None:
    if refusal := check_facility(game, move.at) or check_ships(game, move.at, move.car):
        return refusal
    district = game.districts[game.seat]
    facility = district.layout.facilities[move.at]
    if len(district.boxes_at(move.at).green) >= facility.green:
        return GREEN_BOX_FULL(card=facility.card, rules=game.rules)
    return yards.check_in_yard(game, LOADED[move.car])


def stock(game: Game, move: Move) -> None:
    boxes, load = game.district.boxes_at(move.at), yards.take(game, LOADED[move.car])
    game.district.fill(move.at, boxes.with_green((*boxes.green, load)))
    _finish(game, "stocked", move.at, car=load)


def clears(game: Game) -> Iterable[Move]:
    found = []
    for at, boxes in game.districts[game.seat].boxes.items():
        if boxes.red:
            found.append(cached_move("freightAgent.clear", at=at))
    return found


def check_clear(game: Game, move: Move) -> Refusal | None:
    if refusal := check_facility(game, move.at):
        return refusal
    return None if game.district.boxes_at(move.at).red else box_empty(game, move.at, "red")


def clear(game: Game, move: Move) -> None:
    boxes = game.district.boxes_at(move.at)
    game.district.fill(move.at, boxes.with_red(boxes.red[1:]))
    yards.put_away(game, boxes.red[:1])
    _finish(game, "cleared", move.at, car=boxes.red[0])


def unjams(game: Game) -> Iterable[Move]:
    found = []
    for at, boxes in game.districts[game.seat].boxes.items():
        if boxes.green:
            found.append(cached_move("freightAgent.unjam", at=at, box="green"))
        if any(boxes.sign):
            found += [cached_move("freightAgent.unjam", at=at, box=box) for box in compress(SIGN_BOXES, boxes.sign)]
    return found


def check_unjam(game: Game, move: Move) -> Refusal | None:
    if refusal := check_facility(game, move.at):
        return refusal
    boxes = game.districts[game.seat].boxes.get(move.at, NO_BOXES)
    held = boxes.green if move.box == "green" else boxes.sign[SIGN_BOXES.index(move.box)]
    return None if held else box_empty(game, move.at, move.box)


def unjam(game: Game, move: Move) -> None:
    boxes = game.district.boxes_at(move.at)
    if move.box == "green":
        car, boxes = boxes.green[0], boxes.with_green(boxes.green[1:])
    else:
        box = SIGN_BOXES.index(move.box)
        load = boxes.sign[box]
        assert load is not None
        car, boxes = load.car, boxes.with_load(box, None)
    game.district.fill(move.at, boxes)
    yards.put_away(game, [car])
    _finish(game, "unjammed", move.at, car=car, box=move.box)


def facility_prefix(game: Game, move: Move, names: Sequence[str]) -> str:
    return f"{game.rules.names[game.district.layout.facilities[move.at].card]}: "


def _and_rounds(game: Game) -> str:
    return ", and make the rounds" if game.settings.value("agentRounds") else ""


def _stock_label(game: Game, move: Move, names: Sequence[str]) -> str:
    load = "passengers" if move.car == "coach" else f"{words.a(words.KINDS[move.car])} load"
    return f"Stock {load}{_and_rounds(game)}"


def _clear_label(game: Game, move: Move, names: Sequence[str]) -> str:
    return f"Clear the red box{_and_rounds(game)}"


def _unjam_label(game: Game, move: Move, names: Sequence[str]) -> str:
    return f"Throw out a load from {'the green box' if move.box == 'green' else move.box.upper()}{_and_rounds(game)}"


_ASKED = ("freightAgent",)
MOVE_TYPES = by_name(
    MoveType("freightAgent.stock", _ASKED, ("at", "car"), stocks, check_stock, stock, _stock_label, facility_prefix),
    MoveType("freightAgent.clear", _ASKED, ("at",), clears, check_clear, clear, _clear_label, facility_prefix),
    MoveType(
        "freightAgent.unjam", _ASKED, ("at", "box"), unjams, check_unjam, unjam, _unjam_label, facility_prefix,
        readers=(("box", one_of(("green", *SIGN_BOXES))),),
    ),
)  # fmt: skip
