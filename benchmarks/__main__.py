"""Time Station Master through each of its interfaces, beside its peers, and print the table in docs/speed.md."""

import argparse
import asyncio
import resource
import sys
import time
from collections import Counter
from collections.abc import Mapping
from statistics import mean, median, quantiles

from tests.support.hosting import hosted

from . import browsing, clicks, engine, heavy_user, late_moves, memory, pages, peer_runs, serving, waits

_STEADY_RATE = 50


def row(work: str, ours: str, peer: str = "") -> None:
    print(f"| {work} | {ours} | {peer} |", flush=True)


def _listed(figures: Mapping[str, float], unit: str = " ms") -> str:
    return ", ".join(f"{name} {figure:,.0f}" for name, figure in figures.items()) + unit


def _mode(with_services: bool) -> str:
    return "PostgreSQL + Redis" if with_services else "embedded"


def time_engine(args: argparse.Namespace) -> None:
    for name, rounds in engine.random_play(args.rounds).items():
        games, rates, peer_rates = zip(*rounds, strict=True)
        ratios = [each.rate / each.peer_rate for each in rounds]
        spread = f"{min(ratios):.1f} to {max(ratios):.1f} by round; {sum(games):,} games"
        ours = f"{median(rates):,.0f}, or {median(ratios):.2f}× ({spread})"
        row(f"random moves a second: {name}", ours, f"{median(peer_rates):,.0f}")
    copy, peer_copy = engine.microseconds_to_copy(), peer_runs.catanatron_microseconds_to_copy()
    row("copying a mid-game state", f"{copy:.1f} µs", f"{peer_copy:.0f} µs")
    for days in (5, 30):
        row(f"replaying a {days}-Day Solitaire save", f"{engine.milliseconds_to_replay(days):.1f} ms")
    for game, players, days in (("5 Days alone", 1, 5), ("30 Days with four", 4, 30)):
        row(f"`check`, whole process: {game}", f"{engine.milliseconds_to_check(players, days):.0f} ms")


async def _serve(tables: int, seconds: int, with_services: bool) -> tuple[serving.Served, serving.Served]:
    scripts = serving.under_way(tables)
    with hosted(with_services) as sites:
        async with serving.seated(sites, scripts) as seated:
            flat_out = await serving.drive(seated, seconds)
            await asyncio.to_thread(serving.set_bots_thinking, sites[0])
            return flat_out, await serving.drive(seated, seconds, _STEADY_RATE)


def time_serving(args: argparse.Namespace) -> None:
    tables = round(100 * args.scale)
    on_disk = peer_runs.boardgame_io(tables, args.seconds, on_disk=True).a_second
    in_memory = peer_runs.boardgame_io(tables, args.seconds).a_second
    steady_peer = peer_runs.boardgame_io(tables, args.seconds, rate=_STEADY_RATE)
    for with_services in (True, False):
        flat_out, steady = asyncio.run(_serve(tables, args.seconds, with_services))
        row(
            f"moves a second at {tables:,} tables: {_mode(with_services)}",
            f"{flat_out.a_second:.0f}, or {flat_out.a_second / on_disk:.2f}× the file store",
            f"{on_disk:.0f} on disk, {in_memory:.0f} in memory",
        )
        row(f"a move to all four screens: {_mode(with_services)}", steady.waits, f"{steady_peer.waits}, in memory")
    row("bytes to one seat for a move", f"{median(flat_out.sizes):,.0f} median, {mean(flat_out.sizes):,.0f} mean")


def measure_memory(args: argparse.Namespace) -> None:
    tables = round(1000 * min(args.scale, 1))
    idle, opened, *played = asyncio.run(memory.readings(tables, args.soak, _STEADY_RATE))
    row("memory: idle", f"{idle:.0f} MB")
    row(f"memory: {tables:,} open tables", f"{opened:.0f} MB")
    if played:
        row("memory: after each minute of play at them", ", ".join(f"{size:.0f}" for size in played) + " MB")


def time_heavy_user(args: argparse.Namespace) -> None:
    for with_services in (True, False):
        with hosted(with_services) as sites:
            outcome = heavy_user.beside_a_heavy_user(sites, 3 * args.seconds)
        row(f"a bystander alone: {_mode(with_services)}", str(outcome.quiet))
        row(f"beside a heavy user: {_mode(with_services)}", str(outcome.crowded))
        row(f"the heavy user's requests: {_mode(with_services)}", outcome.answers)


def time_pages(args: argparse.Namespace) -> None:
    for with_services in (True, False):
        with hosted(with_services) as sites:
            times = pages.page_times(sites[0], round(10_000 * args.scale), round(100_000 * args.scale))
            row(f"pages: {_mode(with_services)}", _listed(dict(times)))


def time_waits(args: argparse.Namespace) -> None:
    with hosted(with_services=False) as (site,):
        for days in (3, 30):
            times, sizes = waits.times_and_sizes(site, days)
            row(f"waits with a {days}-Day game", _listed(times))
            row(f"sizes of a {days}-Day game", _listed(sizes, unit=""))


def time_browser(args: argparse.Namespace) -> None:
    with hosted(with_services=False) as (site,):
        row("click to paint, at a crowded table", _listed(browsing.click_times(site)))
        seeks = browsing.seek_times(site)
        row("seek to paint, in a long replay", _listed({"median": median(seeks), "p95": quantiles(seeks, n=20)[-1]}))


def time_late_moves(args: argparse.Namespace) -> None:
    for when, taken in asyncio.run(late_moves.by_age(_STEADY_RATE)).items():
        row(f"a move in a 30-Day game, {when}", taken)
    for where, taken in asyncio.run(late_moves.by_process(_STEADY_RATE)).items():
        row(f"a late move, sent to {where}", taken)


def count_clicks(args: argparse.Namespace) -> None:
    with hosted(with_services=False) as (site,):
        for always, how in ((False, "as dealt"), (True, "with plain Cargo work as a standing order")):
            games = [clicks.in_a_game(site, always=always) for _ in range(3)]
            totals = ", ".join(str(game.total()) for game in games)
            means = {kind: count / len(games) for kind, count in sum(games, Counter()).most_common()}
            row(f"clicks in solitaire Way Freight, {how}", f"{totals} (on average: {_listed(means, unit='')})")


USUAL_PARTS = {
    "engine": time_engine,
    "serving": time_serving,
    "memory": measure_memory,
    "heavy": time_heavy_user,
    "pages": time_pages,
    "waits": time_waits,
    "browser": time_browser,
}
PARTS = USUAL_PARTS | {"late": time_late_moves, "clicks": count_clicks}


def main() -> None:
    parser = argparse.ArgumentParser(prog="make bench", description=__doc__)
    add = parser.add_argument
    add("--only", nargs="+", choices=PARTS, default=USUAL_PARTS, help="default: all but late and clicks")
    add("--scale", type=float, choices=(0.1, 1, 10), default=1, help="times the tables and stored games")
    add("--seconds", type=int, default=10, help="of each load; the heavy user takes three times as long (default: 10)")
    add("--rounds", type=int, default=9, help="of random play (default: 9)")
    add("--soak", type=int, default=1, metavar="MINUTES", help="of play while memory is read (default: 1)")
    args = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
    if {"engine", "serving"} & set(args.only):
        peer_runs.install()
    print("| work | Station Master | peer |\n|---|---|---|")
    for part in args.only:
        began = time.monotonic()
        PARTS[part](args)
        print(f"{part} took {time.monotonic() - began:.0f} s", file=sys.stderr)


if __name__ == "__main__":
    main()
