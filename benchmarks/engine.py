"""The engine alone, and `stationmaster check`."""

import json
import random
import secrets
import subprocess
import time
import timeit
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from stationmaster.engine.game_types import preset
from stationmaster.engine.play import apply, legal_moves
from stationmaster.engine.ruleset import newest
from stationmaster.engine.saves import Save, replay
from tests.support.site_process import COMMAND

from .scripts import script


def random_moves_a_second(game_type: str, games: int = 40) -> float:
    settings = preset(game_type, "competitive", 4, 5, newest())
    tables = [Save(secrets.token_hex(10), ("",) * 4, settings).start() for _ in range(games)]
    began, moves = time.process_time(), 0
    for game in tables:
        while not game.result:
            apply(game, random.choice(legal_moves(game)))
            moves += 1
    return moves / (time.process_time() - began)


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
        return (
            median(timeit.repeat(partial(subprocess.check_output, [*COMMAND, "check", str(path)]), number=1, repeat=9))
            * 1000
        )
