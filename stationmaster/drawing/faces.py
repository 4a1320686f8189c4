"""The picture on a card in the hand."""

from functools import cache

from ..engine.cards.track import TRACK
from ..engine.cards.trains import TRAINS, TrainCard
from ..engine.vehicles import CABOOSE, EMPTY, ENGINE, LOADED, Row
from . import pen, rails, trains
from .art.terrain import HEIGHT, TERRAIN, WIDTH


def sample_consist(card: TrainCard) -> Row:
    """A row that the card could be made up with, heading east."""
    freight = (EMPTY if card.freight_state == "empty" else LOADED)[card.freight_kind or "boxcar"]
    return (CABOOSE,) * card.caboose + (LOADED["coach"],) * card.coaches + (freight,) * card.freight + (ENGINE,)


def _train(card: TrainCard) -> str:
    direction = "east" if card.extra else card.direction
    cars = sample_consist(card)[:-1]
    scale = min(0.6, 96 / max(trains.width(cars), 1))
    engine = trains.on_rail((ENGINE,), trains.Consist(card.id, direction, ()), rails.THROUGH, 21, 1, 34 - rails.MIDDLE)
    return engine + trains.on_rail(
        cars, None, rails.THROUGH, 50 - trains.width(cars) * scale / 2, scale, 58 - rails.MIDDLE
    )


@cache
def face(key: str) -> str:
    if key in TRACK:
        return pen.picture(rails.BOX, pen.use(rails.name(key, TRACK[key].arcs[0])), kind="face")
    if key in TERRAIN:
        sliced = 'preserveAspectRatio="xMidYMax slice"'
        return (
            f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" {sliced} class="face" '
            f'aria-hidden="true">{pen.use(f"art-{key}")}</svg>'
        )
    return pen.picture("0 0 100 62", _train(TRAINS[key]) if key in TRAINS else pen.use(f"art-{key}"), kind="face")
