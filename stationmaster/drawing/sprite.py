"""Every picture, once. A page that shows any drawing includes this."""

from functools import cache

from ..engine.cards.track import RAILS
from ..engine.ruleset import Ruleset
from ..engine.vehicles import CARS
from . import pen, rails, trains
from .art import stock
from .art.buildings import BUILDINGS
from .art.emblems import EMBLEMS
from .art.terrain import TERRAIN
from .markup import Markup, html, join

_PIECES = [("straight", ""), *((shape, arc) for shape in ("curve", "turnout") for arc in RAILS if arc)]
# A card with no picture of its own, such as a variant's, borrows that of another of its group.
_STAND_INS = {
    "office": "terminal", "industry": "freightHouse", "modifier": "expressAgency", "enhancement": "interlocking",
    "mainline": "helpers", "maneuver": "redFlags", "space": "cityBlocks", "action": "perDiemInventory",
}  # fmt: skip


def art(key: str, rules: Ruleset) -> str:
    """The sprite's name for a card's picture."""
    if key in BUILDINGS or key in EMBLEMS or key in TERRAIN:
        return f"art-{key}"
    return f"art-{_STAND_INS[rules.cards[key].group] if key in rules.cards else 'plains'}"


@cache
def definitions() -> Markup:
    drawn = {
        "engine-east": stock.engine(),
        "engine-west": Markup('<use href="#engine-east" transform="scale(-1 1)"/>'),
        "caboose": stock.caboose(),
        "cut": stock.cut_handle(),
        **{trains.name(car): stock.car(car.kind, car.loaded) for car in CARS},
        **{rails.symbol(*piece): rails.track(*piece) for piece in _PIECES},
        **{f"art-{key}": pen.outlined(body) for key, body in (BUILDINGS | EMBLEMS).items()},
        **{f"art-{key}": body for key, body in TERRAIN.items()},
    }
    return html("<defs>{}</defs>", join(html('<g id="{}">{}</g>', name, body) for name, body in drawn.items()))


def sprite() -> Markup:
    return html('<svg class="sprite" width="0" height="0" aria-hidden="true">{}</svg>', definitions())
