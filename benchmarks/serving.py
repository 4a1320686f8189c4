"""Four-seat tables played over sockets: each move stored, and on all four screens."""

import asyncio
import json
import random
import subprocess
import time
from collections import deque
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from itertools import count, cycle, islice
from statistics import median, quantiles
from typing import NamedTuple

from websockets.asyncio.client import ClientConnection, connect

from stationmaster.engine.reading import Json
from tests.support.site_process import RunningSite, Visitor

from .scripts import Script, many

# Playing them takes longer than the benchmarks do, so further tables are at other points of the same games.
_MOST_GAMES = 250


class Served(NamedTuple):
    """Each move's wait, how long the run took, and the bytes sent to each seat for each move."""

    milliseconds: list[float]
    seconds: float
    sizes: list[int]

    @property
    def a_second(self) -> float:
        return len(self.milliseconds) / self.seconds

    @property
    def waits(self) -> str:
        return f"{median(self.milliseconds):.1f} ms median, {quantiles(self.milliseconds, n=100)[-1]:.0f} ms p99"


def under_way(tables: int, days: int = 5, reached: tuple[float, float] = (0, 0.7)) -> list[Script]:
    """Four-player games, each played to somewhere between these shares of its length."""
    games = islice(cycle(many(min(tables, _MOST_GAMES), 4, days)), tables)
    return [game._replace(made=int(len(game.clicks) * random.uniform(*reached))) for game in games]


def fill(site: RunningSite, scripts: Sequence[Script], people: int = 0, games: int = 0) -> list[Json]:
    """Store these games in an empty site, and give each table's key and its seats' sessions."""
    wanted = {"people": people, "games": games, "saves": [each.save(each.made).to_json() for each in scripts]}
    command = [
        *site.command,
        "manage",
        "shell",
        "--no-imports",
        "-v0",
        "-c",
        "import benchmarks.filling as f; f.main()",
    ]
    tables: list[Json] = json.loads(
        subprocess.check_output(command, env=site.environment, input=json.dumps(wanted).encode())
    )
    return tables


class Table:
    """A table's sockets, and the clicks that are still to be made at it."""

    def __init__(self, played: Script, sockets: list[ClientConnection]) -> None:
        self.clicks = deque(played.clicks[played.made :])
        self.revision = len(played.save(played.made).moves)
        self.sockets = sockets

    def sender(self, player: int) -> ClientConnection:
        return self.sockets[player]

    async def leave(self) -> None:
        for socket in self.sockets:
            await socket.close()

    async def click(self, served: Served) -> None:
        player, moves, _ = self.clicks.popleft()
        began = time.perf_counter()
        await self.sender(player).send(json.dumps({"type": "moves", "revision": self.revision, "moves": moves}))
        self.revision += 1
        shown = f'data-revision="{self.revision}"'.encode()
        for socket in self.sockets:
            while shown not in (message := await socket.recv(decode=False)):
                if b'data-answer="refused"' in message:
                    raise RuntimeError(message.decode())
            served.sizes.append(len(message))
        served.milliseconds.append((time.perf_counter() - began) * 1000)


async def sit_down(sites: Sequence[RunningSite], played: Script, stored: Json) -> Table:
    """Open a socket for each seat. Seats go to the web processes in turn, as with no sticky sessions."""
    sockets = []
    for seat, session in enumerate(stored["sessions"]):
        url, cookie = Visitor(sites[seat % len(sites)].url).socket_url(stored["key"]), f"sessionid={session}"
        socket = await connect(
            url, additional_headers={"Cookie": cookie}, proxy=None, max_size=None, ping_interval=None, max_queue=None
        )
        await socket.recv()
        sockets.append(socket)
    return Table(played, sockets)


@asynccontextmanager
async def seated(sites: Sequence[RunningSite], scripts: Sequence[Script]) -> AsyncIterator[list[Table]]:
    tables = [await sit_down(sites, *pair) for pair in zip(scripts, fill(sites[0], scripts), strict=True)]
    yield tables
    for table in tables:
        await table.leave()


async def drive(tables: Sequence[Table], seconds: float, rate: float = 0) -> Served:
    """Play at `rate` moves a second in all, or else with every table moving as fast as it is answered."""
    served, began = Served([], 0, []), time.perf_counter()

    async def play(place: int, table: Table) -> None:
        for move in count():
            due = began + (place + move * len(tables)) / rate if rate else time.perf_counter()
            if due > began + seconds or not table.clicks:
                return
            await asyncio.sleep(due - time.perf_counter())
            await table.click(served)

    await asyncio.gather(*(play(place, table) for place, table in enumerate(tables)))
    return served._replace(seconds=time.perf_counter() - began)


def leave_to_bots(visitor: Visitor, key: str) -> None:
    with visitor.socket(key) as socket:
        socket.send(json.dumps({"type": "seat", "what": "finish"}))
        while "left the rest of the game to the bots" not in (heard := str(socket.recv(60))):
            if 'data-answer="refused"' in heard:
                raise RuntimeError(heard)


def set_bots_thinking(site: RunningSite, tables: int = 2) -> None:
    """Start games of strong bots, each a different guest's, which run until the site stops."""
    for _ in range(tables):
        visitor = Visitor(site.url).as_guest()
        key = visitor.host("strong", "strong", "strong", days=30, maxCollisionsPerDay=0, maxCollisionsTotal=0)
        leave_to_bots(visitor, key)
