"""The deck that goes with a dealt opening: the cards that a district at work can use."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..ruleset import Ruleset

_KEPT = (
    "station", "mineTipple", "refinery", "packingSheds", "waitingArea", "forklifts", "expressAgency", "teamTrack",
    "truckDock", "iceHouse", "orchards", "prepPlant", "coalConveyor", "coalPile", "rotaryDumper", "tankFarm",
    "flyingSwitch", "smallYard", "train3", "train4", "extra15", "extra20", "extra21",
)  # fmt: skip
_COPIES_AT_A_TABLE = 3


def copies(rules: "Ruleset", alone: bool) -> dict[str, int]:
    """The counts that it changes. Track, Depots and cards for opponents are left to their own settings."""
    each = 1 if alone else _COPIES_AT_A_TABLE
    return {
        key: min(each, rules.most_copies(key)) if key in _KEPT else 0
        for key in rules.cards
        if key not in rules.track and key not in rules.pvp_cards and key != "depot"
    }
