"""The peers, installed for the benchmarks alone."""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.services import free_port

from .serving import Served

_HOME = Path(sys.prefix, "peers")
_SCRIPT = Path(__file__).with_name("peers") / "boardgame.cjs"
_CATANATRON = """
import json, random, time, timeit
from catanatron import Color, Game, RandomPlayer
games = [Game([RandomPlayer(colour) for colour in Color], seed=random.getrandbits(32)) for _ in range(41)]
began, moves = time.process_time(), 0
for game in games[1:]:
    game.play()
    moves += len(game.state.actions)
rate = moves / (time.process_time() - began)
for _ in range(moves // 80):
    games[0].play_tick()
print(json.dumps([rate, min(timeit.repeat(games[0].copy, number=1000, repeat=5)) * 1000]))
"""


def install() -> None:
    if not (_HOME / "python").exists():
        _HOME.mkdir(exist_ok=True)
        subprocess.run(
            ["npm", "install", "--silent", "--prefix", _HOME, "boardgame.io@0.50.2", "node-persist@3.1.3"], check=True
        )
        subprocess.run(
            [sys.executable, "-m", "pip", "install", "-q", "--target", _HOME / "python", "catanatron==3.2.1"],
            check=True,
        )


def catanatron() -> tuple[float, float]:
    """Random moves a second, and microseconds to copy a mid-game state."""
    found = subprocess.check_output(
        [sys.executable, "-c", _CATANATRON], env=os.environ | {"PYTHONPATH": str(_HOME / "python")}
    )
    rate, copy = json.loads(found)
    return rate, copy


def boardgame_io(tables: int, seconds: float, *, rate: float = 0, on_disk: bool = False) -> Served:
    environment = os.environ | {"NODE_PATH": str(_HOME / "node_modules"), "NODE_ENV": "production"}
    port = str(free_port())
    with TemporaryDirectory() as folder:
        command = ["node", str(_SCRIPT), "serve", port, *([folder] if on_disk else [])]
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout is not None
                next(line for line in server.stdout if line == "ready\n")
                load = ["node", str(_SCRIPT), "load", port, str(tables), str(seconds), str(rate)]
                found = json.loads(subprocess.check_output(load, env=environment, timeout=seconds + 600))
            finally:
                server.kill()
    return Served(found["waits"], found["seconds"], [])
