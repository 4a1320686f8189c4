"""Keep tables busy while killing, with SIGKILL, the parts of a site that this run started.

python -m benchmarks.faults --kills 200
"""

import argparse
import asyncio
import random
import sys
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from websockets.sync.client import connect

from stationmaster.engine.game_types import preset
from stationmaster.engine.ruleset import newest
from stationmaster.engine.saves import Save
from tests.support.hosting import hosted, services
from tests.support.site_process import RunningSite, Visitor

from .fault_players import DATABASE_ERRORS, Player, StoredTable, stored

TRUE_WITHIN = 5.0
_GIVE_UP = 60.0
_DAYS = 30

Part = tuple[Callable[[], object], Callable[[], object]]


class Report(NamedTuple):
    kills: Counter[str]
    acknowledged: int
    # For each kill: the part, and the seconds from its return until moves were being stored and every screen was true.
    recoveries: list[tuple[str, float]]
    faults: list[str]


def _seat_players(sites: Sequence[RunningSite], tables: int) -> list[Player]:
    """Two people and a bot at each table."""
    people, players = [Visitor(sites[0].url).as_guest() for _ in range(2)], []
    for number in range(tables):
        seed = f"faults {number}"
        key = people[0].host(people[1], "quick", seed=seed, days=_DAYS, maxCollisionsPerDay=0, maxCollisionsTotal=0)
        settings = preset("shortLine", "competitive", 3, _DAYS, newest())._replace(
            max_collisions_per_day=0, max_collisions_total=0
        )
        table = StoredTable(sites[0], key, Save(seed, ("", "", ""), settings))
        players += [Player(table, player, visitor, sites) for player, visitor in enumerate(people)]
    return players


async def _until(settled: Callable[[], bool]) -> float:
    began = time.monotonic()
    while time.monotonic() - began < _GIVE_UP:
        with suppress(*DATABASE_ERRORS):
            if await asyncio.to_thread(settled):
                break
        await asyncio.sleep(0.1)
    return time.monotonic() - began


def _screens_reach(players: list[Player], revisions: dict[str, int]) -> bool:
    return all(player.showing is not None and player.showing >= revisions[player.table.key] for player in players)


def _whole_screens(players: list[Player], site: RunningSite) -> list[str]:
    screens = []
    for player in players:
        player.visitor.url = site.url
        url, headers = player.visitor.socket_url(player.table.key), player.visitor.cookie_header
        with connect(url, additional_headers=headers, proxy=None, max_size=None) as socket:
            screens.append(str(socket.recv(timeout=_GIVE_UP)))
    return screens


async def _run(sites: Sequence[RunningSite], parts: dict[str, Part], kills: int, tables: int, seed: int) -> Report:
    chance, players, site = random.Random(seed), _seat_players(sites, tables), sites[0]
    running = [asyncio.create_task(player.run()) for player in players]
    watched, recoveries, faults = {player.table for player in players}, [], []

    def revisions() -> dict[str, int]:
        return dict(stored(site, "SELECT key, revision FROM games_table"))

    def acknowledged() -> int:
        return sum(len(table.acknowledged) for table in watched)

    def bots_waited_on() -> set[tuple[str, int]]:
        return set(stored(site, "SELECT key, revision FROM games_table WHERE bot_to_act"))

    def moved_since(before: int) -> bool:
        return acknowledged() > before

    def bots_have_moved(owed: set[tuple[str, int]]) -> bool:
        return not owed & bots_waited_on()

    doomed = [name for _ in range(0, kills, len(parts)) for name in chance.sample(sorted(parts), len(parts))][:kills]
    await _until(lambda: _screens_reach(players, revisions()))
    for name in doomed:
        await asyncio.sleep(chance.uniform(0.3, 1.5))
        kill, start = parts[name]
        await asyncio.to_thread(kill)
        await asyncio.sleep(chance.uniform(0, 1))
        await asyncio.to_thread(start)
        moving = await _until(partial(moved_since, acknowledged()))
        recoveries.append((name, moving + await _until(partial(_screens_reach, players, revisions()))))
        if await _until(partial(bots_have_moved, bots_waited_on())) >= _GIVE_UP:
            faults.append(f"After {name} was killed, a table was left waiting on a bot")

    for player in players:
        player.resting = True
    await _until(lambda: not any(player.pending for player in players))
    if await _until(lambda: not bots_waited_on() and _screens_reach(players, revisions())) >= _GIVE_UP:
        faults.append("The screens never came to rest on the stored board")
    for task in running:
        if task.done():
            task.result()
        task.cancel()
    served = [_whole_screens(players, each) for each in sites]
    site.kill()
    replayed = _whole_screens(players, site.start())
    for shown, true in ((shown, true) for screens in served for shown, true in zip(screens, replayed, strict=True)):
        if shown != true:
            part = next((i for i, pair in enumerate(zip(shown, true, strict=False)) if len(set(pair)) > 1), 0)
            faults.append(
                f"A game that was served as {shown[part - 40 : part + 40]!r} replays as {true[part : part + 40]!r}"
            )
    faults += [fault for table in watched for fault in table.faults()]
    return Report(Counter(doomed), acknowledged(), recoveries, faults)


def embedded(kills: int, tables: int, seed: int = 1) -> Report:
    with hosted(with_services=False) as (site,):
        return asyncio.run(_run([site], {"the embedded server": (site.kill, site.start)}, kills, tables, seed))


def with_services(kills: int, tables: int, seed: int = 1) -> Report:
    with services() as ((first, second), worker, postgres, redis):
        parts: dict[str, Part] = {
            "a web process": (first.kill, first.start),
            "the other web process": (second.kill, second.start),
            "the worker": (worker.kill, partial(worker.launch, "worker")),
            "Redis": (redis.kill, redis.start),
            "PostgreSQL": (postgres.kill, postgres.start),
        }
        return asyncio.run(_run([first, second], parts, kills, tables, seed))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    args, failed = parser.parse_args(), False
    alone = args.kills // 6
    for run, kills in ((with_services, args.kills - alone), (embedded, alone)):
        report = run(kills, args.tables, args.seed)
        print(f"{report.acknowledged:,} moves were acknowledged.")
        for part, count in sorted(report.kills.items()):
            slowest = max(seconds for name, seconds in report.recoveries if name == part)
            print(f"  {part}: killed {count} times; every screen was true within {slowest:.1f} s")
            failed |= slowest > TRUE_WITHIN
        print(*(f"  FAULT: {fault}" for fault in report.faults), sep="\n", flush=True)
        failed |= bool(report.faults)
    return failed


if __name__ == "__main__":
    sys.exit(main())
