"""The game's things as a player reads them. No key reaches a player except through here."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from string import Formatter
from typing import Any

from .layout import Square
from .vehicles import Vehicle

OPTIONS = {"draw": "Draw", "switch": "Switch", "freightAgent": "Freight Agent"}
KINDS = {"coach": "coach", "boxcar": "boxcar", "hopper": "hopper", "reefer": "reefer", "tank": "tank car"}


def train(id: str) -> str:
    if id.startswith("X"):
        return f"Extra {id[1:]}"
    return f"Second Train {id[:-1]}" if id.endswith("b") else f"Train {id}"


def square(at: Square) -> str:
    return f"{at[0]},{at[1]}"


def car(vehicle: Vehicle) -> str:
    if vehicle.kind not in KINDS:
        return vehicle.kind
    return f"{'loaded' if vehicle.loaded else 'empty'} {KINDS[vehicle.kind]}"


def row(vehicles: Iterable[Vehicle]) -> str:
    return ", ".join(map(car, vehicles))


def box(name: str) -> str:
    return name if name == "green" else name.upper()


def a(noun: str) -> str:
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def plural(noun: str) -> str:
    return noun + ("es" if noun.endswith(("ch", "x")) else "s")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun if count == 1 else plural(noun)}"


def listed(things: Iterable[str], last: str = "and") -> str:
    *most, final = things
    return f"{', '.join(most)} {last} {final}" if most else final


def cars(vehicles: Iterable[Vehicle]) -> str:
    return listed(a(car(vehicle)) for vehicle in vehicles)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


_BY_FIELD: dict[str, Callable[[Any], str]] = {
    "train": train,
    "other_train": train,
    "trains": lambda ids: listed(map(train, ids)),
    "at": square,
    "blocker": square,
    "car": car,
    "cars": cars,
    "loads": cars,
    "row": row,
    "kind": lambda kind: KINDS.get(kind, kind),
    "kinds": lambda kinds: listed(plural(KINDS[kind]) for kind in kinds),
    "option": OPTIONS.__getitem__,
    "box": box,
}
_PLAYER_FIELDS = ("player", "owner")
_CARD_FIELDS = ("card", "other_card", "cards")


@lru_cache(maxsize=1024)
def _parsed(template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(template))


def say(template: str, details: Mapping[str, Any], names: Sequence[str] = ()) -> str:
    """Fill a template, wording each field by its name.

    `{car:a}` adds the article, `{kind:s}` makes a plural, and `{count:Move}` counts a noun. A template that names
    a card needs the game's `rules` among its details.
    """
    parts = []
    for literal, field, form, _ in _parsed(template):
        parts.append(literal)
        if field is None:
            continue
        value = details[field]
        if field in _CARD_FIELDS:
            printed = details["rules"].names
            text = listed((printed[key] for key in value), "or") if field == "cards" else printed[value]
        else:
            text = names[value] if field in _PLAYER_FIELDS else _BY_FIELD.get(field, str)(value)
        parts.append(
            a(text) if form == "a" else plural(text) if form == "s" else counted(value, form) if form else text
        )
    return "".join(parts)
