"""The one write path for a running game: check, store, and only then tell the table."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import compress
from typing import Any, NamedTuple

from celery import current_app
from django.db import transaction
from django.utils import timezone
from kombu.exceptions import OperationalError

from stationmaster.celery import SLOW
from stationmaster.engine.moves import Move
from stationmaster.engine.refusals import Reason, Refused
from stationmaster.engine.saves import MAX_MOVES

from . import journal, live, pushes
from .boards import Click
from .live import Live
from .models import Table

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


class Submission(NamedTuple):
    """A click, and the revision that its sender saw. Bots and standing orders give `notes`."""

    key: str
    player: int
    revision: int
    moves: Sequence[Move]
    notes: Sequence[str] | None = None


class _Checked(NamedTuple):
    before: Live
    after: Live
    change: journal.Change


def _check(submission: Submission) -> _Checked:
    key, player, revision, moves, notes = submission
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
    after = before.after(Click(player, tuple(moves), timezone.now(), automatic=notes is not None))
    rows = [
        {
            "table": before.sitting.id,
            "revision": after.revision,
            "step": step,
            "player": player,
            "move": move.to_json(),
            "note": notes[step] if notes else "",
            "made": after.moved,
            "automatic": notes is not None,
            "undone": False,
        }
        for step, move in enumerate(moves)
    ]
    return _Checked(before, after, journal.Change(before.sitting.id, revision, summary(after), rows))


def _announce(before: Live, after: Live, change: journal.Change) -> Live:
    after, first = live.remember(after, before), change.moves[0]
    pushes.send(
        pushes.group(after.sitting.key),
        "table.moved",
        moves=[row["move"] for row in change.moves],
        when=first["made"].isoformat(),
        **{name: first[name] for name in ("revision", "player", "automatic")},
    )
    return after


def submit_together(submissions: Sequence[Submission]) -> list[Live | Exception]:
    """For each click, its table after it, or else what went wrong with that click alone. The caller carries on."""
    outcomes: list[Live | Exception] = [Refused(STALE())] * len(submissions)
    checked: dict[int, _Checked] = {}
    for place, submission in enumerate(submissions):
        try:
            checked[place] = _check(submission)
        except Exception as error:
            outcomes[place] = error
    stored = journal.store([click.change for click in checked.values()]) if checked else []
    for place in compress(checked, stored):
        outcomes[place] = _announce(*checked[place])
    return outcomes


def accepted(outcome: Live | Exception) -> Live:
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def submit(key: str, player: int, revision: int, moves: Sequence[Move], notes: Sequence[str] | None = None) -> Live:
    """Make all of the moves, or raise `Refused` and make none."""
    after = accepted(*submit_together([Submission(key, player, revision, moves, notes)]))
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
