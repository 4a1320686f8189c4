"""Time Station Master through each of its interfaces, beside its peers."""

import argparse
import asyncio
import resource
from statistics import mean, median

from tests.support.hosting import hosted

from . import browsing, engine, evenness, features, heavy, pages, peer_runs, serving

_SECONDS = 15
_STEADY_RATE = 50
_OPEN_TABLES = 1000


def row(work: str, ours: str, peer: str = "") -> None:
    print(f"| {work} | {ours} | {peer} |", flush=True)


def _listed(milliseconds: dict[str, float]) -> str:
    return ", ".join(f"{name} {taken:.0f}" for name, taken in milliseconds.items()) + " ms"


def _mode(with_services: bool) -> str:
    return "PostgreSQL + Redis" if with_services else "embedded"


def time_engine(args: argparse.Namespace) -> None:
    rate, copy = peer_runs.catanatron()
    for game_type, name in (("competitive", "Competitive"), ("shortLine", "Short Line")):
        ours = engine.random_moves_a_second(game_type)
        row(f"random play, four-player {name}, moves a second", f"{ours:,.0f} ({ours / rate:.2f}×)", f"{rate:,.0f}")
    ours = engine.microseconds_to_copy()
    row("copying a mid-game state", f"{ours:.1f} µs ({copy / ours:.1f}× faster)", f"{copy:.0f} µs")
    for days in (5, 30):
        row(f"replaying a {days}-Day Solitaire save", f"{engine.milliseconds_to_replay(days):.1f} ms")
    for players, days in ((1, 5), (4, 30)):
        row(f"`check`, whole process, {players} × {days} Days", f"{engine.milliseconds_to_check(players, days):.0f} ms")


async def _serve(tables: int, with_services: bool) -> tuple[serving.Served, serving.Served]:
    with hosted(with_services) as sites:
        async with serving.seated(sites, serving.under_way(tables)) as seated:
            flat_out = await serving.drive(seated, _SECONDS)
            await asyncio.to_thread(serving.set_bots_thinking, sites[0])
            return flat_out, await serving.drive(seated, _SECONDS, _STEADY_RATE)


def time_serving(args: argparse.Namespace) -> None:
    tables = 100 * args.scale
    on_disk = peer_runs.boardgame_io(tables, _SECONDS, on_disk=True).a_second
    in_memory = peer_runs.boardgame_io(tables, _SECONDS).a_second
    steady_peer = peer_runs.boardgame_io(tables, _SECONDS, rate=_STEADY_RATE)
    for with_services in (True, False):
        flat_out, steady = asyncio.run(_serve(tables, with_services))
        ours = f"{flat_out.a_second:.0f} ({flat_out.a_second / on_disk:.2f}× the file store)"
        row(
            f"moves a second, {tables} tables, {_mode(with_services)}",
            ours,
            f"{on_disk:.0f} on disk, {in_memory:.0f} in memory",
        )
        row(f"move to all four screens, bots thinking, {_mode(with_services)}", steady.waits, steady_peer.waits)
    row("bytes to one seat for a move", f"{median(flat_out.sizes):,.0f} median, {mean(flat_out.sizes):,.0f} mean")


def time_heavy(args: argparse.Namespace) -> None:
    for with_services in (False, True):
        with hosted(with_services) as sites:
            outcome = heavy.beside_a_heavy_user(sites, args.seconds)
        row(f"a bystander alone, {_mode(with_services)}", str(outcome.quiet))
        row("beside a heavy user", str(outcome.crowded))
        row("the heavy user's requests", outcome.answers)


def time_evenness(args: argparse.Namespace) -> None:
    for when, waits in asyncio.run(evenness.by_age(_STEADY_RATE)).items():
        row(f"a move in a 30-Day game, {when}", waits)
    for where, waits in asyncio.run(evenness.by_process(_STEADY_RATE)).items():
        row(f"a late move, sent to {where}", waits)


def time_pages(args: argparse.Namespace) -> None:
    for with_services in (True, False):
        with hosted(with_services) as sites:
            times = pages.page_times(sites[0], 10_000 * args.scale, 100_000 * args.scale)
            row(f"pages, {_mode(with_services)}", _listed(dict(times)))


def time_features(args: argparse.Namespace) -> None:
    with hosted(with_services=False) as (site,):
        for days in (3, 30):
            row(f"with a {days}-Day solitaire game", _listed(features.feature_times(site, days)))


def time_clicks(args: argparse.Namespace) -> None:
    with hosted(with_services=False) as (site,):
        times = browsing.click_times(site)
    row("click to paint, at a crowded table", _listed(times))


async def _weigh(minutes: int) -> None:
    with hosted(with_services=False) as (site,):
        row("memory, idle", f"{serving.megabytes(site):.0f} MB")
        # Games of every age, each followed by a new one, so that there is as much to hold at the end as at the start.
        scripts = serving.under_way(_OPEN_TABLES, reached=(0, 1))
        scripts += [played._replace(made=0) for played in scripts[: 10 * minutes]]
        waiting = zip(scripts, serving.fill(site, scripts), strict=True)
        tables = [await serving.sit_down([site], *next(waiting)) for _ in range(_OPEN_TABLES)]
        readings = [serving.megabytes(site)]
        for _ in range(minutes):
            await serving.drive(tables, 60, _STEADY_RATE)
            for place, table in enumerate(tables):
                if not table.clicks:
                    await table.leave()
                    tables[place] = await serving.sit_down([site], *next(waiting))
            readings.append(serving.megabytes(site))
        after = ", ".join(f"{megabytes:.0f}" for megabytes in readings)
        row(f"memory, {_OPEN_TABLES:,} open tables, and after each minute of play", f"{after} MB")


def weigh(args: argparse.Namespace) -> None:
    asyncio.run(_weigh(args.soak))


PARTS = {
    "engine": time_engine,
    "serving": time_serving,
    "heavy": time_heavy,
    "evenness": time_evenness,
    "pages": time_pages,
    "features": time_features,
    "clicks": time_clicks,
    "memory": weigh,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="make bench", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--scale", type=int, choices=(1, 10), default=1, help="ten times the tables and stored games")
    parser.add_argument("--soak", type=int, default=20, metavar="MINUTES")
    parser.add_argument("--seconds", type=int, default=30, help="the least that the heavy user keeps it up")
    args = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
    if {"engine", "serving"} & set(args.only):
        peer_runs.install()
    print("| work | Station Master | peer |\n|---|---|---|")
    for part in args.only:
        PARTS[part](args)


main()
