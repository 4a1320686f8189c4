"""`stationmaster simulate` and `stationmaster compare`."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from ..bots import BOTS
from ..bots.tricks import TRICKS
from ..engine import reading
from ..engine.game_types import GAME_TYPES, modes_for, preset, type_name
from ..engine.reading import Unreadable
from ..engine.ruleset import newest
from ..engine.saves import read_json
from ..engine.settings import Settings, read_settings
from . import figures, report, tricks
from .records import Trial, records


def _bots(given: str, players: int, option: str) -> tuple[str, ...]:
    bots = tuple(reading.one_of(name, option, (*BOTS, *TRICKS)) for name in given.split(","))
    if len(bots) not in (1, players):
        raise Unreadable(f"{option} names {len(bots)} bots, so name one, or give --players {len(bots)}.")
    return bots * (players // len(bots))


def _settings(text: str, game_type: str | None, players: int) -> Settings:
    """The settings given, laid over those of the game type."""
    given, rules = read_json(text, "settings text"), newest()
    settings = read_settings(given, players, rules)
    if game_type is None:
        return settings
    modes = modes_for(reading.one_of(game_type, "--type", GAME_TYPES), players)
    mode = settings.mode if given and "mode" in given else next(iter(modes), "")
    if mode not in modes:
        raise Unreadable(f"{GAME_TYPES[game_type].name} doesn't suit that mode or number of players.")
    days = settings.days if given and given.get("days") else GAME_TYPES[game_type].days
    return read_settings(preset(game_type, mode, players, days, rules).to_json() | (given or {}), players, rules)


def _seeds(args: Namespace) -> range:
    return range(args.first_seed, args.first_seed + args.games)


def _simulate(args: Namespace) -> str:
    bots, settings = _bots(args.bot, args.players, "--bot"), _settings(args.settings, args.type, args.players)
    # A path that can't be written should be found before the games are played.
    if args.saves:
        Path(args.saves).mkdir(parents=True, exist_ok=True)
    if args.html:
        Path(args.html).open("a").close()
    played = []
    for record in records([Trial(seed, bots, settings, bool(args.saves)) for seed in _seeds(args)], args.jobs):
        if record.save:
            Path(args.saves, f"{record.trial.seed}.json").write_text(json.dumps(record.save.to_json()), "utf-8")
            record.save = None
        played.append(record)
    found = figures.simulation(played)
    if args.tricks:
        found["tricks"] = tricks.tried(played, args.jobs)
    if args.html:
        Path(args.html).write_text(report.as_html(found, settings.rules), "utf-8")
    return json.dumps(found) if args.json else report.as_text(found, settings.rules)


def _compare(args: Namespace) -> str:
    players, seeds = args.players, _seeds(args)
    ours, theirs = _bots(args.bot, players, "--bot"), _bots(args.against or args.bot, players, "--against")
    texts = args.settings, args.against_settings or args.settings
    settings, other_settings = (_settings(text, args.type, players) for text in texts)
    if args.same_table:
        if players == 1 or args.against_settings:
            raise Unreadable("--same-table needs two or more players, and one set of settings.")
        # The first bot takes each player's place in turn, so that no place favours it.
        seats = [seed % players for seed in seeds]
        tables = [(*theirs[:seat], ours[seat], *theirs[seat + 1 :]) for seat in seats]
        played = list(
            records([Trial(seed, bots, settings) for seed, bots in zip(seeds, tables, strict=True)], args.jobs)
        )
        first = [record.revenue.pop(seat) for record, seat in zip(played, seats, strict=True)]
        second = [max(record.revenue) for record in played]
    else:
        trials = [Trial(seed, *side) for seed in seeds for side in ((ours, settings), (theirs, other_settings))]
        totals = [record.total for record in records(trials, args.jobs)]
        first, second = totals[::2], totals[1::2]
    found = figures.comparison(first, second)
    for side, bots, rules, text in (
        ("first", args.bot, settings, texts[0]),
        ("second", args.against or args.bot, other_settings, texts[1]),
    ):
        found[side]["name"] = f"{bots}, {type_name(rules, players)}" + ("" if text == "{}" else f" {text}")
    return json.dumps(found) if args.json else report.comparison_text(found)


def run(args: Namespace) -> int:
    try:
        print(_simulate(args) if args.command == "simulate" else _compare(args))
    except Unreadable as problem:
        print(f"stationmaster {args.command}: {problem}", file=sys.stderr)
        return 2
    except OSError as error:
        print(
            f"stationmaster {args.command}: can't write {error.filename or 'output'}: {error.strerror}.",
            file=sys.stderr,
        )
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
