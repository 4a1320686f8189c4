"""The district maps: a row of squares for each Y, north at the top."""

from functools import lru_cache
from html import escape

from stationmaster.drawing import pen, rails, squares
from stationmaster.drawing.squares import Scene
from stationmaster.engine import words
from stationmaster.engine.layout import OFFICE, Layout, Square
from stationmaster.engine.view import SeatView

from .chart import Names
from .pieces import Piece, text
from .sketches import Sketches

# A larger map, which only a set position makes, shows just the empty squares that touch a card.
_DENSE = 600


def spot(seat: int, at: Square) -> str:
    return f"square:{seat}:{words.square(at)}"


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


# Bare cards are few, and alike at many tables. Apart, the endless kinds of busy square can't push them out.
_bare_square, _busy_square = lru_cache(maxsize=4096)(_square), lru_cache(maxsize=2048)(_square)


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


def _bare(seat: int, layout: Layout) -> dict[int, Piece]:
    """The rows, with the cards alone."""
    columns, shown = _extent(layout)
    rows, scenes = {}, squares.cards_alone(layout)
    for y, xs in shown.items():
        row, expected = list[Piece](), columns[0]
        for x in xs:
            if x > expected:
                gap = pen.picture(f"0 0 {(x - expected) * rails.WIDTH} {rails.HEIGHT}", "")
                row.append(Piece("div", f"gap{seat}_{x}_{y}", 'class="gap"', gap))
            row.append(_bare_square(seat, (x, y), scenes.get((x, y))))
            expected = x + 1
        margin = not any((x, y) in layout.cards for x in xs)
        rows[y] = Piece("div", f"row{seat}_{y}", 'class="row margin"' if margin else 'class="row"', tuple(row))
    return rows


def _map(view: SeatView, seat: int, owner: str, sketches: Sketches) -> Piece:
    layout = view.districts[seat].layout
    rows = sketches.of(("cards", seat), layout, _bare, seat, layout).copy()
    for at, scene in squares.in_use(view, seat).items():
        square, (tag, id, attributes, row) = _busy_square(seat, at, scene), rows[at[1]]
        assert not isinstance(row, str)
        rows[at[1]] = Piece(tag, id, attributes, tuple([square if old.id == square.id else old for old in row]))
    label = escape(f"{owner}'s district")
    return Piece("div", f"district-{seat}", f'class="district" role="group" aria-label="{label}"', tuple(rows.values()))


def districts(view: SeatView, names: Names, contents: list[list[object]], sketches: Sketches) -> Piece:
    maps = [
        sketches.of(("map", seat), (player, contents[seat]), _map, view, seat, names[player], sketches)
        for seat, player in enumerate(view.seating)
    ]
    return Piece("div", "districts", "", tuple(maps))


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
