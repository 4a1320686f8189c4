"""A whole district as one picture, and the line that a train takes through it."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from ..engine import words
from ..engine.layout import OFFSETS, Laid, Layout, Square
from . import pen, rails, squares
from .markup import Markup, html, join
from .rails import HEIGHT, WIDTH, Point
from .squares import Scene

_EDGE_TOWARD = {offset: edge for edge, offset in OFFSETS.items()}


def _in_place(scene: Scene) -> Markup:
    x, y = scene.at[0] * WIDTH, -scene.at[1] * HEIGHT
    return html('<svg x="{}" y="{}" width="{}" height="{}">{}</svg>', x, y, WIDTH, HEIGHT, squares.draw(scene))


def draw(scenes: Iterable[Scene]) -> tuple[str, Markup]:
    """The view box and the body."""
    cards = list(scenes)
    xs, ys = [scene.at[0] for scene in cards], [scene.at[1] for scene in cards]
    box = f"{min(xs) * WIDTH} {-max(ys) * HEIGHT} {(max(xs) - min(xs) + 1) * WIDTH} {(max(ys) - min(ys) + 1) * HEIGHT}"
    return box, join(map(_in_place, cards))


def picture(scenes: Iterable[Scene]) -> Markup:
    cards = sorted(scenes)
    label = ". ".join(f"{words.square(scene.at)}: {squares.in_words(scene)}" for scene in cards)
    return pen.picture(*draw(cards), label, "board")


def course(layout: Layout, route: tuple[Square, ...]) -> list[Point]:
    """Points along a route's rails, from the middle of its first square to that of its last, in cards from the end."""
    eastward = len(route) > 1 and route[1] in layout.onward(route[0], "east")
    return _course(route, tuple([layout.cards[at] for at in route]), eastward)


@lru_cache(maxsize=512)  # Saves 18 µs a move.
def _course(route: tuple[Square, ...], cards: tuple[Laid, ...], eastward: bool) -> list[Point]:
    edges: dict[Square, set[str]] = {at: set() for at in route}
    for here, there in pairwise(route):
        edges[here].add(_EDGE_TOWARD[there[0] - here[0], there[1] - here[1]])
        edges[there].add(_EDGE_TOWARD[here[0] - there[0], here[1] - there[1]])
    points = []
    for at, laid in zip(route, cards, strict=True):
        rail = next(rail for rail in rails.of(laid) if edges[at] <= set(rail))
        shares = [0.5, 0.75] if at == route[0] else [0, 0.25, 0.5] if at == route[-1] else [0, 0.25, 0.5, 0.75]
        for share in shares:
            x, y, _ = rails.along(rail, rails.length(rail) * (share if eastward else 1 - share))
            points.append((at[0] + x / WIDTH, y / HEIGHT - at[1]))
    return [(round(x - points[-1][0], 2), round(y - points[-1][1], 2)) for x, y in points]
