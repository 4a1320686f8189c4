"""SVG elements, and the colours that the art is drawn in."""

from .markup import EMPTY, Markup, html, join

INK = "#2a2520"
CREAM = "#fbf5e4"
WHITE = "#ffffff"
BRICK = "#a5482f"
RED = "#b5301f"
OCHRE = "#d9a441"
BRASS = "#c79a3e"
WOOD = "#8a6440"
TAN = "#d8b98a"
SLATE = "#4f5a63"
STEEL = "#8d979e"
STONE = "#b9b0a0"
COAL = "#2f2f33"
GREEN = "#2f6b4f"
LEAF = "#6d9151"
BLUE = "#35618f"
ICE = "#cfe6ee"
WATER = "#7fb2cc"
GLOW = "#ffe9a8"
PLUM = "#7a3f66"


def number(value: float) -> float:
    """Round a length, so that it is written briefly."""
    return int(value) if value == int(value) else round(value, 2)


def _optional(name: str, value: object) -> Markup:
    return html(' {}="{}"', name, value) if value else EMPTY


def rect(
    x: float, y: float, width: float, height: float, fill: str, *, corner: float = 0, edge: str = "", thick: float = 0
) -> Markup:
    """A rectangle, with corners of this radius, and an edge of this colour and thickness."""
    more = _optional("rx", corner) + _optional("stroke", edge) + _optional("stroke-width", thick)
    return html(
        '<rect x="{}" y="{}" width="{}" height="{}" fill="{}"{}/>', *map(number, (x, y, width, height)), fill, more
    )


def disc(x: float, y: float, radius: float, fill: str) -> Markup:
    return html('<circle cx="{}" cy="{}" r="{}" fill="{}"/>', number(x), number(y), number(radius), fill)


def shape(path: str, fill: str) -> Markup:
    return html('<path d="{}" fill="{}"/>', path, fill)


def line(
    path: str, colour: str = INK, width: float = 1.5, *, dashes: str = "", offset: float = 0, cap: str = ""
) -> Markup:
    more = (
        _optional("stroke-dasharray", dashes)
        + _optional("stroke-dashoffset", offset)
        + _optional("stroke-linecap", cap)
    )
    return html('<path d="{}" fill="none" stroke="{}" stroke-width="{}"{}/>', path, colour, width, more)


def text(
    x: float, y: float, words: str, size: float, fill: str = INK, anchor: str = "middle", kind: str = ""
) -> Markup:
    """Draw some words. `kind` is a class: `slab` for the display face."""
    place = html('x="{}" y="{}" font-size="{}" text-anchor="{}"', number(x), number(y), number(size), anchor)
    return html('<text {} fill="{}"{}>{}</text>', place, fill, _optional("class", kind), words)


def lettering(x: float, y: float, words: str, size: float, fill: str = INK) -> Markup:
    """Text inside an outlined picture."""
    return html('<g stroke="none" font-weight="700">{}</g>', text(x, y, words, size, fill))


def use(name: str, x: float = 0, y: float = 0, scale: float = 1) -> Markup:
    """Show a picture from the sprite."""
    if scale != 1:
        return html('<use href="#{}" transform="translate({} {})scale({})"/>', name, *map(number, (x, y, scale)))
    if x or y:
        return html('<use href="#{}" x="{}" y="{}"/>', name, number(x), number(y))
    return html('<use href="#{}"/>', name)


def transformed(transform: str, body: str) -> Markup:
    return html('<g transform="{}">{}</g>', transform, body)


def outlined(*parts: str, width: float = 1.1) -> Markup:
    return html('<g stroke="{}" stroke-width="{}" stroke-linejoin="round">{}</g>', INK, width, join(parts))


def picture(box: str, body: str, label: str = "", kind: str = "") -> Markup:
    """A whole `<svg>`. Without a label it is decoration."""
    told = html('role="img" aria-label="{}"', label) if label else Markup('aria-hidden="true"')
    return html('<svg viewBox="{}"{} {}>{}</svg>', box, _optional("class", kind), told, body)
