"""One card of a district, with all that stands on it."""

from functools import lru_cache
from typing import NamedTuple

from ..engine import words
from ..engine.cards.facilities import SIGN_BOXES
from ..engine.district import NO_BOXES, Boxes
from ..engine.layout import Facility, Laid, Layout, Square
from ..engine.ruleset import Ruleset
from ..engine.state import Game
from ..engine.vehicles import Row, Vehicle
from . import pen, rails, trains
from .markup import EMPTY, Markup, html, join
from .rails import HEIGHT, MIDDLE, WIDTH
from .sprite import art
from .trains import Consist

_GROUND = {"office": "#f0dfb4", "industry": "#e6d7b8", "limits": "#d3d9b4", "building": "#d9d2c4"}
_GRASS = "#dde3bd"
_SERVING = "#e9e2bf"
# How far above or below the main each A/D track is drawn.
_AD_TRACKS = (0, 33, -27, -53)
_SLOT_TOP = 116
_SLOT_HEIGHT = 30
_GAP = 10


class Scene(NamedTuple):
    """All that one square shows. Equal scenes draw alike, so each is drawn once."""

    at: Square
    laid: Laid
    rules: Ruleset
    facility: Facility | None = None
    boxes: Boxes = NO_BOXES
    west: Row = ()
    east: Row = ()
    trains: tuple[Consist, ...] = ()


def in_use(game: Game, seat: int) -> dict[Square, Scene]:
    """The squares that may show more than their card."""
    district, standing = game.districts[seat], dict[Square, tuple[Consist, ...]]()
    for train in game.trains.values():
        if train.seat == seat and train.at is not None:
            standing[train.at] = (*standing.get(train.at, ()), Consist.of(train))
    cards, facilities = district.layout.cards, district.layout.facilities
    return {
        at: Scene(
            at,
            cards[at],
            game.rules,
            facilities.get(at),
            district.boxes_at(at),
            *district.sides(at),
            standing.get(at, ()),
        )
        for at in {*district.boxes, *district.cars, *standing}
    }


def cards_alone(layout: Layout) -> dict[Square, Scene]:
    return {at: Scene(at, laid, layout.rules, layout.facilities.get(at)) for at, laid in layout.cards.items()}


def scenes(game: Game, seat: int) -> dict[Square, Scene]:
    return cards_alone(game.districts[seat].layout) | in_use(game, seat)


def title(scene: Scene) -> str:
    return scene.rules.names[scene.facility.card if scene.facility else scene.laid.card]


def _name(name: str, x: float, y: float, room: float, anchor: str) -> Markup:
    return pen.text(x, y, name, min(20, room / len(name) * 1.68), anchor=anchor, kind="slab")


@lru_cache(maxsize=1024)  # Saves 16 µs a move.
def _slot(x: float, width: float, fill: str, edge: str, label: str, car: Vehicle | None) -> Markup:
    box = pen.rect(x, _SLOT_TOP, width - 2, _SLOT_HEIGHT, fill, corner=3, edge=edge, thick=1.5)
    middle = x + width / 2 - 1
    if car:
        return box + pen.use(trains.name(car), middle, _SLOT_TOP + 23, min(0.72, (width - 4) / 49))
    return box + pen.lettering(middle, _SLOT_TOP + 20, label, min(14, width / 3.1), edge)


def _boxes(facility: Facility, boxes: Boxes, has_sign: bool) -> Markup:
    green, red = boxes.green, boxes.red
    slots = [("#bfe0c2", "#1d5c33", "OUT", green[i] if i < len(green) else None) for i in range(facility.green)]
    first_sign = len(slots)
    if has_sign:
        loads = zip(SIGN_BOXES, boxes.sign, strict=True)
        slots += [("#ffd95e", pen.INK, box.upper(), load.car if load else None) for box, load in loads]
    slots += [("#f3c4bb", "#8f2114", "IN", red[i] if i < len(red) else None) for i in range(facility.red)]
    width = min(46, (WIDTH - 10) / max(len(slots), 1))
    left = (WIDTH - width * len(slots)) / 2 + 1
    drawn = [_slot(left + i * width, width, *slot) for i, slot in enumerate(slots)]
    for box, load in enumerate(boxes.sign):
        if load:
            tip = 7 if load.way == "out" else -7
            drawn.append(
                pen.shape(f"M{left + (first_sign + box + 0.5) * width - tip / 2:.0f} 103v11l{tip * 1.4} -5.5z", pen.INK)
            )
    return join(drawn)


@lru_cache(maxsize=256)  # Saves 6 µs a move.
def _premises(rules: Ruleset, card: str, workers: int, standing: int) -> Markup:
    """A facility's building, name and workers.

    `standing` counts the trains there. The upper A/D tracks take the place of the building.
    """
    drawn = EMPTY
    if standing < 3:
        staff = words.counted(workers, "Porter" if card in rules.offices else "Laborer")
        drawn = pen.use(art(card, rules), 46, 1, 0.76) + pen.text(WIDTH - 7, 38, staff, 15, anchor="end")
    if standing < 4:
        drawn += _name(rules.names[card], WIDTH - 7, 21, 128, "end")
    if card in rules.offices:
        tracks = min(rules.offices[card].tracks, max(2, standing))
        drawn += join(pen.line(f"M10 {MIDDLE + lift + 4}H249", "#6f6757", 2.4) for lift in _AD_TRACKS[1:tracks])
    return drawn


