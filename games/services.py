"""The one write path for a running game: check, store, and only then tell the table."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from celery import current_app
from django.db import transaction
from django.utils import timezone
from kombu.exceptions import OperationalError

from stationmaster.celery import SLOW
from stationmaster.engine.moves import Move
from stationmaster.engine.refusals import Reason, Refused
from stationmaster.engine.saves import MAX_MOVES

from . import live, pushes
from .boards import Click
from .live import Live
from .models import PlayedMove, Table

logger = logging.getLogger(__name__)

MOVES_A_CLICK = 50

STALE = Reason(
    "STALE", "time", "The table changed before that arrived, so nothing was done. Look again, and repeat it."
)
BAD_CLICK = Reason("BAD_MOVE", "time", f"Send from 1 to {MOVES_A_CLICK} moves at a time.")
TOO_LONG = Reason("TOO_MANY_MOVES", "time", f"This game has reached the limit of {MAX_MOVES:,} moves. Start another.")
ABANDONED = Reason("GAME_OVER", "ending", "This game was abandoned, so no more moves can be made.")
LENT = Reason("NOT_YOUR_TURN", "time", "A bot is playing your railroad. Take it back to move for yourself.")


def summary(table: Live) -> dict[str, Any]:
    """The fields of a `Table` that repeat its board."""
    game = table.board.game
    status = Table.Status.FINISHED if game.result else Table.Status.PLAYING
    return {
        "revision": table.revision,
        "status": Table.Status.ABANDONED if table.sitting.abandoned else status,
        "day": game.day,
        "stage": game.stage,
        "actor": table.actor,
        "bot_to_act": bool(table.bot_to_act),
        "outcome": game.result and {"winners": list(game.result.winners), "revenue": game.revenue},
        "updated": table.moved,
    }


def submit(key: str, player: int, revision: int, moves: Sequence[Move], notes: Sequence[str] | None = None) -> Live:
    """Make all of the moves, or raise `Refused` and make none. Bots and standing orders give `notes`."""
    if not 1 <= len(moves) <= MOVES_A_CLICK:
        raise Refused(BAD_CLICK())
    known = live.remembered(key)
    before = known if known and known.revision == revision else live.current(key)
    if before.revision != revision:
        raise Refused(STALE())
    if before.sitting.abandoned:
        raise Refused(ABANDONED())
    if notes is None and before.sitting.chairs[player].bot:
        raise Refused(LENT())
    if before.board.played + len(moves) > MAX_MOVES:
        raise Refused(TOO_LONG())
    click = Click(player, tuple(moves), timezone.now(), automatic=notes is not None)
    after = before.after(click)
    written = [move.to_json() for move in moves]
    shared = {"revision": after.revision, "player": player, "automatic": click.automatic}
    rows = [
        PlayedMove(
            table_id=before.sitting.id,
            step=step,
            move=move,
            note=notes[step] if notes else "",
            made=after.moved,
            **shared,
        )
        for step, move in enumerate(written)
    ]
    with transaction.atomic(durable=True):
        # The update takes the row's lock, and finds no row if another writer got there first.
        if not Table.objects.filter(pk=before.sitting.id, revision=revision).update(**summary(after)):
            raise Refused(STALE())
        PlayedMove.objects.bulk_create(rows)
    after = live.remember(after, before)
    pushes.send(pushes.group(key), "table.moved", moves=written, when=after.moved.isoformat(), **shared)
    carry_on(after)
    return after


@contextmanager
def amending(key: str) -> Iterator[tuple[Table, Live]]:
    """Lock a running table for a change that isn't a move. It gets a revision, and is told like a move."""
    with transaction.atomic():
        row = Table.objects.select_for_update().get(key=key)
        before = live.current(key)
        row.revision += 1
        yield row, before
        row.save()
        after = live.load(row, None if row.rebuilt == row.revision else before)
        Table.objects.filter(pk=row.pk).update(**summary(after))
        transaction.on_commit(lambda: carry_on(live.remember(after)))
        pushes.on_commit(key, "table.changed", revision=after.revision)


def carry_on(table: Live) -> None:
    """Start whatever the table now waits for that isn't a person."""
    if table.bot_to_act:
        queue_task("play_bot", table.sitting.key, table.revision, slow=table.bot_to_act == "strong")


def queue_task(name: str, *arguments: object, slow: bool = False) -> None:
    """By name, since tasks call these services, and in full for another app. Lost tasks are asked for again."""
    try:
        current_app.send_task(
            name if "." in name else f"games.tasks.{name}", arguments, queue=SLOW if slow else None, retry=False
        )
    except OperationalError as error:
        logger.warning("The task %s wasn't queued: %s", name, error)
