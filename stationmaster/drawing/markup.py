"""Building HTML and SVG. Any value that isn't already `Markup` is escaped."""

from collections.abc import Iterable
from typing import LiteralString

from markupsafe import Markup as Markup
from markupsafe import escape

EMPTY = Markup()

_AS_IS = frozenset({Markup, int, float})


def html(template: LiteralString, /, *values: object, **named: object) -> Markup:
    """Fill a template as `str.format` does, escaping the values. `Markup.format` takes four times as long."""
    if named:
        named = {name: value if type(value) in _AS_IS else escape(value) for name, value in named.items()}
    filled = template.format(*[value if type(value) in _AS_IS else escape(value) for value in values], **named)
    return str.__new__(Markup, filled)


def join(parts: Iterable[str]) -> Markup:
    """The parts end to end, escaping those that are text."""
    return str.__new__(Markup, "".join([part if type(part) is Markup else escape(part) for part in parts]))
