"""Rails, drawn from the engine's own connection table."""

from functools import cache
from itertools import pairwise
from math import atan2, degrees, hypot

from ..engine.layout import Laid, rails
from ..engine.ruleset import Ruleset
from . import pen
from .markup import Markup

WIDTH, HEIGHT = 259, 150
MIDDLE = HEIGHT / 2
BOX = f"0 0 {WIDTH} {HEIGHT}"

Point = tuple[float, float]
Rail = tuple[str, str]

THROUGH: Rail = ("west", "east")
_EDGES: dict[str, Point] = {
    "west": (0, MIDDLE),
    "east": (WIDTH, MIDDLE),
    "north": (WIDTH / 2, 0),
    "south": (WIDTH / 2, HEIGHT),
}
_SAMPLES = 12
_GAUGE = 5


def of(laid: Laid) -> tuple[Rail, ...]:
    return rails(laid.shape, laid.arc)


@cache  # Saves 6 µs a move.
def centre_line(rail: Rail) -> tuple[Point, ...]:
    """Points along a rail, from its west end to its east end."""
    (x0, y0), (x2, y2) = _EDGES[rail[0]], _EDGES[rail[1]]
    if rail == THROUGH:
        return (x0, y0), (x2, y2)
    # This control point makes the leg level at the side, and 45° at the top or bottom.
    x1 = WIDTH / 2 + (-MIDDLE if "west" in rail else MIDDLE)
    steps = (step / _SAMPLES for step in range(_SAMPLES + 1))
    return tuple(
        (
            (1 - t) ** 2 * x0 + 2 * t * (1 - t) * x1 + t * t * x2,
            (1 - t) ** 2 * y0 + 2 * t * (1 - t) * MIDDLE + t * t * y2,
        )
        for t in steps
    )


@cache  # Saves 5 µs a move.
def length(rail: Rail) -> float:
    return sum(hypot(x1 - x0, y1 - y0) for (x0, y0), (x1, y1) in pairwise(centre_line(rail)))


def along(rail: Rail, distance: float) -> tuple[float, float, float]:
    """The point this far from the west end, and the rail's slope there in degrees."""
    line = centre_line(rail)
    for (x0, y0), (x1, y1) in pairwise(line):
        piece = hypot(x1 - x0, y1 - y0)
        if distance <= piece or (x1, y1) == line[-1]:
            break
        distance -= piece
    share = min(distance / piece, 1)
    return x0 + (x1 - x0) * share, y0 + (y1 - y0) * share, degrees(atan2(y1 - y0, x1 - x0))


def _overrun(rail: Rail) -> list[Point]:
    """The line carried past the card's edges, so that a slanting rail is cut off by the edge and meets the next."""
    points = list(centre_line(rail))
    slope = 1 if points[-1][1] > points[0][1] else -1
    (x0, y0), (x1, y1) = points[0], points[-1]
    before = [(x0 - 16, y0 - 16 * slope)] if rail[0] != "west" else []
    beyond = [(x1 + 16, y1 + 16 * slope)] if rail[1] != "east" else []
    return before + points + beyond


def _path(points: list[Point], offset: float = 0) -> str:
    moved = []
    for index, (x, y) in enumerate(points):
        (x0, y0), (x1, y1) = points[max(index - 1, 0)], points[min(index + 1, len(points) - 1)]
        span = hypot(x1 - x0, y1 - y0)
        moved.append(f"{x - offset * (y1 - y0) / span:.1f} {y + offset * (x1 - x0) / span:.1f}")
    return "M" + " ".join(moved)


def track(shape: str, arc: str) -> Markup:
    """The ballast, ties and rails of a card of this shape."""
    courses = [_overrun(rail) for rail in rails(shape, arc)]
    centre = "".join(_path(course) for course in courses)
    steel = "".join(_path(course, side * _GAUGE) for course in courses for side in (-1, 1))
    return (
        pen.line(centre, "#c4b897", 26)
        + pen.line(centre, "#97795a", 19, dashes="4 6.36", offset=-3)
        + pen.line(steel, "#45464b", 2.6)
    )


def symbol(shape: str, arc: str) -> str:
    """The sprite's name for the rails of a card of this shape."""
    return "rails-" + "-".join(west[0] + east[0] for west, east in rails(shape, arc))


def name(card: str, arc: str, rules: Ruleset) -> str:
    """The sprite's name for this card's rails."""
    return symbol(rules.shapes[card], arc)
