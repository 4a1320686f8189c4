"""How often `quick`, in every seat, reaches the Revenue floor.

`python -m stationmaster.lab.odds` measures every named game type afresh, and rewrites odds.json.
"""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path
from time import process_time
from typing import NamedTuple

from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.game_types import GAME_TYPES, modes_for, preset
from stationmaster.engine.settings import DEFAULT_DAYS, Settings
from stationmaster.engine.vehicles import MAX_PLAYERS
from stationmaster.lab.records import Record, Trial, record, records

DATA = Path(__file__).with_name("odds.json")
# The lengths that are measured beforehand, and the games at each.
GAMES_BY_DAYS = {1: 60, 2: 40, 3: 40, DEFAULT_DAYS: 80, 8: 20}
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


def _total(played: Record) -> Total:
    return None if played.ending == "collisions" else played.total


def _named(players: int, days: int) -> Iterator[tuple[str, Settings]]:
    """Each named type for this table, with its key in the data file."""
    for game_type in GAME_TYPES:
        for mode in modes_for(game_type, players):
            yield f"{game_type} {mode} players={players} days={days}", preset(game_type, mode, players, days, EDITION_1)


@cache
def _measured() -> dict[str, list[Total]]:
    measured: dict[str, list[Total]] = json.loads(DATA.read_bytes())
    return measured


def known_odds(settings: Settings, players: int) -> Odds | None:
    """The bots take no notice of the floor, so one set of totals serves for any."""
    floor = settings.min_combined_revenue
    for key, named in _named(players, settings.days):
        if named._replace(min_combined_revenue=floor) == settings and key in _measured():
            return odds_from(_measured()[key], floor)
    return None


def measure_odds(settings: Settings, players: int) -> Odds:
    """Measure the odds in this process. The longer the game and the larger the table, the fewer games it plays."""
    began, totals = process_time(), []
    for seed in range(max(2, min(100, PLAYER_DAYS // (players * settings.days)))):
        totals.append(_total(record(Trial(seed, ("quick",) * players, settings))))
        if process_time() - began > MOST_SECONDS:
            break
    return odds_from(totals, settings.min_combined_revenue)


def write_data(path: Path = DATA, jobs: int | None = None) -> None:
    trials = [
        (key, Trial(seed, ("quick",) * players, settings))
        for players in range(1, MAX_PLAYERS + 1)
        for days, games in GAMES_BY_DAYS.items()
        for key, settings in _named(players, days)
        for seed in range(games)
    ]
    played = zip(trials, records([trial for _, trial in trials], jobs), strict=True)
    lines = [
        f"{json.dumps(key)}: {json.dumps([_total(each) for _, each in games], separators=(',', ':'))}"
        for key, games in groupby(played, lambda game: game[0][0])
    ]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    write_data()
