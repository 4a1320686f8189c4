"""The turn chart."""

from functools import lru_cache

from stationmaster.drawing import faces
from stationmaster.engine import words
from stationmaster.engine.cards.numbers import NIGHT_STAGES, STAGES
from stationmaster.engine.rules.shift import collisions_count
from stationmaster.engine.state import PHASES
from stationmaster.engine.view import SeatView

from .boards import Board
from .pieces import Piece, text

Names = tuple[str, ...]


@lru_cache(maxsize=1024)
def _clock(day: int, days: int, stage: int) -> Piece:
    pips = "".join(
        f'<i class="{"night " * (n in NIGHT_STAGES)}{"past" if n < stage else "current" * (n == stage)}"></i>'
        for n in range(1, STAGES + 1)
    )
    when = f"<b>Day {day}</b> of {days} · <b>Stage {stage}</b>"
    return Piece("div", "clock", "", f'<p>{when}</p><p class="pips">{pips}</p>')


@lru_cache(maxsize=64)
def _phases(current: str) -> Piece:
    def step(key: str, name: str) -> Piece:
        return Piece("li", f"phase-{key}", 'aria-current="step"' * (key == current), name)

    return Piece("ol", "phases", 'aria-label="Phases"', tuple(step(key, name) for key, name in PHASES.items()))


@lru_cache(maxsize=1024)
def _fedora(name: str) -> Piece:
    return Piece(
        "p",
        "fedora",
        'data-spot="fedora"',
        f"{faces.face('fedora')}<span><small>Superintendent</small>{text(name)}</span>",
    )


@lru_cache(maxsize=2048)
def _player(player: int, seat: int, name: str, revenue: int, cards: int, acting: bool, tag: str) -> Piece:
    waited_on = '<span class="unseen">, to act</span>' * acting
    figures = f'<b>{revenue}<span class="unseen"> Revenue,</span></b><small>{words.counted(cards, "card")}</small>'
    body = f'<span class="name">{text(name)}{waited_on}</span>{f"<i>{tag}</i>" * bool(tag)}{figures}'
    return Piece("li", f"player-{player}", f'class="p{player}{" acting" * acting}" data-seat="{seat}"', body)


def _total(view: SeatView) -> Piece:
    total, settings = sum(view.revenue), view.settings
    floor = settings.min_combined_revenue
    body = f"<small>Revenue</small><span><b>{total}</b>{f' of {floor}' if floor else ''}</span>"
    if floor:
        body += (
            f'<progress max="{floor}" value="{max(0, min(total, floor))}" aria-label="Revenue toward the '
            'floor"></progress>'
        )
    if collisions_count(view) and view.collisions_total:
        body += f'<small class="warn">{words.counted(view.collisions_total, "collision")}</small>'
    return Piece("div", "total", 'data-spot="floor"', body)


def chart(view: SeatView, board: Board) -> Piece:
    names, roster = board.names, board.roster
    acting, tags = view.actor if view.asking and not roster.abandoned else None, roster.tags or ("",) * len(names)
    players = tuple(
        _player(
            player, seat, names[player], view.revenue[player], len(view.hands[player]), player == acting, tags[player]
        )
        for seat, player in enumerate(view.seating)
    )
    parts = (
        _clock(view.day, view.settings.days, view.stage),
        _phases("" if view.result or roster.abandoned else view.phase),
        _fedora(names[view.superintendent]),
        Piece("ul", "players", 'aria-label="Players, west to east"', players),
        _total(view),
    )
    return Piece("section", "chart", 'aria-label="Turn chart"', parts)
