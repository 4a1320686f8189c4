"""Taking typed values out of JSON, with errors that name the place and what belongs there."""

import json
from collections.abc import Collection
from typing import Any

Json = dict[str, Any]

_LISTED_CHOICES = 8
_QUOTED_LENGTH = 40


class Unreadable(ValueError):
    """Input that is not what it should be. The message is one sentence for the person who brought it."""


def quoted(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = json.dumps(value, ensure_ascii=not str(value).isprintable())
    return text if len(text) <= _QUOTED_LENGTH else f"{text[:_QUOTED_LENGTH]}…"


def wrong(where: str, wanted: str, value: object) -> Unreadable:
    found = "but it is missing" if value is None else f"not {quoted(value)}"
    return Unreadable(f"{where} must be {wanted}, {found}.")


def from_newer_release(key: str, found: int, newest: int) -> Unreadable:
    return Unreadable(
        f"This save is from a newer version of Station Master ({key} {quoted(found)}, "
        f"where this one reads up to {newest}), so upgrade to open it."
    )


def whole(value: object, where: str, least: int | None = None, most: int | None = None) -> int:
    if type(value) is int and (least is None or value >= least) and (most is None or value <= most):
        return value
    bounds = "" if least is None else f", {least} or more" if most is None else f" from {least} to {most}"
    raise wrong(where, f"a whole number{bounds}", value)


def flag(value: object, where: str) -> bool:
    if isinstance(value, bool):
        return value
    raise wrong(where, "true or false", value)


def text(value: object, where: str) -> str:
    # JSON can spell half of a surrogate pair, which no encoding can write.
    if isinstance(value, str) and (value.isascii() or value.encode(errors="ignore").decode() == value):
        return value
    raise wrong(where, "text", value)


def one_of(value: object, where: str, choices: Collection[str], noun: str = "known name") -> str:
    if isinstance(value, str) and value in choices:
        return value
    listed = ", ".join(f'"{choice}"' for choice in choices)
    raise wrong(where, f"one of {listed}" if len(choices) <= _LISTED_CHOICES else f"a {noun}", value)


def items(value: object, where: str, length: int | None = None) -> list[Any]:
    if not isinstance(value, list):
        raise wrong(where, "a list", value)
    if length is not None and len(value) != length:
        raise Unreadable(f"{where} must list {length}, not {len(value)}.")
    return value


def fields(value: object, where: str, known: Collection[str]) -> Json:
    """An object with only known keys. A null counts as left out."""
    if not isinstance(value, dict):
        raise wrong(where, "an object", value)
    for key in value:
        if key not in known:
            raise Unreadable(f"{where} has an unknown key, {quoted(key)}.")
    return {key: inner for key, inner in value.items() if inner is not None}


def square(value: object, where: str) -> tuple[int, int]:
    if isinstance(value, list) and len(value) == 2 and type(value[0]) is int and type(value[1]) is int:
        return value[0], value[1]
    raise wrong(where, "a square, [x, y], of two whole numbers", value)
