"""Revenue over time."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..engine.ruleset import Ruleset
from . import pen
from .markup import Markup, html, join

WIDTH, HEIGHT = 520, 180
_LEFT, _RIGHT, _TOP, _BOTTOM = 34, 96, 12, 24
# Lines differ by dash as well as by colour, and each is named at its end.
_DASHES = ("", "7 3", "2 3", "9 3 2 3")
_NAME_LENGTH = 11


class Mark(NamedTuple):
    """Something that happened to a player in a Stage, and the move to jump to."""

    player: int
    now: int
    glyph: str
    label: str
    move: int


def _link(x: float, y: float, mark: Mark) -> Markup:
    dot = pen.disc(x, y, 8, pen.INK) + pen.lettering(x, y + 4, mark.glyph, 11, pen.CREAM)
    return html(
        '<a href="?move={0}" data-seek="{0}" aria-label="{1}"><title>{1}</title>{2}</a>', mark.move, mark.label, dot
    )


def revenue_chart(
    totals: Sequence[Sequence[int]], names: Sequence[str], rules: Ruleset, marks: Iterable[Mark] = ()
) -> Markup:
    """A chart of Revenue over time. `totals[player][n]` is their Revenue after n Stages."""
    a_day, stages = rules.stages, max(len(totals[0]) - 1, 1)
    low, high = min(0, *map(min, totals)), max(1, *map(max, totals))

    def x(now: float) -> float:
        return _LEFT + now / stages * (WIDTH - _LEFT - _RIGHT)

    def y(revenue: float) -> float:
        return _TOP + (high - revenue) / (high - low) * (HEIGHT - _TOP - _BOTTOM)

    drawn = []
    for level in sorted({low, 0, high}):
        drawn.append(pen.line(f"M{_LEFT} {y(level):.0f}H{x(stages):.0f}", "currentColor", 0.5))
        drawn.append(pen.text(_LEFT - 6, y(level) + 4, str(level), 12, "currentColor", "end"))
    days = -(-stages // a_day)
    for day in range(0, days, -(-days // 8)):
        drawn.append(pen.line(f"M{x(day * a_day):.0f} {_TOP}V{HEIGHT - 8}", "currentColor", 0.25))
        drawn.append(pen.text(x(day * a_day) + 4, HEIGHT - 8, f"Day {day + 1}", 12, "currentColor", "start"))
    label_y = -100.0
    for player in sorted(range(len(totals)), key=lambda player: -totals[player][-1]):
        series, name = totals[player], names[player]
        steps = "".join(
            f"H{x(now):.0f}V{y(total):.0f}" for now, total in enumerate(series) if total != series[now - 1] and now
        )
        path = pen.line(
            f"M{_LEFT} {y(series[0]):.0f}{steps}H{x(stages):.0f}", "currentColor", 2.5, dashes=_DASHES[player]
        )
        label_y = max(y(series[-1]) + 4, label_y + 13)
        short = name if len(name) <= _NAME_LENGTH else f"{name[: _NAME_LENGTH - 1]}…"
        drawn.append(
            html(
                '<g class="p{}">{}{}</g>',
                player,
                path,
                pen.text(x(stages) + 6, label_y, short, 13, "currentColor", "start"),
            )
        )
    for mark in marks:
        now = min(mark.now, len(totals[0]) - 1)
        drawn.append(_link(x(now), y(totals[mark.player][now]), mark))
    return html(
        '<svg viewBox="0 0 {} {}" class="revenue-chart" role="group" aria-label="Revenue over time">{}</svg>',
        WIDTH,
        HEIGHT,
        join(drawn),
    )
