"""Every picture, once. A page that shows any drawing includes this."""

from functools import cache

from ..engine.cards.track import TRACK
from ..engine.layout import rails as rails_of
from ..engine.vehicles import CARS
from . import pen, rails, trains
from .art import stock
from .art.buildings import BUILDINGS
from .art.emblems import EMBLEMS
from .art.terrain import TERRAIN


@cache
def definitions() -> str:
    drawn = {
        "engine-east": stock.engine(),
        "engine-west": '<use href="#engine-east" transform="scale(-1 1)"/>',
        "caboose": stock.caboose(),
        "cut": stock.cut_handle(),
        **{trains.name(car): stock.car(car.kind, car.loaded) for car in CARS},
        **{rails.name(key, arc): rails.track(rails_of(key, arc)) for key, card in TRACK.items() for arc in card.arcs},
        **{f"art-{key}": pen.outlined(art) for key, art in (BUILDINGS | EMBLEMS).items()},
        **{f"art-{key}": art for key, art in TERRAIN.items()},
    }
    return "<defs>" + "".join(f'<g id="{name}">{art}</g>' for name, art in drawn.items()) + "</defs>"


def sprite() -> str:
    return f'<svg class="sprite" width="0" height="0" aria-hidden="true">{definitions()}</svg>'
