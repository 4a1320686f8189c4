"""A move, and its form in a save."""

from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from . import reading
from .cards.facilities import SIGN_BOXES
from .layout import DIRECTIONS, OFFICE, Square
from .reading import Json, Unreadable
from .refusals import BAD_MOVE, Refused
from .ruleset import Ruleset
from .train import NOWHERE
from .vehicles import KINDS
from .words import OPTIONS


class Move(NamedTuple):
    """One decision. Fields that its type doesn't use keep their defaults, so equal moves compare equal."""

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

    def to_json(self, rules: Ruleset) -> Json:
        found: Json = {"type": self.type}
        for key in _keys(rules, self.type, self.card):
            value = getattr(self, _FIELD_NAMES.get(key, key))
            if key == "route":
                found[key] = [list(at) for at in value]
            elif value != NOWHERE:
                found[key] = list(value) if isinstance(value, tuple) else value
        return found


# Candidates are listed over and over, and finding a move again is quicker than building it.
cached_move = lru_cache(maxsize=4096)(Move)

_ROUTE = Move._fields.index("route")


def along(move: Move, routes: Iterable[tuple[Square, ...]]) -> list[Move]:
    """The move with each of these routes. It is several times as quick as `_replace`."""
    fields, new = list(move), tuple.__new__
    return [new(Move, fields) for fields[_ROUTE] in routes]


# A tuple already has methods called count and index.
_FIELD_NAMES = {"count": "cars", "index": "place"}


def _keys(rules: Ruleset, move_type: str, card: str) -> tuple[str, ...]:
    """A move's keys in a save. A move whose only field is a card plays that card, and has the fields that say where."""
    fields = rules.move_types[move_type].fields
    return ("card", *rules.play_fields(card)) if fields == ("card",) else fields


Reader = Callable[[object, str], Any]


def one_of(choices: Collection[str], noun: str = "known name") -> Reader:
    def read(value: object, where: str) -> str:
        return value if type(value) is str and value in choices else reading.one_of(value, where, choices, noun)

    return read


def _count(value: object, where: str) -> int:
    return reading.whole(value, where, 0)


def count_or_nowhere(value: object, where: str) -> int:
    return NOWHERE if value is None else _count(value, where)


# How each field is read, unless its move type says otherwise.
_READERS: dict[str, Reader] = {
    "option": one_of(OPTIONS),
    "at": reading.square,
    "host": reading.square,
    "train": reading.text,
    "route": lambda value, where: tuple(
        [reading.square(at, "each step of route") for at in reading.items(value, where)]
    ),
    "order": lambda value, where: tuple([reading.whole(i, "each place in order") for i in reading.items(value, where)]),
    "end": one_of(DIRECTIONS),
    "direction": one_of(DIRECTIONS),
    "count": _count,
    "seat": _count,
    "mainline": _count,
    "index": _count,
    "allow": reading.flag,
    "box": one_of(SIGN_BOXES),
    "car": one_of((*KINDS, "caboose")),
}


def _reader(rules: Ruleset, key: str, move_type: str, card: str) -> Reader:
    if key == "arc":
        return one_of(rules.track[card].arcs)
    if key == "slot":
        return lambda value, where: reading.whole(value, where, 0, rules.departments - 1)
    return dict(rules.move_types[move_type].readers).get(key) or _READERS[key]


# The move with nothing filled in, and its fields; and each key to fill in, with its place and its reader.
Form = tuple[Move, list[Any], list[tuple[str, int, Reader]]]


def _new_form(rules: Ruleset, given_type: object, given_card: object) -> Form:
    move_type = reading.one_of(given_type, "type", rules.move_types, "known type of move")
    has_card = "card" in rules.move_types[move_type].fields
    card = reading.one_of(given_card, "card", rules.cards, "known card") if has_card else ""
    blanks = [
        (key, Move._fields.index(_FIELD_NAMES.get(key, key)), _reader(rules, key, move_type, card))
        for key in _keys(rules, move_type, card)
        if key != "card"
    ]
    move = Move(move_type, card)
    form = rules.forms[move_type, card or None] = move, list(move), blanks
    return form


def read_move(given: object, rules: Ruleset) -> Move:
    """A move from its JSON. Raises `Refused` if it is malformed. A key that the move doesn't need is ignored."""
    try:
        if not isinstance(given, dict):
            raise reading.wrong("a move", "an object", given)
        move_type, card = given.get("type"), given.get("card")
        known = type(move_type) is str and rules.forms.get((move_type, card if type(card) is str else None))
        move, defaults, blanks = known or _new_form(rules, move_type, card)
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
