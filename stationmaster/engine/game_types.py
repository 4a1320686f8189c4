"""The named sets of settings. A game's type is derived from its settings, and never stored."""

from functools import lru_cache
from typing import NamedTuple

from .ruleset import Ruleset
from .settings import Settings, read_settings


class GameType(NamedTuple):
    name: str
    summary: str
    modes: tuple[str, ...]


GAME_TYPES = {
    "shortLine": GameType(
        "Short Line",
        "Start with a Depot and your own track, and get used cars back daily. The friendliest way to play.",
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


def modes_for(game_type: str, players: int) -> list[str]:
    return [mode for mode in GAME_TYPES[game_type].modes if (mode == "solitaire") == (players == 1)]


def preset(game_type: str, mode: str, players: int, days: int, rules: Ruleset) -> Settings:
    settings = read_settings({"mode": mode, "days": days}, players, rules)
    if game_type == "cutthroat":
        return settings._replace(min_combined_revenue=0, max_collisions_per_day=0, max_collisions_total=0)
    if game_type == "shortLine":
        if mode == "competitive":
            floor = settings.rules.short_line_rivals_floor_per_player_day * players * days
            settings = settings._replace(min_combined_revenue=floor)
        return settings._replace(starting_office="depot", track_supply="private", yard_return="daily")
    return settings


@lru_cache(maxsize=256)
def type_name(settings: Settings, players: int) -> str:
    mode, rules = settings.mode, settings.rules
    for key, game_type in () if rules.changes else GAME_TYPES.items():
        if mode in game_type.modes and settings == preset(key, mode, players, settings.days, rules):
            return game_type.name
    return CUSTOM
