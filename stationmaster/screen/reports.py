"""The end of a Day, and of the game."""

from itertools import accumulate

from stationmaster.drawing.charts import Mark, revenue_chart
from stationmaster.engine import words
from stationmaster.engine.cards.numbers import STAGES
from stationmaster.engine.explain import history, outcome
from stationmaster.engine.rules.shift import collisions_count
from stationmaster.engine.view import SeatView

from .boards import Board
from .chart import Names
from .pieces import Piece, grid, text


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
    standings = grid(["Player", "Revenue"], ([text(names[player]), view.revenue[player]] for player in _ranked(view)))
    body = f'<h2 id="day-title">Day {view.day} is over</h2>{standings}{"".join(f"<p>{line}</p>" for line in lines)}'
    return Piece("div", "day-report", "", body)


def revenue_over_time(board: Board, *, marked: bool = False) -> str:
    """`marked` adds the collisions and upgrades, each a link to its move."""
    gains = [[0] * (board.game.now + 1) for _ in board.names]
    marks = []
    for entry in board.entries():
        kind, day, stage, details, _ = entry.event
        now = (day - 1) * STAGES + stage
        if kind == "revenue":
            gains[details["player"]][now] += details["amount"]
        elif marked and (kind in history.COLLISIONS or kind == "upgraded"):
            marks.append(Mark(details["player"], now, "▲" if kind == "upgraded" else "✕", entry.line(None), entry.move))
    totals = [
        list(accumulate(gained, initial=final - sum(gained)))[1:]
        for gained, final in zip(gains, board.game.revenue, strict=True)
    ]
    return revenue_chart(totals, board.names, marks)


def _player(board: Board, player: int, won: bool) -> str:
    credit = board.roster.credits[player] if board.roster.credits else ""
    return text(board.names[player]) + " ★" * won + f'<small class="credit">{credit}</small>' * bool(credit)


def result(view: SeatView, board: Board) -> Piece:
    roster = board.roster
    if roster.practice or not (view.result or roster.abandoned):
        return Piece("div", "result", "", "")
    earned = outcome.revenue_by_source(view, (entry.event for entry in board.entries()))
    sources = [key for key in outcome.SOURCES if key in ("passengers", "freight") or any(one[key] for one in earned)]
    winners = outcome.winners(view, roster.resigned)
    rows = (
        [_player(board, player, player in winners), f"<b>{view.revenue[player]}</b>", *map(earned[player].get, sources)]
        for player in _ranked(view)
    )
    standings = grid(["Player", "Revenue", *(outcome.SOURCES[key] for key in sources)], rows)
    if view.result:
        headline, why = outcome.headline(view, board.names, roster.resigned), outcome.why_it_ended(view)
    else:
        headline, why = "Abandoned", f"The game was stopped in Day {view.day}, Stage {view.stage}, and nobody won."
    title = f'<h2 id="result-title">{text(headline)}</h2><p>{why}</p>'
    return Piece("div", "result", "data-abandoned" * roster.abandoned, title + standings + revenue_over_time(board))
