"""The district maps: a row of squares for each Y, north at the top."""

from functools import lru_cache

from stationmaster.drawing import pen, rails, squares
from stationmaster.drawing.markup import EMPTY, html, join
from stationmaster.drawing.squares import Scene
from stationmaster.engine import words
from stationmaster.engine.layout import OFFICE, Layout, Square
from stationmaster.engine.state import Game
from stationmaster.engine.view import SeatView

from .boards import Board, Names
from .cache import PanelCache
from .pieces import Piece

# A larger map, which only a set position makes, shows just the empty squares that touch a card.
_DENSE = 600


def spot(seat: int, at: Square) -> str:
    """The name by which the page lights a square, or asks about it."""
    return f"square:{seat}:{words.square(at)}"


def _square(seat: int, at: Square, scene: Scene | None) -> Piece:
    name = words.square(at)
    if scene is None:
        body = html('<button tabindex="-1" aria-label="{0}: empty">{0}</button>', name)
    else:
        pick = html(' data-pick="train:{}"', scene.trains[0].id) if len(scene.trains) == 1 else EMPTY
        label, drawn = f"{name}: {squares.in_words(scene)}", pen.picture(rails.BOX, squares.draw(scene))
        body = html(
            '<button tabindex="{}" aria-label="{}"{}>{}</button>', 0 if at == OFFICE else -1, label, pick, drawn
        )
    kind = "square" if scene else "square empty"
    return Piece("div", f"s{seat}_{at[0]}_{at[1]}", body, class_=kind, data_spot=spot(seat, at))


# Two caches, so that the endless kinds of busy square can't push out the few kinds of bare card.
# They save 44 and 33 µs a move.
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


def _bare_rows(seat: int, layout: Layout) -> dict[int, Piece]:
    """The rows, with the cards alone."""
    columns, shown = _extent(layout)
    rows, scenes = {}, squares.cards_alone(layout)
    for y, xs in shown.items():
        row, expected = list[Piece](), columns[0]
        for x in xs:
            if x > expected:
                gap = pen.picture(f"0 0 {(x - expected) * rails.WIDTH} {rails.HEIGHT}", "")
                row.append(Piece("div", f"gap{seat}_{x}_{y}", gap, class_="gap"))
            row.append(_bare_square(seat, (x, y), scenes.get((x, y))))
            expected = x + 1
        margin = not any((x, y) in layout.cards for x in xs)
        rows[y] = Piece("div", f"row{seat}_{y}", tuple(row), class_="row margin" if margin else "row")
    return rows


def _map(seat: int, owner: str, bare: dict[int, Piece], in_use: dict[Square, Scene]) -> Piece:
    rows = bare.copy()
    for at, scene in in_use.items():
        square, row = _busy_square(seat, at, scene), rows[at[1]].content
        assert not isinstance(row, str)
        rows[at[1]] = rows[at[1]].holding(tuple([square if old.id == square.id else old for old in row]))
    label = f"{owner}'s district"
    return Piece("div", f"district-{seat}", tuple(rows.values()), class_="district", role="group", aria_label=label)


def districts(game: Game, names: Names, cache: PanelCache) -> Piece:
    maps = []
    for seat, player in enumerate(game.seating):
        bare = cache.call(_bare_rows, seat, game.districts[seat].layout, slot=seat)
        maps.append(cache.call(_map, seat, names[player], bare, squares.in_use(game, seat), slot=seat))
    return Piece("div", "districts", tuple(maps))


def tabs(view: SeatView, board: Board) -> Piece:
    """The buttons that choose which district is shown."""
    slot = view.players if view.viewer is None else view.viewer
    return board.cache.call(_tabs, view.seating, view.viewer, board.names, slot=slot)


def _tabs(seating: tuple[int, ...], viewer: int | None, names: Names) -> Piece:
    mine = "" if viewer is None else seating.index(viewer)
    buttons = join(
        html(
            '<button class="p{}" data-show="{}">{}</button>',
            player,
            seat,
            "Your district" if seat == mine else names[player],
        )
        for seat, player in enumerate(seating)
    )
    return Piece("nav", "district-tabs", buttons, aria_label="Districts", data_mine=mine)
