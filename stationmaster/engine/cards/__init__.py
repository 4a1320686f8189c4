"""The kinds of card, and edition 1's table of each. A game reads its own, from its `Ruleset`."""

from typing import NamedTuple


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
