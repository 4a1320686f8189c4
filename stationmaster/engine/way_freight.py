"""Way Freight: its settings, and the Revenue floor of each level."""

from itertools import pairwise
from typing import NamedTuple

from .ruleset import Ruleset
from .settings import Settings, read_settings

DAYS = 2
_SETTINGS = {
    "startingHand": "threeRandom", "startingOffice": "depot", "trackSupply": "private", "yardReturn": "daily",
    "extraStart": "ownOffice", "pvpCardsAllowed": False, "freightPerLoad": 2,
    "dealtOpening": True, "waybills": True, "cabooseStaysOn": True, "agentRounds": True, "freightPerHaul": 2,
    "denialFine": 3,
}  # fmt: skip


class Level(NamedTuple):
    name: str
    summary: str


LEVELS = {
    "trainee": Level("Trainee", "Keep the cars moving, and you will get there."),
    "conductor": Level("Conductor", "The quick bot gets there half the time."),
    "trainmaster": Level("Trainmaster", "Even the strong bot misses it two times in three."),
}

# What `quick` usually earns, by the number of players and then of Days. A crowded line runs short of cars in time.
_USUAL = {
    1: {0: 0, 1: 23, 2: 48, 3: 78, 8: 275, 30: 1100},
    2: {0: 0, 1: 47, 2: 100, 3: 153, 8: 360, 30: 1130},
    3: {0: 0, 1: 66, 2: 131, 3: 200, 8: 380, 30: 960},
    4: {0: 0, 1: 71, 2: 148, 3: 222, 8: 385, 30: 690},
}
# The levels are percentages of that. Rivals spend their skill on each other, so it adds less to their total.
_EASY, _HARD_FOR_RIVALS = 55, 108
_HARD = {1: 130, 2: 116, 3: 121, 4: 126}


def _usual(players: int, days: int) -> int:
    spans = list(pairwise(_USUAL[players].items()))
    (start, least), (end, most) = next((span for span in spans if days <= span[1][0]), spans[-1])
    return least + (most - least) * (days - start) // (end - start)


def floor(level: str, mode: str, players: int, days: int) -> int:
    hard = _HARD_FOR_RIVALS if mode == "competitive" else _HARD[players]
    return _usual(players, days) * {"trainee": _EASY, "conductor": 100, "trainmaster": hard}[level] // 100


def settings(level: str, mode: str, players: int, days: int, rules: Ruleset) -> Settings:
    chosen = read_settings(_SETTINGS | {"mode": mode, "days": days}, players, rules)
    return chosen._replace(min_combined_revenue=floor(level, mode, players, days))
