"""How long each player takes, from when their moves were stored. None of it is in the save."""

from datetime import timedelta
from itertools import groupby
from statistics import median
from typing import NamedTuple

from ..models import Table


class TurnTimes(NamedTuple):
    name: str
    turns: int
    usual: timedelta
    longest: timedelta
    total: timedelta


def turn_times(table: Table) -> list[TurnTimes]:
    """A turn runs from the move before it to a player's last move before anyone else's, or before a new turn."""
    taken: dict[int, list[int]] = {}
    began, turn, rows = None, 0, []
    for player, move, made in table.moves.filter(undone=False, forced=False).values_list(
        "player", "move__type", "made"
    ):
        turn += move == "localOps.choose"
        rows.append((player, turn, made))
    for (player, _), run in groupby(rows, lambda row: row[:2]):
        times = [made for *_, made in run]
        taken.setdefault(player, []).append(round((times[-1] - (began or times[0])).total_seconds()))
        began = times[-1]
    return [
        TurnTimes(seat.name, len(spans), *(timedelta(seconds=int(of(spans))) for of in (median, max, sum)))
        for seat in table.seats.all()
        if (spans := taken.get(seat.player))
    ]
