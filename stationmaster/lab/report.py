"""A run's figures in words, for a terminal or for a page with charts."""

from collections import Counter
from collections.abc import Mapping
from html import escape
from typing import NamedTuple

from ..engine import words
from ..engine.explain.history import REVENUE_SOURCES
from ..engine.game_types import LEVELS
from ..engine.reading import Json
from ..engine.ruleset import Ruleset
from .records import CARS_FINISHED, CHAIN, NO_CARS, WORKING

_INDUSTRY_STATES = {
    WORKING: "Working",
    NO_CARS: "No car spotted",
    CARS_FINISHED: "Finished cars not yet pulled",
    "NO_CAR_SPOTTED": "A load has lost its car",
    "NOTHING_TO_DO": "Green box empty",
    "INBOUND_BOX_FULL": "Red box full",
    "BOX_OCCUPIED": "Sign jammed",
    "TRAIN_ON_TRACK": "Train on its track",
    "NOT_IN_YARD": "No empty in the Division Yard",
    "LOADED_IN_THIS_DISTRICT": "Only its own district's loads",
}
_PACE = {
    "switchTurns": "Switch turns",
    "emptyDrawTurns": "Draw turns that play nothing",
    "freightAgentTurns": "Freight Agent turns",
}
_TRICKS = {
    "neverSwitch": "Never switching",
    "hoardTrays": "Hoarding Crew Trays",
    "alwaysDeny": "Always denying",
    "dumpTrains": "Dumping whole trains",
}
_MOST_BARS = 16

_STYLE = """
body { font: 1rem/1.5 system-ui, sans-serif; max-width: 48rem; margin: 2rem auto; padding: 0 1rem; }
table { width: 100%; border-collapse: collapse; }
th { width: 40%; text-align: left; font-weight: normal; }
td:last-child { width: 5rem; text-align: right; font-variant-numeric: tabular-nums; }
svg { display: block; width: 100%; height: 1rem; fill: #2a6f97; }
.loss { fill: #b23a2e; }
"""


class Chart(NamedTuple):
    title: str
    bars: dict[str, float]
    form: str = ".2f"


def _with_error(estimate: Json, sign: str = "") -> str:
    error = "" if estimate["error"] is None else f" ± {estimate['error']:.2f}"
    return f"{estimate['mean']:{sign}.2f}{error}"


def _title(figures: Json) -> str:
    first, games = figures["firstSeed"], figures["games"]
    seeds = f"seed {first}" if games == 1 else f"seeds {first} to {first + games - 1}"
    return f"{figures['type']}, played by {words.listed(figures['bots'])}: {words.counted(games, 'game')}, {seeds}"


def _headlines(figures: Json) -> list[str]:
    revenue, endings, cost = figures["revenue"], figures["endings"], figures["cpuSeconds"]
    lines = [
        f"Revenue: {_with_error(revenue)} (mean and standard error), from {revenue['least']} to {revenue['most']}",
        f"Won: {figures['wins']} ({figures['wins'] / figures['games']:.0%}). "
        f"Lost below the floor: {endings['floor']}. Lost to collisions: {endings['collisions']}",
        f"Collisions a game: {figures['collisions']['mean']:.3f}",
        f"CPU time: {cost['game']:.3f} s a game, and {cost['slowestDecision']:.3f} s for the slowest decision",
    ]
    if len(figures["bots"]) > 1:
        each = zip(figures["bots"], figures["byPlayer"], figures["winsByPlayer"], strict=True)
        lines += [
            f"Player {number} ({bot}): Revenue {_with_error(earned)}, won {wins}"
            for number, (bot, earned, wins) in enumerate(each, 1)
        ]
        gap = "" if figures["seatGap"] is None else f". The best is {figures['seatGap']:.1%} above the worst"
        lines.append(f"Revenue by seat, from the west: {', '.join(map(_with_error, figures['bySeat']))}{gap}")
    pace = figures["pace"]
    first = f"Stage {pace['firstSwitchStage']}" if pace["firstSwitchStage"] else "never"
    return [
        *lines,
        *(
            f"{LEVELS[key].name}, a floor of {level['floor']}: reached in {level['reached']:.0%}"
            for key, level in figures["levels"].items()
        ),
        f"A player's first Switch turn, median: {first}",
        f"Districts that end with a caboose left behind: {pace['cabooseLeft']:.1%}",
    ]


