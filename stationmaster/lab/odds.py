"""`python -m stationmaster.lab.odds [TYPE…]` measures the odds of the named game types afresh, or of them all."""

import json
import sys
from collections.abc import Collection
from itertools import groupby
from pathlib import Path

from ..bots import odds
from ..bots.odds import known_odds, measure_odds
from ..engine.game_types import GAME_TYPES
from ..engine.vehicles import MAX_PLAYERS
from .records import Trial, records

__all__ = ["known_odds", "measure_odds", "write_data"]


def write_data(path: Path = odds.DATA, jobs: int | None = None, types: Collection[str] = GAME_TYPES) -> None:
    """What the file holds for other types is kept."""
    trials = [
        (key, Trial(seed, ("quick",) * players, settings))
        for players in range(1, MAX_PLAYERS + 1)
        for game_type in types
        for days, games in odds.games_by_days(game_type).items()
        for key, settings in odds.named(players, days, [game_type])
        for seed in range(games)
    ]
    played = zip(trials, records([trial for _, trial in trials], jobs), strict=True)
    found = json.loads(path.read_bytes()) if path.exists() else {}
    for key, games in groupby(played, lambda game: game[0][0]):
        found[key] = [odds.total(each.ending, each.revenue) for _, each in games]
    lines = [f"{json.dumps(key)}: {json.dumps(totals, separators=(',', ':'))}" for key, totals in found.items()]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(GAME_TYPES):
        sys.exit(f"{min(unknown)} is not a game type. Name any of {', '.join(GAME_TYPES)}.")
    write_data(types=sys.argv[1:] or GAME_TYPES)
