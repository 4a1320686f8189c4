"""The one write path for a running game: check, store, and only then tell the table."""

import logging
from collections.abc import Sequence
from typing import Any

from celery import current_app
from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from kombu.exceptions import OperationalError

from stationmaster.engine.moves import Move
from stationmaster.engine.refusals import Reason, Refused
from stationmaster.engine.saves import MAX_MOVES

from . import live, pushes
from .boards import Click
from .live import Live
from .models import CHAT_LENGTH, ChatLine, PlayedMove, Table

logger = logging.getLogger(__name__)

MOVES_A_CLICK = 50

STALE = Reason(
    "STALE", "time", "The table changed before that arrived, so nothing was done. Look again, and repeat it."
)
BAD_CLICK = Reason("BAD_MOVE", "time", f"Send from 1 to {MOVES_A_CLICK} moves at a time.")
TOO_LONG = Reason("TOO_MANY_MOVES", "time", f"This game has reached the limit of {MAX_MOVES:,} moves. Start another.")
NOTHING_TO_UNDO = Reason("NOTHING_TO_UNDO", "time", "You have made no move that could be taken back.")
NO_UNDO = Reason("NO_UNDO", "time", "Moves can be taken back only when you are the one person at the table.")
SEALED = Reason("NO_UNDO", "time", "Everyone plays this deal on the same terms, so no move can be taken back.")
RESULT_STANDS = Reason("NO_UNDO", "ending", "The game is over and every hand has been shown, so its result stands.")
BAD_CHAT = Reason(
    "BAD_CHAT", "time", f"A chat line is 1 to {CHAT_LENGTH} characters of text. Shorten it, and send it again."
)


def _at_revision(key: str, revision: int) -> Live:
    known = live.remembered(key)
    table = known if known and known.revision == revision else live.current(key)
    if table.revision != revision:
        raise Refused(STALE())
    return table


def summary(table: Live) -> dict[str, Any]:
    """The fields of a `Table` that repeat its board."""
    game = table.board.game
    return {
        "revision": table.revision,
        "status": Table.Status.FINISHED if game.result else Table.Status.PLAYING,
        "day": game.day,
        "stage": game.stage,
        "actor": game.actor,
        "bot_to_act": bool(table.bot_to_act),
        "outcome": game.result and {"winners": list(game.result.winners), "revenue": game.revenue},
        "updated": timezone.now(),
    }


def _lock(table: Live, **changes: Any) -> None:
    """The update takes the row's lock, and finds no row if another writer got there first."""
    if not Table.objects.filter(pk=table.sitting.id, revision=table.revision).update(**changes):
        raise Refused(STALE())


def submit(key: str, player: int, revision: int, moves: Sequence[Move], notes: Sequence[str] = ()) -> Live:
    """Make all of the moves, or raise `Refused` and make none."""
    if not 1 <= len(moves) <= MOVES_A_CLICK:
        raise Refused(BAD_CLICK())
    before = _at_revision(key, revision)
    if before.board.played + len(moves) > MAX_MOVES:
        raise Refused(TOO_LONG())
    now = timezone.now()
    after = before.after(Click(player, tuple(moves), now))
    written = [move.to_json() for move in moves]
    rows = [
        PlayedMove(table_id=before.sitting.id, revision=after.revision, step=step, player=player, move=move, made=now)
        for step, move in enumerate(written)
    ]
    for row, note in zip(rows, notes, strict=False):
        row.note = note
    with transaction.atomic(durable=True):
        _lock(before, **summary(after))
        PlayedMove.objects.bulk_create(rows)
    after = live.remember(after, before)
    pushes.send(
        pushes.group(key), "table.moved", revision=after.revision, player=player, moves=written, when=now.isoformat()
    )
    carry_on(after)
    return after


def carry_on(table: Live) -> None:
    """Start whatever the table now waits for that isn't a person."""
    if table.bot_to_act:
        queue_task("play_bot", table.sitting.key, table.revision, slow=table.bot_to_act == "strong")


def queue_task(name: str, *arguments: object, slow: bool = False) -> None:
    """By name, since tasks call these services. A lost task is no lost move: the timer queues it again."""
    try:
        current_app.send_task(f"games.tasks.{name}", arguments, queue="slow" if slow else None, retry=False)
    except OperationalError as error:
        logger.warning("The task %s wasn't queued: %s", name, error)


def check_undo(table: Live, player: int) -> Reason | None:
    if table.sitting.sealed:
        return SEALED
    if table.sitting.people != [player]:
        return NO_UNDO
    if table.board.game.result and table.board.game.players > 1:
        return RESULT_STANDS
    return None if player in table.has_moved else NOTHING_TO_UNDO


def undo(key: str, player: int, revision: int) -> Live:
    """Take back the player's last click, and whatever bots have done since."""
    before = _at_revision(key, revision)
    if reason := check_undo(before, player):
        raise Refused(reason())
    with transaction.atomic(durable=True):
        _lock(before, revision=revision + 1, rebuilt=revision + 1)
        standing = PlayedMove.objects.filter(table_id=before.sitting.id, undone=False)
        standing.filter(revision__gte=standing.filter(player=player).aggregate(last=Max("revision"))["last"]).update(
            undone=True
        )
        after = live.load(Table.objects.get(pk=before.sitting.id))
        _lock(after, **summary(after))
    pushes.send(pushes.group(key), "table.changed", revision=after.revision)
    return live.remember(after)


def say(table: Live, player: int, text: object) -> None:
    line = " ".join(text.split()) if isinstance(text, str) else ""
    if not 1 <= len(line) <= CHAT_LENGTH or "\0" in line or line.encode(errors="ignore").decode() != line:
        raise Refused(BAD_CHAT())
    ChatLine.objects.create(table_id=table.sitting.id, player=player, text=line)
    pushes.send(pushes.group(table.sitting.key), "table.said")
