"""The country that Mainline cards cross. Each picture is 240 by 60, and is cropped from both sides to fit its card."""

from ..markup import Markup, join
from ..pen import (
    BRICK,
    COAL,
    INK,
    OCHRE,
    SLATE,
    STEEL,
    STONE,
    WATER,
    WHITE,
    WOOD,
    disc,
    line,
    outlined,
    rect,
    shape,
    transformed,
    use,
)
from .parts import gabled, pine, tank, tree

WIDTH, HEIGHT = 240, 60

_SKY = rect(0, 0, WIDTH, HEIGHT, "#dcebea")
_MEADOW = "#a9bf7d"
_HILL = "#87a565"
_ROCK = "#9a8f80"


def _field(fill: str) -> Markup:
    return _SKY + rect(0, 40, WIDTH, 20, fill)


def _poles() -> Markup:
    return line(join(f"M{x} 52V22m-6 5h12" for x in range(30, 240, 45)), WOOD, 2) + line("M0 27h240", SLATE, 0.6)


TERRAIN = {
    "plains": _field("#e3c66f")
    + disc(155, 24, 9, "#f6dd8a")
    + transformed("translate(40 0)scale(.75)", outlined(gabled(52, 26, 16, BRICK), tank(82, 10, 28, STONE)))
    + line("M0 47h240M0 53h240", OCHRE, 1.5, dashes="2 5"),
    "trestle": _SKY
    + rect(0, 46, WIDTH, 14, WATER)
    + shape("M0 34h62l22 26H0zM240 34h-62l-22 26h84z", _HILL)
    + line("M70 60l16 -36h68l16 36M86 24l17 36l17 -36l17 36l17 -36M86 24v36M120 24v36M154 24v36", BRICK, 2.5),
    "doubleTrack": _field(_MEADOW) + _poles() + line("M0 44h240M0 48h240", SLATE, 1.5),
    "curves": _field(_MEADOW)
    + shape("M0 42q60 -24 120 -4t120 -6v28H0z", _HILL)
    + line("M0 56C50 58 110 52 80 42S120 26 150 36S140 56 240 54", SLATE, 3.5)
    + outlined(tree(56, 6, 44), tree(186, 7, 46), width=0.6),
    "tunnel": _SKY
    + shape("M10 60L70 16l20 10l32 -24l36 26l18 -8l56 40z", _ROCK)
    + shape("M122 2l16 12l-10 -2l-7 6l-5 -6l-9 1z", WHITE)
    + shape("M98 60V46a22 22 0 0 1 44 0v14z", STONE)
    + shape("M105 60V46a15 15 0 0 1 30 0v14z", COAL),
    "hilly": _SKY
    + shape("M0 50q40 -50 90 -12q40 -44 84 -6q30 -20 66 6v22H0z", _HILL)
    + shape("M0 60q70 -36 130 -8q50 -26 110 8z", _MEADOW)
    + pine(60, 14, 34)
    + pine(128, 14, 26)
    + pine(142, 11, 26),
    "heavyGrade": _SKY
    + shape("M0 54L60 30l20 6l70 -30l20 6l50 -12h20v60H0z", _ROCK)
    + shape("M0 60L240 18v42z", "#7d7468")
    + line("M0 60L240 18", INK, 2)
    + pine(70, 14, 46)
    + pine(140, 16, 34)
    + pine(190, 13, 26),
    "uncontrolledSiding": _field(_MEADOW)
    + line("M44 60l20 -14h60l20 14", SLATE, 3.5)
    + use("boxcar-empty", 94, 43, 0.55)
    + line("M160 60V36", INK, 2)
    + disc(160, 34, 5, BRICK),
    "interchange": _field(STONE)
    + line("M30 60l30 -18h180M90 60l14 -9h136M0 42h60", SLATE, 2.5)
    + use("tank-loaded", 96, 40, 0.55)
    + use("boxcar-loaded", 124, 40, 0.55)
    + use("hopper-loaded", 152, 40, 0.55)
    + line("M184 60V20h-14m14 0h14", STEEL, 3),
}
