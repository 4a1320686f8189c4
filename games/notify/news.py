"""What a channel has yet to hear: public moves and the table's own notices, and never people's chat."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from heapq import merge
from itertools import pairwise
from typing import Any, NamedTuple

from django.db.models import Q
from django.utils import timezone

from stationmaster.engine import words
from stationmaster.engine.explain import history, outcome
from stationmaster.engine.play import TASKS

from ..models import Table
from ..play.live import LiveTable
from .models import Channel

# Discord takes 2,000 UTF-16 units in a message, which is the lower of the two services' limits.
MESSAGE_UNITS = 2000
# A nudge goes as a wait passes each of these but the last, after which the game is left in peace.
NUDGES = (timedelta(hours=12), timedelta(days=2), timedelta(days=5), timedelta(days=14), timedelta(days=16))


class _Item(NamedTuple):
    """A piece of news. `told` has the fields to store on a `Channel` once it is posted."""

    when: datetime
    text: str
    told: dict[str, int]


def untold(revision: Any, step: Any) -> Q:
    return Q(undone=False, revision__gte=revision) & (Q(revision__gt=revision) | Q(step__gt=step))


def _harmless(name: str) -> str:
    """The name without the marks that make a mention, a link or formatting in either service."""
    return "".join(letter if letter.isalnum() or letter in " '" else "·" for letter in name)


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _moves(channel: Channel, table: LiveTable, names: list[str]) -> Iterator[_Item]:
    fresh = channel.table.moves.filter(untold(channel.revision, channel.step), revision__lte=table.revision)
    board, rows = table.board, list(fresh.values_list("made", "revision", "step"))
    heard = board.played - len(rows)
    lines: dict[int, str] = {}
    for entry in board.entries_after(heard):
        if line := history.line(entry.event.seen_by(None), names, board.game.rules):
            lines[entry.move] = f"{lines.get(entry.move, '')}{line}\n"
    if board.game.result:
        ending = f"{outcome.headline(board.game, names, board.roster.resigned)}. {outcome.why_it_ended(board.game)}\n"
        lines[board.played] = lines.get(board.played, "") + ending
    for move, (made, revision, step) in enumerate(rows, heard + 1):
        yield _Item(made, lines.get(move, ""), {"revision": revision, "step": step})


def _notices(channel: Channel, names: list[str]) -> Iterator[_Item]:
    for line in channel.table.chat.filter(notice=True, pk__gt=channel.notice).order_by("pk"):
        yield _Item(line.said, f"{names[line.player]} {line.text}\n", {"notice": line.pk})


def nudge_is_due(channel: Channel) -> bool:
    table, now = channel.table, timezone.now()
    waiting = table.status == Table.Status.PLAYING and not table.bot_to_act
    return waiting and any(
        channel.posted < table.updated + due <= now < table.updated + late for due, late in pairwise(NUDGES)
    )


def _nudge(table: LiveTable, names: list[str]) -> str:
    seats = table.info.seats
    if asked := [name for name, seat in zip(names, seats, strict=True) if seat.asked]:
        return f"Still waiting on {words.listed(asked)} to answer the table's question."
    if table.actor is None or seats[table.actor].bot:
        return ""
    return f"Still waiting on {names[table.actor]} to {TASKS[table.board.game.asking]}."


def next_message(channel: Channel, table: LiveTable) -> tuple[str, dict[str, int]]:
    """As much as fits in a message, in the order that it happened, and how far the channel will then have been told."""
    names = [_harmless(name) for name in table.board.names]
    text = ""
    told: dict[str, int] = {}
    for item in merge(_moves(channel, table, names), _notices(channel, names), key=lambda item: item.when):
        if text and _units(text + item.text) > MESSAGE_UNITS:
            break
        text += item.text
        told |= item.told
    while _units(text) > MESSAGE_UNITS:
        text = text.rstrip("\n").rpartition("\n")[0]
    return text or (_nudge(table, names) if nudge_is_due(channel) else ""), told
