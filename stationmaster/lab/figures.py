"""What a run of games adds up to, in the form that `--json` prints."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import inf, sqrt
from statistics import fmean, median_high, stdev

from ..bots.odds import odds_from, total
from ..engine.explain.history import REVENUE_SOURCES, lines
from ..engine.game_types import LEVELS, level_of, preset, type_name, type_of
from ..engine.reading import Json
from ..engine.settings import Settings
from ..engine.words import OPTIONS
from .records import CHAIN, Record


def estimate(values: Sequence[float]) -> Json:
    """The mean and its standard error, which one value alone doesn't have."""
    return {"mean": fmean(values), "error": stdev(values) / sqrt(len(values)) if len(values) > 1 else None}


def _never(possible: Iterable[str], seen: Iterable[set[str]]) -> list[str]:
    occurred = set[str]().union(*seen)
    return [name for name in possible if name not in occurred]


def _pace(played: Sequence[Record]) -> Json:
    """Whether the turns are worth taking. The first three are shares of all turns, and the last of districts."""
    seats = range(len(played[0].trial.bots))
    turns = sum((game.options for game in played), Counter[str]())
    first = median_high([game.first_switch.get(player, inf) for game in played for player in seats])
    return {
        "switchTurns": turns["switch"] / turns.total(),
        "emptyDrawTurns": sum([game.empty_draws for game in played]) / turns.total(),
        "freightAgentTurns": turns["freightAgent"] / turns.total(),
        "firstSwitchStage": None if first == inf else first,
        "cabooseLeft": fmean([game.districts_with_caboose for game in played]) / len(seats),
    }


def _seats(played: Sequence[Record]) -> Json:
    """Revenue by the seat that a player was dealt, and how far the best mean is above the worst."""
    earned = [estimate(each) for each in zip(*(game.by_seat for game in played), strict=True)]
    least, most = (pick(each["mean"] for each in earned) for pick in (min, max))
    return {"bySeat": earned, "seatGap": most / least - 1 if least > 0 else None}


def share_reaching(played: Sequence[Record], floor: int) -> float:
    return odds_from([total(game.ending, game.revenue) for game in played], floor).reached


def level_floors(settings: Settings, players: int) -> dict[str, int]:
    """The floor of each level, if the type has levels."""
    key = type_of(settings, players)
    return {
        level: preset(key, settings.mode, players, settings.days, settings.rules, level).min_combined_revenue
        for level in (LEVELS if level_of(settings, players) else ())
    }


def _levels(played: Sequence[Record]) -> Json:
    floors = level_floors(played[0].trial.settings, len(played[0].trial.bots))
    return {level: {"floor": floor, "reached": share_reaching(played, floor)} for level, floor in floors.items()}


def simulation(played: Sequence[Record]) -> Json:
    """The figures for a run of games.

    Revenue is the whole table's. The freight chain and the tiers are shares of districts.
    """
    first, games = played[0].trial, len(played)
    players, rules = len(first.bots), first.settings.rules
    totals = [game.total for game in played]
    tiers = [rules.tiers.index(tier) for game in played for tier in game.tiers]
    links = Counter(link for game in played for link, _ in game.links)
    industries = sum((game.industries for game in played), Counter[str]())
    dealt = [card for card, copies in first.settings.copies().items() if copies]
    return {
        "bots": list(first.bots),
        "type": type_name(first.settings, players),
        "settings": first.settings.to_json(),
        "firstSeed": first.seed,
        "games": games,
        "revenue": estimate(totals) | {"least": min(totals), "most": max(totals)},
        "totals": totals,
        "byPlayer": [estimate([game.revenue[player] for game in played]) for player in range(players)],
        **_seats(played),
        "pace": _pace(played),
        "bySource": {source: fmean([game.sources[source] for game in played]) for source in REVENUE_SOURCES},
        "wins": sum([bool(game.winners) for game in played]),
        "levels": _levels(played),
        "winsByPlayer": [sum([player in game.winners for game in played]) for player in range(players)],
        "endings": {why: sum([game.ending == why for game in played]) for why in ("days", "floor", "collisions")},
        "collisions": estimate([game.collisions for game in played]),
        "turns": {option: fmean([game.options[option] / players for game in played]) for option in OPTIONS},
        "tiersReached": {tier: fmean([reached >= rank for reached in tiers]) for rank, tier in enumerate(rules.tiers)},
        "freightChain": {link: links[link] / len(tiers) for link in CHAIN},
        "industryTime": {code: count / industries.total() for code, count in industries.most_common()},
        "never": {
            "moves": _never(rules.move_types, (game.moves for game in played)),
            "cards": _never(dealt, (game.cards for game in played)),
            "events": _never(lines(rules), (game.events for game in played)),
        },
        "cpuSeconds": {
            "game": fmean([game.cpu_seconds for game in played]),
            "slowestGame": max([game.cpu_seconds for game in played]),
            "slowestDecision": max([game.slowest_decision for game in played]),
        },
    }


def comparison(first: Sequence[float], second: Sequence[float]) -> Json:
    """Compare two runs.

    Paired by seed. `t` is the difference in standard errors, and has no value if every pair differs alike.
    """
    differences = [ours - theirs for ours, theirs in zip(first, second, strict=True)]
    difference = estimate(differences)
    return {
        "games": len(differences),
        "first": estimate(first),
        "second": estimate(second),
        "difference": difference,
        "t": difference["mean"] / difference["error"] if difference["error"] else None,
        "better": sum([by > 0 for by in differences]),
        "worse": sum([by < 0 for by in differences]),
        "identical": differences.count(0),
    }
