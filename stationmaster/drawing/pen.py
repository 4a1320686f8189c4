"""SVG elements as text, and the colours that the art is drawn in."""

from html import escape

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


def number(value: float) -> str:
    return f"{round(value, 2):g}"


def rect(x: float, y: float, width: float, height: float, fill: str, more: str = "") -> str:
    size = f'width="{number(width)}" height="{number(height)}"'
    return f'<rect x="{number(x)}" y="{number(y)}" {size} fill="{fill}"{more and " " + more}/>'


def disc(x: float, y: float, radius: float, fill: str) -> str:
    return f'<circle cx="{number(x)}" cy="{number(y)}" r="{number(radius)}" fill="{fill}"/>'


def shape(path: str, fill: str) -> str:
    return f'<path d="{path}" fill="{fill}"/>'


def line(path: str, colour: str = INK, width: float = 1.5, more: str = "") -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"{more and " " + more}/>'


def text(x: float, y: float, words: str, size: float, fill: str = INK, anchor: str = "middle", kind: str = "") -> str:
    """Draw some words. `kind` is a class: `slab` for the display face."""
    place = f'x="{number(x)}" y="{number(y)}" font-size="{number(size)}" text-anchor="{anchor}"'
    styled = f' class="{kind}"' if kind else ""
    return f'<text {place} fill="{fill}"{styled}>{escape(words, quote=False)}</text>'


def lettering(x: float, y: float, words: str, size: float, fill: str = INK) -> str:
    """Text inside an outlined picture."""
    return f'<g stroke="none" font-weight="700">{text(x, y, words, size, fill)}</g>'


def use(name: str, x: float = 0, y: float = 0, scale: float = 1) -> str:
    if scale != 1:
        return f'<use href="#{name}" transform="translate({number(x)} {number(y)})scale({number(scale)})"/>'
    return f'<use href="#{name}" x="{number(x)}" y="{number(y)}"/>' if x or y else f'<use href="#{name}"/>'


def outlined(*parts: str, width: float = 1.1) -> str:
    return f'<g stroke="{INK}" stroke-width="{width}" stroke-linejoin="round">{"".join(parts)}</g>'


def picture(box: str, body: str, label: str = "", kind: str = "") -> str:
    """A whole `<svg>`. Without a label it is decoration."""
    told = f'role="img" aria-label="{escape(label)}"' if label else 'aria-hidden="true"'
    styled = f' class="{kind}"' if kind else ""
    return f'<svg viewBox="{box}"{styled} {told}>{body}</svg>'


def marker(x: float, y: float, glyph: str, label: str, move: int) -> str:
    """A point on a chart that links to a move."""
    dot = disc(x, y, 8, INK) + lettering(x, y + 4, glyph, 11, CREAM)
    return (
        f'<a href="?move={move}" data-seek="{move}" aria-label="{escape(label)}">'
        f"<title>{escape(label)}</title>{dot}</a>"
    )
