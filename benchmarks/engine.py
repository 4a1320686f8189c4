"""The engine alone, beside Catanatron's, and `stationmaster check`."""

import json
import random
import secrets
import subprocess
import time
import timeit
from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from stationmaster.engine.game_types import GAME_TYPES, modes_for, preset
from stationmaster.engine.play import apply, legal_moves
from stationmaster.engine.ruleset import newest
from stationmaster.engine.saves import Save, replay
from stationmaster.engine.settings import Settings
from tests.support.site_process import COMMAND

from . import peer_runs
from .scripts import script

_TURN_SECONDS = 0.5


class RandomPlay(NamedTuple):
    """One round's: the games played, moves a second, and Catanatron's moves a second in the same round."""

    games: int
    rate: float
    peer_rate: float


def _play_randomly(settings: Settings, players: int) -> tuple[int, float]:
    """Whole games on fresh seeds, and their moves a second of processor time. Dealing isn't timed."""
    games, moves, spent = 0, 0, 0.0
    while spent < _TURN_SECONDS:
        game = Save(secrets.token_hex(10), ("",) * players, settings).start()
        began = time.process_time()
        while not game.result:
            apply(game, random.choice(legal_moves(game)))
            moves += 1
        games, spent = games + 1, spent + time.process_time() - began
    return games, moves / spent


def random_play(rounds: int) -> dict[str, list[RandomPlay]]:
    """Every game type, alone and with four. Each round times them all, so a machine that drifts slows all alike."""
    tables = {
        f"{kind.name}, {company}": (preset(key, mode, players, kind.days, newest()), players)
        for key, kind in GAME_TYPES.items()
        for players, company in ((1, "alone"), (4, "four players"))
        for mode in modes_for(key, players)[:1]
    }
    found = defaultdict(list)
    for _ in range(rounds):
        peer_rate = peer_runs.catanatron_moves_a_second()
        for name, table in tables.items():
            found[name].append(RandomPlay(*_play_randomly(*table), peer_rate))
    return found


def microseconds_to_copy() -> float:
    played = script(4, 5)
    game = replay(played.save(len(played.clicks) // 2)).game
    return min(timeit.repeat(game.copy, number=1000, repeat=5)) * 1000


def milliseconds_to_replay(days: int) -> float:
    saves = [script(1, days, "solitaire").save() for _ in range(15)]
    return median(min(timeit.repeat(partial(replay, save), number=1, repeat=5)) for save in saves) * 1000


def milliseconds_to_check(players: int, days: int) -> float:
    with TemporaryDirectory() as folder:
        path = Path(folder, "save.json")
        path.write_text(json.dumps(script(players, days).save().to_json()))
        check = partial(subprocess.check_output, [*COMMAND, "check", str(path)])
        return median(timeit.repeat(check, number=1, repeat=9)) * 1000
