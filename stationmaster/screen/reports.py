"""The end of a Day, and of the game."""

from itertools import accumulate

from stationmaster.drawing.charts import Mark, revenue_chart
from stationmaster.drawing.markup import EMPTY, Markup, html, join
from stationmaster.engine import words
from stationmaster.engine.explain import history, outcome
from stationmaster.engine.rules.shift import collisions_count
from stationmaster.engine.view import SeatView

from .boards import Board, Names
from .elements import grid, paragraph
from .pieces import Piece

_NO_RESULT = Piece("div", "result")


def _ranked(view: SeatView) -> list[int]:
    return sorted(range(view.players), key=lambda player: -view.revenue[player])


def day_report(view: SeatView, names: Names) -> Piece:
    settings, total = view.settings, sum(view.revenue)
    left = settings.days - view.day
    lines = [f"{words.counted(left, 'Day')} {'is' if left == 1 else 'are'} left."]
    if floor := settings.min_combined_revenue:
        short = f"{floor - total} more to go" if total < floor else "enough, so far"
        lines.append(f"The railroad has {total} of the {floor} Revenue that it needs: {short}.")
    if collisions_count(view):
        cap = f", of the {settings.max_collisions_total} that end the game" if settings.max_collisions_total else ""
        lines.append(f"Collisions: {view.collisions_today} today, and {view.collisions_total} in all{cap}.")
    standings = grid(["Player", "Revenue"], ([names[player], view.revenue[player]] for player in _ranked(view)))
    body = html('<h2 id="day-title">Day {} is over</h2>{}{}', view.day, standings, join(map(paragraph, lines)))
    return Piece("div", "day-report", body)


def revenue_over_time(board: Board, *, marked: bool = False) -> Markup:
    """The chart of each player's Revenue. `marked` adds the collisions and upgrades, each a link to its move."""
    gains = [[0] * (board.game.now + 1) for _ in board.names]
    marks = []
    for entry in board.entries():
        kind, day, stage, details, _ = entry.event
        now = (day - 1) * board.game.rules.stages + stage
        if kind == "revenue":
            gains[details["player"]][now] += details["amount"]
        elif marked and (kind in history.COLLISIONS or kind == "upgraded"):
            glyph = "▲" if kind == "upgraded" else "✕"
            marks.append(Mark(details["player"], now, glyph, board.line(entry, None), entry.move))
    totals = [
        list(accumulate(gained, initial=final - sum(gained)))[1:]
        for gained, final in zip(gains, board.game.revenue, strict=True)
    ]
    return revenue_chart(totals, board.names, board.game.rules, marks)


def _player(board: Board, player: int, won: bool) -> Markup:
    credit = board.roster.credits[player] if board.roster.credits else ""
    small = html('<small class="credit">{}</small>', credit) if credit else EMPTY
    return html("{}{}{}", board.names[player], " ★" * won, small)


def result(view: SeatView, board: Board) -> Piece:
    roster = board.roster
    if roster.practice or not (view.result or roster.abandoned):
        return _NO_RESULT
    earned = outcome.revenue_by_source(view, (entry.event for entry in board.entries()))
    sources = [key for key in outcome.SOURCES if key in ("passengers", "freight") or any(one[key] for one in earned)]
    winners = outcome.winners(view, roster.resigned)
    rows = (
        [
            _player(board, player, player in winners),
            html("<b>{}</b>", view.revenue[player]),
            *map(earned[player].get, sources),
        ]
        for player in _ranked(view)
    )
    standings = grid(["Player", "Revenue", *(outcome.SOURCES[key] for key in sources)], rows)
    if view.result:
        headline, why = outcome.headline(view, board.names, roster.resigned), outcome.why_it_ended(view)
    else:
        headline, why = "Abandoned", f"The game was stopped in Day {view.day}, Stage {view.stage}, and nobody won."
    body = html('<h2 id="result-title">{}</h2><p>{}</p>{}{}', headline, why, standings, revenue_over_time(board))
    return Piece("div", "result", body, data_abandoned=roster.abandoned)