def _building(scene: Scene) -> Markup:
    drawn = pen.use(art(scene.laid.card, scene.rules), 50, 14, 1.6) + _name(title(scene), WIDTH / 2, 136, 240, "middle")
    if host := scene.laid.host:
        dx, dy = host[0] - scene.at[0], scene.at[1] - host[1]
        turn = {(1, 0): 0, (1, 1): 45, (0, 1): 90, (-1, 1): 135, (-1, 0): 180, (-1, -1): 225, (0, -1): 270}.get(
            (dx, dy), 315
        )
        arrow = pen.shape("M-9 -3h9v-6l10 9l-10 9v-6h-9z", pen.GREEN)
        drawn += pen.transformed(f"translate({WIDTH - 20} 20)rotate({turn})", arrow)
    return drawn


def _enhancements(laid: Laid, rules: Ruleset) -> Markup:
    if not laid.enhancements:
        return EMPTY
    step = min(72, 200 / len(laid.enhancements))
    icons = [pen.use(art(key, rules), WIDTH - 80 - i * step, 3, 0.76) for i, key in enumerate(laid.enhancements)]
    return join(icons) + _name(", ".join(rules.names[key] for key in laid.enhancements), WIDTH / 2, 136, 240, "middle")


def _cuts(train: Consist, rail: rails.Rail, start: float, scale: float, lift: float) -> Markup:
    """A handle between each two vehicles, which the table lights when those cars may be set out."""
    handles = []
    for gap in range(1, len(train.row)):
        x, y, _ = rails.along(rail, start + trains.width(train.row[:gap]) * scale)
        spot = trains.coupling(train, gap)
        handles.append(html('<use href="#cut" class="cut" data-spot="{}" x="{:.0f}" y="{:.0f}"/>', spot, x, y + lift))
    return join(handles)


def _stock(scene: Scene) -> Markup:
    if not (scene.trains or scene.west or scene.east):
        return EMPTY
    rail = rails.of(scene.laid)[0]
    span = rails.length(rail)
    widest = max((trains.width(train.row) for train in scene.trains), default=0)
    west, east = (trains.width(side) + (_GAP if side and scene.trains else 0) for side in (scene.west, scene.east))
    scale = min(0.72 if len(scene.trains) > 2 else 1, (span - 4) / (west + widest + east))
    start = (span - (west + widest + east) * scale) / 2
    drawn = trains.on_rail(scene.west, None, rail, start, scale)
    drawn += trains.on_rail(scene.east, None, rail, span - start - trains.width(scene.east) * scale, scale)
    for train, lift in zip(scene.trains, _AD_TRACKS, strict=False):
        begins = start + (west + (widest - trains.width(train.row)) / 2) * scale
        body = trains.on_rail(train.row, train, rail, begins, scale, lift) + _cuts(train, rail, begins, scale, lift)
        drawn += html('<g class="train" data-pick="train:{0}" data-spot="train:{0}">{1}</g>', train.id, body)
    return drawn


@lru_cache(maxsize=1024)  # Saves 12 µs a move.
def _face(scene: Scene, standing: int) -> Markup:
    """The card and its coordinates, without the cars and trains. `standing` counts the trains."""
    return _card(scene, standing) + pen.text(6, 18, words.square(scene.at), 16, "#57503f", "start")


def _card(scene: Scene, standing: int) -> Markup:
    laid, rules = scene.laid, scene.rules
    ground = _SERVING if laid.card in rules.modifiers else _GROUND.get(laid.shape, _GRASS)
    drawn = pen.rect(0, 0, WIDTH, HEIGHT, ground, edge="#00000030", thick=2)
    if laid.shape == "building":
        return drawn + _building(scene)
    drawn += pen.use(rails.symbol(laid.shape, laid.arc))
    if facility := scene.facility:
        drawn += _premises(rules, facility.card, facility.workers, standing)
        return drawn + _boxes(facility, scene.boxes, laid.shape == "industry")
    if laid.card == "limits":
        return drawn + pen.use("art-limits", 90, 6, 0.8) + _name("Limits", WIDTH / 2, 128, 240, "middle")
    if rules.track[laid.card].sharp:
        drawn += pen.text(WIDTH - 8, 22, "Sharp", 18, pen.RED, "end", "slab")
    return drawn + _enhancements(laid, rules)


def draw(scene: Scene) -> Markup:
    """The inside of the square's picture."""
    return _face(scene._replace(west=(), east=(), trains=()), len(scene.trains)) + _stock(scene)


def in_words(scene: Scene) -> str:
    """The square's text form."""
    laid, boxes = scene.laid, scene.boxes
    parts = [title(scene)]
    if laid.arc:
        parts.append(" and ".join(f"{west} to {east}" for west, east in rails.of(laid)))
    parts += [scene.rules.names[key] for key in laid.enhancements]
    parts += [f"serves {words.square(laid.host)}"] if laid.host else []
    parts += [f"{box} box: {words.row(cars)}" for box, cars in (("green", boxes.green), ("red", boxes.red)) if cars]
    loads = zip(SIGN_BOXES, boxes.sign, strict=True)
    parts += [f"{box.upper()}: {words.car(load.car)} going {load.way}" for box, load in loads if load]
    parts += [f"standing west: {words.row(scene.west)}"] if scene.west else []
    parts += [f"{words.train(train.id)}, {train.direction}bound: {words.row(train.row)}" for train in scene.trains]
    parts += [f"standing{' east' if scene.trains else ''}: {words.row(scene.east)}"] if scene.east else []
    return "; ".join(parts)
