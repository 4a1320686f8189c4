"""Install and run the peers: Catanatron for the engine, and boardgame.io for serving."""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.services import free_port

from .serving import Served

_HOME = Path(sys.prefix, "peers")
_BOARDGAME, _CATAN = (str(Path(__file__).with_name("peers") / name) for name in ("boardgame.cjs", "catan.py"))


def install() -> None:
    """Into the virtual environment, the first time only."""
    if not (_HOME / "python").exists():
        _HOME.mkdir(exist_ok=True)
        subprocess.run(
            ["npm", "install", "--silent", "--prefix", _HOME, "boardgame.io@0.50.2", "node-persist@3.1.3"], check=True
        )
        subprocess.run(
            [sys.executable, "-m", "pip", "install", "-q", "--target", _HOME / "python", "catanatron==3.2.1"],
            check=True,
        )


def _catanatron(job: str) -> float:
    environment = os.environ | {"PYTHONPATH": str(_HOME / "python")}
    return float(subprocess.check_output([sys.executable, _CATAN, job], env=environment))


def catanatron_moves_a_second() -> float:
    return _catanatron("play")


def catanatron_microseconds_to_copy() -> float:
    return _catanatron("copy")


def boardgame_io(tables: int, seconds: float, *, rate: float = 0, on_disk: bool = False) -> Served:
    environment = os.environ | {"NODE_PATH": str(_HOME / "node_modules"), "NODE_ENV": "production"}
    port = str(free_port())
    with TemporaryDirectory() as folder:
        command = ["node", _BOARDGAME, "serve", port, *([folder] if on_disk else [])]
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout is not None
                next(line for line in server.stdout if line == "ready\n")
                load = ["node", _BOARDGAME, "load", port, str(tables), str(seconds), str(rate)]
                found = json.loads(subprocess.check_output(load, env=environment, timeout=seconds + 600))
            finally:
                server.kill()
    return Served(found["waits"], found["seconds"], [])
