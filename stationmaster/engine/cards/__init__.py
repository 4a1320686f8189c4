"""The card tables: the one place for every count and number."""

from typing import NamedTuple

from .facilities import INDUSTRIES, MODIFIERS, OFFICES, TIERS
from .mainline import MAINLINE, MAINLINE_MODIFIERS
from .specials import ACTIONS, ENHANCEMENTS, MANEUVERS, SPACE_USE
from .track import TRACK
from .trains import TRAINS


class Card(NamedTuple):
    name: str
    group: str
    copies: int


GROUPS = {
    "track": "Track",
    "office": "Office",
    "industry": "Industry",
    "modifier": "Modifier",
    "train": "Train",
    "enhancement": "Enhancement",
    "mainline": "Mainline modifier",
    "maneuver": "Maneuver",
    "space": "Space-use",
    "action": "Action",
}

# Every card that can be in a hand.
CARDS = {
    **{key: Card(card.name, "track", card.copies) for key, card in TRACK.items()},
    **{key: Card(OFFICES[key].name, "office", OFFICES[key].copies) for key in TIERS[1:]},
    **{key: Card(card.name, "industry", card.copies) for key, card in INDUSTRIES.items()},
    **{key: Card(card.name, "modifier", card.copies) for key, card in MODIFIERS.items()},
    **{key: Card(card.name, "train", 1) for key, card in TRAINS.items()},
    **{key: Card(card.name, "enhancement", card.copies) for key, card in ENHANCEMENTS.items()},
    **{key: Card(card.name, "mainline", card.copies) for key, card in MAINLINE_MODIFIERS.items()},
    **{key: Card(card.name, "maneuver", card.copies) for key, card in MANEUVERS.items()},
    **{key: Card(card.name, "space", card.copies) for key, card in SPACE_USE.items()},
    **{key: Card(card.name, "action", card.copies) for key, card in ACTIONS.items()},
}

PVP_CARDS = frozenset({*SPACE_USE, *ACTIONS, *(key for key, card in ENHANCEMENTS.items() if card.defence)})

NAMES = {
    **{key: card.name for key, card in CARDS.items()},
    **{key: card.name for key, card in OFFICES.items()},
    **{key: card.name for key, card in MAINLINE.items()},
    "office": "Office",
    "limits": "Limits",
}
