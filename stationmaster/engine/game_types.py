"""The named sets of settings. A game's type is derived from its settings, and never stored."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from . import way_freight
from .ruleset import Ruleset
from .settings import DEFAULT_DAYS, Settings, read_settings


class GameType(NamedTuple):
    name: str
    summary: str
    modes: tuple[str, ...]
    days: int = DEFAULT_DAYS
    levelled: bool = False


GAME_TYPES = {
    "wayFreight": GameType(
        "Way Freight",
        "Half an hour of switching, on a railroad that is already at work. Start here.",
        ("competitive", "coop", "solitaire"),
        days=way_freight.DAYS,
        levelled=True,
    ),
    "shortLine": GameType(
        "Short Line",
        "Start with a Depot and your own track, and get used cars back daily.",
        ("competitive", "coop", "solitaire"),
    ),
    "solitaire": GameType(
        "Solitaire", "The designers' game for one. The Revenue floor is hard to reach.", ("solitaire",)
    ),
    "coop": GameType("Co-op", "The designers' game, won or lost together. Very hard.", ("coop",)),
    "competitive": GameType(
        "Competitive", "The designers' game: the most Revenue wins, if the table reaches the floor.", ("competitive",)
    ),
    "cutthroat": GameType("Cutthroat", "Competitive, with no Revenue floor and no collision caps.", ("competitive",)),
}
CUSTOM = "Custom"
# Way Freight's named floors, the easiest first.
LEVELS = way_freight.LEVELS
FIRST_LEVEL = next(iter(LEVELS))


def modes_for(game_type: str, players: int) -> list[str]:
    return [mode for mode in GAME_TYPES[game_type].modes if (mode == "solitaire") == (players == 1)]


def preset(game_type: str, mode: str, players: int, days: int, rules: Ruleset, level: str = FIRST_LEVEL) -> Settings:
    """A type's settings. One that has no levels takes no notice of `level`."""
    settings = read_settings({"mode": mode, "days": days}, players, rules)
    if game_type == "wayFreight":
        return way_freight.settings(level, mode, players, days, settings.rules)
    if game_type == "cutthroat":
        return settings._replace(min_combined_revenue=0, max_collisions_per_day=0, max_collisions_total=0)
    if game_type == "shortLine":
        if mode == "competitive":
            floor = settings.rules.short_line_rivals_floor_per_player_day * players * days
            settings = settings._replace(min_combined_revenue=floor)
        return settings._replace(starting_office="depot", track_supply="private", yard_return="daily")
    return settings


@lru_cache(maxsize=256)
def _derived(settings: Settings, players: int) -> tuple[str, str]:
    mode, rules = settings.mode, settings.rules
    for key, game_type in () if rules.changes else GAME_TYPES.items():
        for level in LEVELS if game_type.levelled else ("",):
            if mode in modes_for(key, players) and settings == preset(key, mode, players, settings.days, rules, level):
                return key, level
    return "", ""


def type_of(settings: Settings, players: int) -> str:
    """The key of the type that these settings are, or "" if they are Custom."""
    return _derived(settings, players)[0]


def type_name(settings: Settings, players: int) -> str:
    key = type_of(settings, players)
    return GAME_TYPES[key].name if key else CUSTOM


def level_of(settings: Settings, players: int) -> str:
    """The key of their level, or "" if their type has none."""
    return _derived(settings, players)[1]


def full_name(settings: Settings, players: int) -> str:
    """Their type's name, with their level if it has one."""
    return with_level(type_name(settings, players), level_of(settings, players))


def with_level(name: str, level: str) -> str:
    """A full name, from a type's name and the key of a level."""
    return f"{name} ({LEVELS[level].name})" if level in LEVELS else name


def next_level(level: str) -> str:
    """The level that a win offers, or "" after the last or after none."""
    return dict(pairwise(LEVELS)).get(level, "")
