"""How often `quick`, in every seat, reaches the Revenue floor.

`python -m stationmaster.lab.odds` measures every named game type afresh, and rewrites odds.json.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from time import process_time
from typing import NamedTuple

from ..engine.edition1 import EDITION_1
from ..engine.game_types import GAME_TYPES, modes_for, preset
from ..engine.saves import Save
from ..engine.settings import DEFAULT_DAYS, Settings
from .self_play import decisions

DATA = Path(__file__).with_name("odds.json")
# The lengths that are measured beforehand, and the games at each.
GAMES_BY_DAYS = {1: 60, 2: 40, 3: 40, DEFAULT_DAYS: 80, 8: 20}
WAY_FREIGHT_GAMES_BY_DAYS = {1: 40, 2: 80, 3: 30}
FAIR_SHARE = 0.65
# `measure_odds` plays about this many Days for each player, and starts no game after this much CPU time.
PLAYER_DAYS = 300
MOST_SECONDS = 4

# A table's Revenue, or None if collisions ended its game.
Total = int | None


class Odds(NamedTuple):
    games: int
    reached: float
    fair_floor: int


def odds_from(totals: Sequence[Total], floor: int) -> Odds:
    finished = [total for total in totals if total is not None]

    def share(floor: int) -> float:
        return sum([not floor or total >= floor for total in finished]) / len(totals)

    floors = {0, *(total for total in finished if total > 0)}
    fair = min(floors, key=lambda floor: (abs(share(floor) - FAIR_SHARE), -floor))
    return Odds(len(totals), share(floor), fair)


def total(ending: str, revenue: Sequence[int]) -> Total:
    return None if ending == "collisions" else sum(revenue)


def games_by_days(game_type: str) -> dict[int, int]:
    return WAY_FREIGHT_GAMES_BY_DAYS if game_type == "wayFreight" else GAMES_BY_DAYS


def named(players: int, days: int, types: Iterable[str] = GAME_TYPES) -> Iterator[tuple[str, Settings]]:
    """Each named type for this table, with its key in the data file."""
    for game_type in types:
        for mode in modes_for(game_type, players):
            yield f"{game_type} {mode} players={players} days={days}", preset(game_type, mode, players, days, EDITION_1)


@cache
def _measured() -> dict[str, list[Total]]:
    measured: dict[str, list[Total]] = json.loads(DATA.read_bytes())
    return measured


def known_odds(settings: Settings, players: int) -> Odds | None:
    """The bots take no notice of the floor, so one set of totals serves for any."""
    floor = settings.min_combined_revenue
    for key, usual in named(players, settings.days):
        if usual._replace(min_combined_revenue=floor) == settings and key in _measured():
            return odds_from(_measured()[key], floor)
    return None


def measure_odds(settings: Settings, players: int) -> Odds:
    """Measure the odds in this process. The longer the game and the larger the table, the fewer games it plays."""
    began, totals = process_time(), []
    for seed in range(max(2, min(100, PLAYER_DAYS // (players * settings.days)))):
        game = Save(str(seed), ("",) * players, settings).start()
        for _ in decisions(game, ("quick",) * players, ""):
            if game.result:
                totals.append(total(game.result.why, game.revenue))
        if process_time() - began > MOST_SECONDS:
            break
    return odds_from(totals, settings.min_combined_revenue)
