"""Parts that pictures are put together from. A picture is 100 wide, and stands on the line y = 60."""

from ..markup import Markup, html, join
from ..pen import CREAM, GLOW, INK, LEAF, SLATE, STONE, WHITE, WOOD, disc, lettering, line, rect, shape

GROUND = 60


def windows(x: float, y: float, across: int, down: int = 1, step: float = 9, fill: str = GLOW) -> Markup:
    return join(rect(x + i * step, y + j * 10, 5, 6, fill) for i in range(across) for j in range(down))


def block(x: float, width: float, height: float, wall: str) -> Markup:
    """A flat-roofed building with a cornice."""
    return rect(x, GROUND - height, width, height, wall) + rect(x - 1.5, GROUND - height - 2, width + 3, 3, STONE)


def gabled(x: float, width: float, height: float, wall: str, roof: str = SLATE) -> Markup:
    eaves = GROUND - height
    return rect(x, eaves, width, height, wall) + shape(
        f"M{x - 3} {eaves}l{width / 2 + 3} -{width / 3:.1f}L{x + width + 3} {eaves}z", roof
    )


def hipped(x: float, width: float, height: float, wall: str, roof: str = SLATE) -> Markup:
    eaves = GROUND - height
    return rect(x, eaves, width, height, wall) + shape(f"M{x - 6} {eaves}l11 -10h{width - 10}l11 10z", roof)


def door(x: float, width: float = 8, height: float = 13, fill: str = WOOD) -> Markup:
    return rect(x, GROUND - height, width, height, fill)


def smoke(x: float, y: float) -> Markup:
    puffs = disc(x + 2, y - 3, 3, WHITE) + disc(x + 8, y - 5, 4, WHITE) + disc(x + 15, y - 5, 3, WHITE)
    return html('<g stroke="none" opacity=".85">{}</g>', puffs)


def chimney(x: float, height: float, fill: str) -> Markup:
    return shape(f"M{x} {GROUND}l1.5 -{height}h6l1.5 {height}z", fill) + smoke(x + 4, GROUND - height)


def tank(x: float, width: float, height: float, fill: str) -> Markup:
    top = GROUND - height
    return shape(f"M{x} {GROUND}V{top}q{width / 2} -8 {width} 0V{GROUND}z", fill) + line(
        f"M{x} {top + 6}h{width}", INK, 0.7
    )


def tree(x: float, size: float = 9, base: float = GROUND) -> Markup:
    return rect(x - 1.5, base - size, 3, size, WOOD) + disc(x, base - size * 1.7, size, LEAF)


def pine(x: float, size: float, base: float = GROUND) -> Markup:
    return shape(f"M{x} {base - size}l{size / 3:.1f} {size}h-{size / 1.5:.1f}z", "#3f6b48")


def heap(x: float, width: float, height: float, fill: str) -> Markup:
    return shape(f"M{x} {GROUND}q{width / 2} -{height * 2} {width} 0z", fill)


def crate(x: float, y: float, size: float, fill: str = "#c9975a") -> Markup:
    return rect(x, y, size, size, fill) + line(f"M{x} {y}l{size} {size}m0 -{size}l-{size} {size}", INK, 0.7)


def board(x: float, y: float, width: float, words: str, fill: str = CREAM, ink: str = INK) -> Markup:
    return rect(x, y, width, 10, fill) + lettering(x + width / 2, y + 8, words, 8, ink)


def post(x: float, height: float) -> Markup:
    return rect(x - 1.5, GROUND - height, 3, height, WOOD)


def wheel(x: float, y: float, radius: float = 5) -> Markup:
    return disc(x, y, radius, INK) + disc(x, y, radius / 2.4, STONE)


def truck(x: float, body: str) -> Markup:
    cab = shape(f"M{x + 30} 54V38h9l4 8h6v8z", body) + rect(x + 32, 40, 6, 6, GLOW)
    return rect(x, 32, 29, 22, CREAM) + cab + wheel(x + 9, 55) + wheel(x + 41, 55)


def figure(x: float, coat: str) -> Markup:
    hat = rect(x - 4, 33, 8, 2, INK) + rect(x - 2.5, 29, 5, 4, INK)
    return shape(f"M{x - 5} 60l2 -18h6l2 18z", coat) + disc(x, 38.5, 3.6, "#e8c39e") + hat
