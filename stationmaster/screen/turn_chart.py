"""The turn chart: the clock, the phase, the Fedora, the players and their Revenue."""

from functools import lru_cache

from stationmaster.drawing import faces
from stationmaster.drawing.markup import EMPTY, html, join
from stationmaster.engine import words
from stationmaster.engine.rules.shift import collisions_count
from stationmaster.engine.ruleset import Ruleset
from stationmaster.engine.state import PHASES
from stationmaster.engine.view import SeatView

from .boards import Board
from .elements import unseen
from .pieces import Piece


@lru_cache(maxsize=1024)  # Saves 50 µs a move.
def _clock(rules: Ruleset, day: int, days: int, stage: int) -> Piece:
    pips = join(
        html(
            '<i class="{}{}"></i>',
            "night " * (n in rules.night_stages),
            "past" if n < stage else "current" * (n == stage),
        )
        for n in range(1, rules.stages + 1)
    )
    body = html('<p><b>Day {}</b> of {} · <b>Stage {}</b></p><p class="pips">{}</p>', day, days, stage, pips)
    return Piece("div", "clock", body)


@lru_cache(maxsize=8)  # Saves 24 µs a move.
def _phases(current: str) -> Piece:
    steps = (Piece("li", f"phase-{key}", name, aria_current=key == current and "step") for key, name in PHASES.items())
    return Piece("ol", "phases", tuple(steps), aria_label="Phases")


def _fedora(rules: Ruleset, name: str) -> Piece:
    body = html("{}<span><small>Superintendent</small>{}</span>", faces.face("fedora", rules), name)
    return Piece("p", "fedora", body, data_spot="fedora")


@lru_cache(maxsize=4096)  # Saves 55 µs a move.
def _player(player: int, seat: int, name: str, revenue: int, cards: int, acting: bool, tag: str) -> Piece:
    body = html(
        '<span class="name">{}{}</span>{}<b>{}<span class="unseen"> Revenue,</span></b><small>{}</small>',
        name,
        unseen(", to act") if acting else EMPTY,
        html("<i>{}</i>", tag) if tag else EMPTY,
        revenue,
        words.counted(cards, "card"),
    )
    return Piece("li", f"player-{player}", body, class_=f"p{player}{' acting' * acting}", data_seat=seat)


def _total(total: int, floor: int, collisions: int) -> Piece:
    body = html("<small>Revenue</small><span><b>{}</b>{}</span>", total, f" of {floor}" if floor else "")
    if floor:
        reached = max(0, min(total, floor))
        body += html('<progress max="{}" value="{}" aria-label="Revenue toward the floor"></progress>', floor, reached)
    if collisions:
        body += html('<small class="warn">{}</small>', words.counted(collisions, "collision"))
    return Piece("div", "total", body, data_spot="floor")


def turn_chart(view: SeatView, board: Board) -> Piece:
    names, roster, settings = board.names, board.roster, view.settings
    acting, tags = view.actor if view.asking and not roster.abandoned else None, roster.tags or ("",) * len(names)
    players = [
        _player(
            player, seat, names[player], view.revenue[player], len(view.hands[player]), player == acting, tags[player]
        )
        for seat, player in enumerate(view.seating)
    ]
    collisions = view.collisions_total if collisions_count(view) else 0
    parts = (
        _clock(view.rules, view.day, settings.days, view.stage),
        _phases("" if view.result or roster.abandoned else view.phase),
        board.cache.call(_fedora, view.rules, names[view.superintendent]),
        Piece("ul", "players", tuple(players), aria_label="Players, west to east"),
        board.cache.call(_total, sum(view.revenue), settings.min_combined_revenue, collisions),
    )
    return Piece("section", "chart", parts, aria_label="Turn chart")
