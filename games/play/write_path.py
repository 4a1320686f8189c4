"""The one write path for a running game: check, store, and only then tell the table."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from stationmaster.engine.explain import outcome
from stationmaster.engine.moves import Move
from stationmaster.engine.refusals import Reason, Refused
from stationmaster.engine.saves import MAX_MOVES
from stationmaster.screen.boards import Board, Click
from stationmaster.server.queueing import queue_task

from .. import signals
from ..models import PlayedMove, Seat, Table, wish
from ..realtime import pushes
from . import chat, live
from .live import LiveTable
from .orders import BOT_CHOOSES

MOVES_A_CLICK = 50

STALE = Reason(
    "STALE", "time", "The table changed before that arrived, so nothing was done. Look again, and repeat it."
)
BAD_CLICK = Reason("BAD_MOVE", "time", f"Send from 1 to {MOVES_A_CLICK} moves at a time.")
TOO_LONG = Reason("TOO_MANY_MOVES", "time", f"This game has reached the limit of {MAX_MOVES:,} moves. Start another.")
ABANDONED = Reason("GAME_OVER", "ending", "This game was abandoned, so no more moves can be made.")
LENT = Reason("NOT_YOUR_TURN", "time", "A bot is playing your railroad. Take it back to move for yourself.")


def board_summary(board: Board) -> dict[str, Any]:
    """The fields of a `Table` that repeat its board."""
    game, roster = board.game, board.roster
    status = Table.Status.FINISHED if game.result else Table.Status.PLAYING
    winners = list(outcome.winners(game, roster.resigned))
    return {
        "status": Table.Status.ABANDONED if roster.abandoned else status,
        "day": game.day,
        "stage": game.stage,
        "actor": None if roster.abandoned else game.actor,
        "outcome": game.result and {"winners": winners, "revenue": game.revenue},
    }


def summary(table: LiveTable) -> dict[str, Any]:
    more = {"revision": table.revision, "bot_to_act": bool(table.bot_to_act), "updated": table.moved}
    return board_summary(table.board) | more


class Submission(NamedTuple):
    """A click, and the revision that its sender saw. Bots and standing orders give `notes`."""

    key: str
    player: int
    revision: int
    moves: Sequence[Move]
    notes: Sequence[str] | None = None


class _Checked(NamedTuple):
    before: LiveTable
    after: LiveTable
    rows: list[PlayedMove]


def _check(submission: Submission) -> _Checked:
    key, player, revision, moves, notes = submission
    if not 1 <= len(moves) <= MOVES_A_CLICK:
        raise Refused(BAD_CLICK())
    known, automatic = live.remembered(key), notes is not None
    before = known if known and known.revision >= revision else live.current(key)
    # A bot may have lost the seat since it began to think. To a person, only the board matters.
    if before.revision != revision if automatic else not before.has_board_of(revision):
        raise Refused(STALE())
    if before.board.roster.abandoned:
        raise Refused(ABANDONED())
    if not automatic and before.info.seats[player].bot:
        raise Refused(LENT())
    if before.board.played + len(moves) > MAX_MOVES:
        raise Refused(TOO_LONG())
    after = before.after(Click(player, tuple(moves), timezone.now(), automatic))
    made = [(click, move) for click in after.clicks for move in click.moves]
    rows = [
        PlayedMove(
            table_id=after.info.id,
            revision=after.revision,
            step=step,
            player=click.player or 0,
            move=move.to_json(after.board.game.rules),
            note=notes[step] if notes and not click.forced else "",
            made=after.moved,
            automatic=click.automatic,
            forced=click.forced,
        )
        for step, (click, move) in enumerate(made)
    ]
    return _Checked(before, after, rows)


def _store(checked: dict[int, _Checked]) -> list[int]:
    """Which were stored. Clicks at many tables share one commit, which is most of what a move costs."""
    stored = []
    with transaction.atomic(durable=True):
        # Every process locks tables in the same order, so that none can deadlock.
        for place in sorted(checked, key=lambda place: checked[place].before.info.id):
            before, after, *_ = checked[place]
            if Table.objects.filter(pk=before.info.id, revision=before.revision).update(**summary(after)):
                stored.append(place)
        PlayedMove.objects.bulk_create([row for place in stored for row in checked[place].rows])
        for place in stored:
            transaction.on_commit(partial(_announce, *checked[place]))
            _store_consequences(*checked[place][:2])
    return stored


def _store_consequences(before: LiveTable, after: LiveTable) -> None:
    """What else a click changes. It takes a revision of its own, so that every process reads the table again."""
    click = after.clicks[0]
    assert click.player is not None
    proposal, seat = before.info.proposal, before.info.seats[click.player]
    aid = ("bot" if seat.bot else "orders" * (before.order in BOT_CHOOSES)) if click.automatic and seat.user else ""
    aided = aid and aid not in seat.aids
    lapsed = proposal and (proposal["what"] != "abandon" or after.actor is None)
    unveiled = after.actor is None and any("orders" in each.aids for each in before.info.seats)
    if aided or lapsed or unveiled:
        with amending(after.info.key, after) as change:
            if aided:
                change.add_aid(click.player, aid)
            if proposal and lapsed:
                change.end_proposal(proposal["by"], "asked {wish}, but play has gone on.")
    _send_moved(after)


def _send_moved(table: LiveTable) -> None:
    if table.info.has_home:
        signals.moved.send(Table, table_id=table.info.id, table=table)


def _announce(before: LiveTable, after: LiveTable, rows: list[PlayedMove]) -> None:
    """Remember the table, and tell every process the click. Each works out the forced moves for itself."""
    click = after.clicks[0]
    live.remember(after, before)
    pushes.send(
        pushes.group(after.info.key),
        "table.moved",
        moves=[row.move for row in rows if not row.forced],
        when=after.moved.isoformat(),
        revision=after.revision,
        player=click.player,
        automatic=click.automatic,
    )


def submit_together(submissions: Sequence[Submission]) -> list[LiveTable | Exception]:
    """For each click, its table after it, or else what went wrong with that click alone. The caller carries on."""
    outcomes: list[LiveTable | Exception] = [Refused(STALE())] * len(submissions)
    checked: dict[int, _Checked] = {}
    for place, submission in enumerate(submissions):
        try:
            checked[place] = _check(submission)
        except Exception as error:
            outcomes[place] = error
    for place in _store(checked) if checked else ():
        outcomes[place] = checked[place].after
    return outcomes


def accepted(answer: LiveTable | Exception) -> LiveTable:
    if isinstance(answer, Exception):
        raise answer
    return answer


def submit(
    key: str, player: int, revision: int, moves: Sequence[Move], notes: Sequence[str] | None = None
) -> LiveTable:
    """Make all of the moves, or raise `Refused` and make none."""
    after = accepted(*submit_together([Submission(key, player, revision, moves, notes)]))
    carry_on(after)
    return after


@dataclass
class Amendment:
    """A locked table: its row, to be changed, and how it stood."""

    row: Table
    table: LiveTable
    # For an undo, the table before the moves that it takes back.
    rewound: LiveTable | None = None

    def seat(self, player: int) -> QuerySet[Seat]:
        return self.row.seats.filter(player=player)

    def add_aid(self, player: int, aid: str) -> None:
        self.seat(player).update(aids=sorted({aid, *self.table.info.seats[player].aids}))

    def end_proposal(self, player: int = 0, deed: str = "") -> None:
        """`deed` says what this player did to end it, and whoever proposed it is told."""
        if (proposal := self.row.proposal) and deed:
            chat.record(self.table, player, deed.format(wish=wish(proposal, "a")), tell=proposal["by"])
        self.row.proposal = None
        self.row.seats.update(asked=False)


@contextmanager
def amending(key: str, known: LiveTable | None = None) -> Iterator[Amendment]:
    """Lock a running table for a change that isn't a move. It gets a revision, and is told like a move."""
    while True:
        known = known or live.current(key)
        with transaction.atomic():
            row = Table.objects.select_for_update().get(key=key)
            if row.rebuilt > known.revision:
                # An undo came first, and its replay must not hold the lock.
                known = None
                continue
            change = Amendment(row, known if known.revision == row.revision else live.load(row, known))
            row.revision += 1
            yield change
            row.save()
            after = live.load(row, change.rewound or change.table)
            Table.objects.filter(pk=row.pk).update(**summary(after))
            if change.rewound:
                _send_moved(after)
            transaction.on_commit(partial(_amended, after))
            return


def _amended(table: LiveTable) -> None:
    live.remember(table)
    pushes.send(pushes.group(table.info.key), "table.changed", revision=table.revision)
    carry_on(table)


def touch(tables: QuerySet[Table]) -> None:
    """Have open pages read these tables again, after a change that bears on neither the board nor its bots."""
    with transaction.atomic():
        for pk, key, revision in tables.select_for_update().order_by("pk").values_list("pk", "key", "revision"):
            Table.objects.filter(pk=pk).update(revision=F("revision") + 1)
            pushes.on_commit(key, "table.changed", revision=revision + 1)
            pushes.on_commit(key, "lobby.changed")


def carry_on(table: LiveTable) -> None:
    """Start whatever the table now waits for that isn't a person."""
    if table.bot_to_act:
        queue_task("games.tasks.play_bot", table.info.key, table.revision, slow=table.bot_to_act == "strong")
