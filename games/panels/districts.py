"""The district maps: a row of squares for each Y, north at the top."""

from collections.abc import Hashable
from functools import lru_cache
from html import escape

from stationmaster.drawing import pen, rails, squares
from stationmaster.drawing.squares import Scene
from stationmaster.engine import words
from stationmaster.engine.layout import OFFICE, Layout, Square
from stationmaster.engine.view import SeatView

from .chart import Names
from .pieces import Given, Piece, text

# A larger map, which only a set position makes, shows just the empty squares that touch a card.
_DENSE = 600


def spot(seat: int, at: Square) -> str:
    return f"square:{seat}:{words.square(at)}"


@lru_cache(maxsize=16384)
def _square(seat: int, at: Square, scene: Scene | None) -> Piece:
    name = words.square(at)
    if scene is None:
        body = f'<button tabindex="-1" aria-label="{name}: empty">{name}</button>'
    else:
        pick = f' data-pick="train:{scene.trains[0].id}"' if len(scene.trains) == 1 else ""
        label = escape(f"{name}: {squares.in_words(scene)}")
        drawn = pen.picture(rails.BOX, squares.draw(scene))
        body = f'<button tabindex="{0 if at == OFFICE else -1}" aria-label="{label}"{pick}>{drawn}</button>'
    return Piece(
        "div", f"s{seat}_{at[0]}_{at[1]}", f'class="square{" empty" * (not scene)}" data-spot="{spot(seat, at)}"', body
    )


@lru_cache(maxsize=2048)
def _extent(layout: Layout) -> tuple[range, dict[int, list[int]]]:
    """The columns, and the squares shown in each row: every card, and anywhere that one could go next."""
    shown = set(layout.cards)
    for (x, y), laid in layout.cards.items():
        reach = (-1, 0, 1) if (x, y) in layout.facilities else (0,)
        if laid.shape != "building":
            shown.update((x + dx, y + dy) for dx in reach for dy in (-1, 0, 1))
            shown.update((x + dx, y) for dx in (-1, 1) if layout.inside((x + dx, y)))
    xs, ys = [x for x, _ in shown], [y for _, y in shown]
    columns, rows = range(min(xs), max(xs) + 1), range(max(ys), min(ys) - 1, -1)
    dense = len(columns) * len(rows) <= _DENSE
    return columns, {y: [x for x in columns if dense or (x, y) in shown] for y in rows}


@lru_cache(maxsize=2048)
def _map(seat: int, owner: str, district: Given[SeatView]) -> Piece:
    view = district.take()
    columns, shown = _extent(view.districts[seat].layout)
    by_square = squares.scenes(view, seat)
    rows = []
    for y, xs in shown.items():
        row, expected = [], columns[0]
        for x in xs:
            if x > expected:
                gap = pen.picture(f"0 0 {(x - expected) * rails.WIDTH} {rails.HEIGHT}", "")
                row.append(Piece("div", f"gap{seat}_{x}_{y}", 'class="gap"', gap))
            row.append(_square(seat, (x, y), by_square.get((x, y))))
            expected = x + 1
        margin = not any((x, y) in by_square for x in xs)
        rows.append(Piece("div", f"row{seat}_{y}", f'class="row{" margin" * margin}"', tuple(row)))
    label = escape(f"{owner}'s district")
    return Piece("div", f"district-{seat}", f'class="district" role="group" aria-label="{label}"', tuple(rows))


def contents(view: SeatView, seat: int) -> Hashable:
    """All that is built or stands in a district, as a key."""
    district = view.districts[seat]
    standing = [(train.id, train.at, train.direction, train.row) for train in view.trains_in(seat)]
    return (
        district.layout,
        tuple(district.cars.items()),
        tuple(district.cars_west.items()),
        tuple(district.boxes.items()),
        *standing,
    )


def districts(view: SeatView, names: Names) -> Piece:
    maps = tuple(
        _map(seat, names[player], Given(view, contents(view, seat))) for seat, player in enumerate(view.seating)
    )
    return Piece("div", "districts", "", maps)


def tabs(view: SeatView, names: Names) -> Piece:
    return _tabs(view.seating, view.viewer, names)


@lru_cache(maxsize=2048)
def _tabs(seating: tuple[int, ...], viewer: int | None, names: Names) -> Piece:
    mine = "" if viewer is None else seating.index(viewer)
    buttons = "".join(
        (
            f'<button class="p{player}" '
            f'data-show="{seat}">{"Your district" if seat == mine else text(names[player])}</button>'
        )
        for seat, player in enumerate(seating)
    )
    return Piece("nav", "district-tabs", f'aria-label="Districts" data-mine="{mine}"', buttons)
