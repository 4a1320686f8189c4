"""A move, and its form in a save."""

from collections.abc import Callable, Collection
from functools import lru_cache
from typing import Any, NamedTuple

from . import reading
from .cards import CARDS
from .cards.facilities import SIGN_BOXES
from .cards.numbers import DEPARTMENTS, ROLLING_STOCK
from .cards.track import TRACK
from .layout import DIRECTIONS, OFFICE, Square
from .reading import Json, Unreadable
from .refusals import BAD_MOVE, Refused
from .train import NOWHERE
from .vehicles import VEHICLES
from .words import OPTIONS


class Move(NamedTuple):
    """Fields that its type doesn't use keep their defaults, so equal moves compare equal."""

    type: str
    card: str = ""
    at: Square = OFFICE
    arc: str = ""
    slot: int = 0
    train: str = ""
    route: tuple[Square, ...] = ()
    end: str = ""
    cars: int = 0
    car: str = ""
    box: str = ""
    option: str = ""
    host: Square = OFFICE
    seat: int = NOWHERE
    mainline: int = NOWHERE
    place: int = 0
    order: tuple[int, ...] = ()
    direction: str = ""
    allow: bool = False

    def to_json(self) -> Json:
        found: Json = {"type": self.type}
        for key in _keys(self.type, self.card):
            value = getattr(self, _FIELD_NAMES.get(key, key))
            if key == "route":
                found[key] = [list(at) for at in value]
            elif value != NOWHERE:
                found[key] = list(value) if isinstance(value, tuple) else value
        return found


# Candidates are listed over and over, and finding a move again is quicker than building it.
shape = lru_cache(maxsize=4096)(Move)

# A tuple already has methods called count and index.
_FIELD_NAMES = {"count": "cars", "index": "place"}

MOVE_KEYS: dict[str, tuple[str, ...]] = {
    "localOps.choose": ("option",),
    "draw.deck": (),
    "draw.department": ("slot",),
    "draw.end": (),
    "card.discard": ("card", "slot"),
    "card.play": ("card",),
    "supply.lay": ("card",),
    "switch.move": ("train", "route"),
    "switch.dropCars": ("train", "end", "count"),
    "switch.sortConsist": ("train", "order"),
    "switch.end": (),
    "interchange.sort": ("train", "order"),
    "maneuver.redFlags": ("train",),
    "maneuver.flyingSwitch": ("train", "count", "route"),
    "freightAgent.stock": ("at", "car"),
    "freightAgent.clear": ("at",),
    "freightAgent.unjam": ("at", "box"),
    "newTrain.startExtra": ("direction", "seat", "mainline"),
    "newTrain.placeCar": ("car",),
    "newTrain.secondSection": (),
    "mainline.clearance": ("allow",),
    "mainline.yardOffice": ("allow",),
    "mainline.redFlags": ("allow",),
    "porter.board": ("train",),
    "porter.detrain": ("train",),
    "laborer.startLoad": ("at", "car"),
    "laborer.beginUnload": ("at", "car"),
    "laborer.advance": ("at", "box"),
    "cargo.end": (),
}

_GROUP_KEYS = {
    "track": ("at", "arc"),
    "industry": ("at",),
    "modifier": ("at", "host"),
    "enhancement": ("at",),
    "mainline": ("mainline",),
    "space": ("seat", "at"),
    "action": ("seat",),
}
# What it takes to say where each card is played.
PLAY_KEYS = {key: _GROUP_KEYS.get(card.group, ()) for key, card in CARDS.items()} | {
    "straight": ("at",),
    "absSignals": ("mainline",),
    "railroadCrossing": ("seat", "at"),
    "hotbox": ("seat", "train", "index"),
    **dict.fromkeys(("outlawed", "derail", "vandalism"), ("seat", "train")),
}


def _keys(move_type: str, card: str) -> tuple[str, ...]:
    if move_type in ("card.play", "supply.lay"):
        return ("card", *PLAY_KEYS[card])
    return MOVE_KEYS[move_type]


_Reader = Callable[[object, str], Any]


def _one_of(choices: Collection[str], noun: str = "known name") -> _Reader:
    def read(value: object, where: str) -> str:
        return value if type(value) is str and value in choices else reading.one_of(value, where, choices, noun)

    return read


def _count(value: object, where: str) -> int:
    return reading.whole(value, where, 0)


_READERS: dict[str, _Reader] = {
    "option": _one_of(OPTIONS),
    "slot": lambda value, where: reading.whole(value, where, 0, DEPARTMENTS - 1),
    "at": reading.square,
    "host": reading.square,
    "train": reading.text,
    "route": lambda value, where: tuple(
        [reading.square(at, "each step of route") for at in reading.items(value, where)]
    ),
    "order": lambda value, where: tuple([reading.whole(i, "each place in order") for i in reading.items(value, where)]),
    "end": _one_of(DIRECTIONS),
    "direction": _one_of(DIRECTIONS),
    "count": _count,
    "seat": _count,
    "mainline": _count,
    "index": _count,
    "allow": reading.flag,
}


def _reader(key: str, move_type: str, card: str) -> _Reader:
    if key == "arc":
        return _one_of(TRACK[card].arcs)
    if key == "box":
        return _one_of(SIGN_BOXES if move_type == "laborer.advance" else ("green", *SIGN_BOXES))
    if key == "car":
        placed = move_type == "newTrain.placeCar"
        return _one_of(VEHICLES, "car, such as hopper:empty") if placed else _one_of((*ROLLING_STOCK, "caboose"))
    if move_type == "newTrain.startExtra" and key != "direction":
        return lambda value, where: NOWHERE if value is None else _count(value, where)
    return _READERS[key]


# The move with nothing filled in, and its fields; and each key to fill in, with its place and its reader.
_Form = tuple[Move, list[Any], list[tuple[str, int, _Reader]]]
_forms: dict[tuple[str, str | None], _Form] = {}


def _new_form(given_type: object, given_card: object) -> _Form:
    move_type = reading.one_of(given_type, "type", MOVE_KEYS, "known type of move")
    card = reading.one_of(given_card, "card", CARDS, "known card") if "card" in MOVE_KEYS[move_type] else ""
    blanks = [
        (key, Move._fields.index(_FIELD_NAMES.get(key, key)), _reader(key, move_type, card))
        for key in _keys(move_type, card)
        if key != "card"
    ]
    move = Move(move_type, card)
    form = _forms[move_type, card or None] = move, list(move), blanks
    return form


def read_move(given: object) -> Move:
    """Raises `Refused` if it is malformed. A key that the move doesn't need is ignored."""
    try:
        if not isinstance(given, dict):
            raise reading.wrong("a move", "an object", given)
        move_type, card = given.get("type"), given.get("card")
        known = type(move_type) is str and _forms.get((move_type, card if type(card) is str else None))
        move, defaults, blanks = known or _new_form(move_type, card)
        if not blanks:
            return move
        fields = defaults.copy()
        for key, place, read in blanks:
            fields[place] = read(given.get(key), key)
        move = tuple.__new__(Move, fields)
        if move.seat != NOWHERE and move.mainline != NOWHERE:
            raise Unreadable("an Extra starts at a seat or on a Mainline card, so give only one of them.")
    except Unreadable as problem:
        raise Refused(BAD_MOVE(problem=str(problem))) from None
    return move
