"""Way Freight: its settings, and the Revenue floor of each level."""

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

# By mode and players, then by level: the floor for one Day, for two, and what each further Day adds.
_FLOORS = {
    ("solitaire", 1): ((12, 30, 20), (20, 48, 28), (23, 56, 32)),
    ("competitive", 2): ((24, 60, 35), (38, 90, 50), (42, 100, 55)),
    ("competitive", 3): ((30, 75, 45), (50, 115, 60), (55, 125, 66)),
    ("competitive", 4): ((36, 90, 50), (56, 128, 66), (62, 140, 72)),
    ("coop", 2): ((24, 60, 35), (38, 90, 50), (42, 100, 55)),
    ("coop", 3): ((30, 75, 45), (50, 115, 60), (55, 125, 66)),
    ("coop", 4): ((36, 90, 50), (56, 128, 66), (62, 140, 72)),
}


def floor(level: str, mode: str, players: int, days: int) -> int:
    one, two, further = _FLOORS[mode, players][list(LEVELS).index(level)]
    return one if days == 1 else two + further * (days - 2)


def settings(level: str, mode: str, players: int, days: int, rules: Ruleset) -> Settings:
    chosen = read_settings(_SETTINGS | {"mode": mode, "days": days}, players, rules)
    return chosen._replace(min_combined_revenue=floor(level, mode, players, days))