def _tricks(figures: Json) -> list[str]:
    if "tricks" not in figures:
        return ["Add --tricks to try never switching, hoarding Crew Trays, always denying and dumping whole trains."]
    tricks = figures["tricks"]
    return [
        f"A table that never switches reaches a floor of {tricks['floor']} in {tricks['reachedWithoutSwitching']:.1%}",
        *(
            f"{_TRICKS[key]}: {_with_error(each['difference'], '+')} Revenue, "
            f"better in {each['better']} and worse in {each['worse']}"
            for key, each in tricks["gains"].items()
        ),
    ]


def _charts(figures: Json, rules: Ruleset) -> list[Chart]:
    def named(key: str, names: Mapping[str, str]) -> dict[str, float]:
        return {names.get(name, name): value for name, value in figures[key].items()}

    return [
        Chart("Revenue by source", named("bySource", REVENUE_SOURCES)),
        Chart("A player's turns", named("turns", words.OPTIONS), ".1f"),
        Chart("Shares of all turns", {label: figures["pace"][key] for key, label in _PACE.items()}, ".1%"),
        Chart("Districts that reached each tier", named("tiersReached", rules.names), ".0%"),
        Chart("The freight chain: districts that got this far", named("freightChain", CHAIN), ".0%"),
        Chart("Where it stalls: how industries spent their time", named("industryTime", _INDUSTRY_STATES), ".0%"),
    ]


def _spread(totals: list[int]) -> Chart:
    least = min(totals)
    width = (max(totals) - least) // _MOST_BARS + 1
    games = Counter(total - (total - least) % width for total in totals)
    bars = {
        str(low) if width == 1 else f"{low} to {low + width - 1}": float(games[low])
        for low in range(least, max(totals) + 1, width)
    }
    return Chart("Games by Revenue", bars, ".0f")


def _never(figures: Json) -> list[str]:
    verbs = {"moves": "Moves never made", "cards": "Cards never played", "events": "Events that never occurred"}
    return [f"{verb}: {', '.join(figures['never'][key]) or 'none'}" for key, verb in verbs.items()]


def as_text(figures: Json, rules: Ruleset) -> str:
    lines = [_title(figures), *_headlines(figures)]
    for title, bars, form in _charts(figures, rules):
        if bars:
            lines += ["", title, *(f"  {label:<34}{value:>8{form}}" for label, value in bars.items())]
    return "\n".join([*lines, "", "Cheap tricks", *_tricks(figures), "", *_never(figures)])


def _chart_html(chart: Chart) -> str:
    longest = 1 if chart.form.endswith("%") else max(map(abs, chart.bars.values())) or 1
    rows = "".join(
        f'<tr><th scope="row">{escape(label)}</th><td><svg aria-hidden="true">'
        f'<rect class="{"loss" if value < 0 else "gain"}" width="{abs(value) / longest:.1%}" height="100%"/></svg></td>'
        f"<td>{value:{chart.form}}</td></tr>\n"
        for label, value in chart.bars.items()
    )
    return f"<h2>{escape(chart.title)}</h2>\n<table>\n{rows}</table>\n"


def as_html(figures: Json, rules: Ruleset) -> str:
    """One page that needs no other file."""

    def paragraphs(lines: list[str]) -> str:
        return "".join(f"<p>{escape(line)}</p>\n" for line in lines)

    title = escape(_title(figures))
    charts = "".join(
        _chart_html(chart) for chart in [_spread(figures["totals"]), *_charts(figures, rules)] if chart.bars
    )
    settings = ", ".join(f"{key} {value}" for key, value in figures["settings"].items())
    return (
        f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        f'<meta name="viewport" content="width=device-width">\n<title>{title}</title>\n<style>{_STYLE}</style>\n'
        f"<main>\n<h1>{title}</h1>\n{paragraphs(_headlines(figures))}{charts}"
        f"<h2>Cheap tricks</h2>\n{paragraphs(_tricks(figures))}"
        f"<h2>What never occurred</h2>\n{paragraphs(_never(figures))}"
        f"<h2>Settings</h2>\n{paragraphs([settings])}</main>\n</html>\n"
    )


def comparison_text(figures: Json) -> str:
    first, second = figures["first"], figures["second"]
    t = "undefined" if figures["t"] is None else f"{figures['t']:.1f}"
    return "\n".join(
        [
            f"First:  {_with_error(first)}  {first['name']}",
            f"Second: {_with_error(second)}  {second['name']}",
            f"Paired difference in Revenue over {words.counted(figures['games'], 'seed')}: "
            f"{_with_error(figures['difference'], '+')}, t = {t}",
            f"The first was better in {figures['better']}, worse in {figures['worse']} "
            f"and identical in {figures['identical']}",
        ]
    )
