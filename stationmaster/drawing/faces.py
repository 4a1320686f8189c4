"""The picture on a card in the hand."""

from functools import lru_cache

from ..engine.cards.trains import TrainCard
from ..engine.ruleset import Ruleset
from ..engine.vehicles import CABOOSE, EMPTY, ENGINE, LOADED, Row
from . import pen, rails, trains
from .art.terrain import HEIGHT, WIDTH
from .markup import Markup, html
from .sprite import art


def sample_consist(card: TrainCard) -> Row:
    """A row that the card could be made up with, heading east."""
    freight = (EMPTY if card.freight_state == "empty" else LOADED)[card.freight_kind or "boxcar"]
    return (CABOOSE,) * card.caboose + (LOADED["coach"],) * card.coaches + (freight,) * card.freight + (ENGINE,)


def _train(card: TrainCard) -> Markup:
    direction = "east" if card.extra else card.direction
    cars = sample_consist(card)[:-1]
    scale = min(0.6, 96 / max(trains.width(cars), 1))
    engine = trains.on_rail((ENGINE,), trains.Consist(card.id, direction, ()), rails.THROUGH, 21, 1, 34 - rails.MIDDLE)
    return engine + trains.on_rail(
        cars, None, rails.THROUGH, 50 - trains.width(cars) * scale / 2, scale, 58 - rails.MIDDLE
    )


@lru_cache(maxsize=512)  # Saves 8 µs a move.
def face(key: str, rules: Ruleset) -> Markup:
    if key in rules.track:
        return pen.picture(rails.BOX, pen.use(rails.name(key, rules.track[key].arcs[0], rules)), kind="face")
    if key in rules.mainline:
        return html(
            '<svg viewBox="0 0 {} {}" preserveAspectRatio="xMidYMax slice" class="face" aria-hidden="true">{}</svg>',
            WIDTH,
            HEIGHT,
            pen.use(art(key, rules)),
        )
    return pen.picture(
        "0 0 100 62", _train(rules.trains[key]) if key in rules.trains else pen.use(art(key, rules)), kind="face"
    )
