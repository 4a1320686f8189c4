"""Whether a move costs more late in a game, or on another web process.

The tables that are compared take turns on the same servers, so a machine that drifts slows them all alike.
"""

import asyncio
import random
from collections.abc import Mapping, Sequence
from operator import itemgetter
from statistics import mean, median

from websockets.asyncio.client import ClientConnection

from tests.support.hosting import hosted

from . import serving
from .scripts import Script, many

_GAMES, _DAYS = 12, 30


class _AlternatingTable(serving.Table):
    """Each seat has a socket on both processes, and no process is sent two moves running."""

    def sender(self, player: int) -> ClientConnection:
        return self.sockets[player + self.revision % 2 * len(self.sockets) // 2]


async def _compare(kinds: Mapping[str, Sequence[serving.Table]], rate: float) -> dict[str, str]:
    """Play every table, with its clicks spread over the whole run, and give each kind's waits."""
    served = {name: serving.Served([], 0, []) for name in kinds}
    tables = {table: served[name] for name, kind in kinds.items() for table in kind}
    due = [((n + random.random()) / len(table.clicks), table) for table in tables for n in range(len(table.clicks))]
    for _, table in sorted(due, key=itemgetter(0)):
        await asyncio.gather(table.click(tables[table]), asyncio.sleep(1 / rate))
    for table in tables:
        await table.leave()
    return {
        name: f"{median(waits):.2f} ms median, {mean(waits):.2f} ms mean, of {len(waits):,} moves"
        for name, (waits, _, _) in served.items()
    }


def _on_day(day: int) -> list[Script]:
    return [game.day(day) for game in many(_GAMES, 4, _DAYS)]


async def by_age(rate: float) -> dict[str, str]:
    late = _on_day(_DAYS - 1)
    scripts = {
        "on Day 1": _on_day(1),
        f"on Day {_DAYS - 1}": late,
        f"on Day 1, with the board of Day {_DAYS - 1}": [played.afresh() for played in late],
    }
    with hosted(with_services=False) as sites:
        stored = iter(serving.fill(sites[0], [played for kind in scripts.values() for played in kind]))
        kinds = {
            name: [await serving.sit_down(sites, played, next(stored)) for played in kind]
            for name, kind in scripts.items()
        }
        return await _compare(kinds, rate)


async def by_process(rate: float) -> dict[str, str]:
    """Waits on one process and on two. Both play the same games, as games differ more than processes do."""
    scripts, classes = (
        _on_day(_DAYS - 1),
        {"the process that stored the last": serving.Table, "another": _AlternatingTable},
    )
    with hosted(with_services=True) as sites:
        stored = iter(serving.fill(sites[0], scripts * len(classes)))
        kinds: dict[str, list[serving.Table]] = {name: [] for name in classes}
        for name, kind in classes.items():
            for played, table in zip(scripts, stored, strict=False):
                halves = [await serving.sit_down([site], played, table) for site in sites]
                kinds[name].append(kind(played, [socket for half in halves for socket in half.sockets]))
        return await _compare(kinds, rate)
