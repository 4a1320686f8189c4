"""Undo, and whatever else a table must agree to: abandoning the game, or giving a bot an absent player's seat."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

from stationmaster.engine import words
from stationmaster.engine.refusals import Reason, Refusal, Refused

from ..models import Seat, Table
from . import chat, live
from .live import LiveTable
from .write_path import STALE, Amendment, amending

GONE_DAYS = 2
_GONE = timedelta(days=GONE_DAYS)

NOTHING_TO_UNDO = Reason("NOTHING_TO_UNDO", "time", "You have made no move that could be taken back.")
SEALED = Reason("SEALED", "time", "Everyone plays this deal on the same terms, so that isn't allowed here.")
RESULT_STANDS = Reason("GAME_OVER", "ending", "The game is over, so it stays as it ended.")
RESIGNED = Reason("RESIGNED", "time", "You have resigned, so you have no more say in this game.")
ALREADY_ASKING = Reason("ALREADY_ASKING", "time", "The table is already being asked something. Settle that first.")
NOT_ASKING = Reason("NOT_ASKING", "time", "That question has already been settled, or isn't yours to answer.")
NOT_GONE = Reason(
    "NOT_GONE", "time", f"A bot can be given only the seat of a player who has kept the table waiting {GONE_DAYS} days."
)


def check_has_a_say(table: LiveTable, player: int) -> Refusal | None:
    if table.info.sealed:
        return SEALED()
    if table.actor is None:
        return RESULT_STANDS()
    return RESIGNED() if table.info.seats[player].resigned else None


def check_undo(table: LiveTable, player: int) -> Refusal | None:
    refusal, game = check_has_a_say(table, player), table.board.game
    # Solitaire can be taken back even from its end, since nobody else's hand has been shown.
    if refusal and not (refusal.reason is RESULT_STANDS and game.result and game.players == 1):
        return refusal
    return None if player in table.last_clicks else NOTHING_TO_UNDO()


def undo_is_free(table: LiveTable, player: int) -> bool:
    return table.info.playing <= {player} or table.last_clicks[player].played >= table.board.settled


def absentee(table: LiveTable, player: int) -> int | None:
    """The other person on whom the table has waited for days."""
    if table.actor not in table.info.playing or timezone.now() - table.moved < _GONE:
        return None
    seats = table.info.seats
    return None if table.actor is None or seats[table.actor].user == seats[player].user else table.actor


def may_refuse(table: LiveTable, player: int) -> bool:
    """Anyone who is playing may, but a player whose seat is in question answers by moving."""
    proposal = table.info.proposal
    if proposal is None or (proposal["what"], proposal["about"]) == ("replace", player):
        return False
    return player == proposal["by"] or player in table.info.playing


def undo(key: str, player: int, revision: int) -> None:
    """Take back the player's last click and all that followed it, or ask the table whether they may."""

    def check(table: LiveTable) -> None:
        # Others' moves since then are no matter, but the click must be the one that the player saw.
        last = table.last_clicks.get(player)
        stale = max(table.info.rebuilt, last.revision if last else 0) > revision
        if refusal := STALE() if stale else check_undo(table, player):
            raise Refused(refusal)

    check(table := live.current(key))
    earlier = live.before_last_click(table, player) if undo_is_free(table, player) else None
    with amending(key) as change:
        check(change.table)
        if earlier and undo_is_free(change.table, player):
            _note_second_look(change, player, earlier)
            _take_back(change, player, earlier)
        else:
            moves = change.table.board.played - change.table.last_clicks[player].played
            _ask(change, player, "undo", change.table.last_clicks[player].revision, moves=moves)
    settle(key)


def propose(key: str, player: int, what: str) -> None:
    with amending(key) as change:
        about = absentee(change.table, player) if what == "replace" else 0
        if refusal := check_has_a_say(change.table, player):
            raise Refused(refusal)
        if about is None or what not in ("replace", "abandon"):
            raise Refused(NOT_GONE() if about is None else NOT_ASKING())
        _ask(change, player, what, about)
    settle(key)


def answer(key: str, player: int, proposal: int, agree: bool) -> None:
    """One refusal ends a proposal, and so its maker can withdraw it."""
    with amending(key) as change:
        asked = change.row.proposal
        if refusal := check_has_a_say(change.table, player):
            raise Refused(refusal)
        if not asked or asked["id"] != proposal or not may_refuse(change.table, player):
            raise Refused(NOT_ASKING())
        if agree:
            change.seat(player).update(asked=False)
        elif asked["by"] == player:
            chat.record(change.table, player, "withdrew the request.")
            change.end_proposal()
        else:
            change.end_proposal(player, "refused the request {wish}.")
    settle(key)


def _ask(change: Amendment, player: int, what: str, about: int, **more: int) -> None:
    row, table = change.row, change.table
    if row.proposal:
        if (row.proposal["by"], row.proposal["what"]) == (player, what):
            return
        raise Refused(ALREADY_ASKING())
    now, waited_on = timezone.now(), absentee(table, player)
    row.proposal = {"id": row.revision, "what": what, "about": about, "by": player, "asked": now.isoformat(), **more}
    away = set(row.seats.filter(visited__lt=now - _GONE).values_list("player", flat=True))
    passed_over = {"undo": set(), "abandon": away & {waited_on}, "replace": away | {about}}[what]
    row.seats.filter(player__in=table.info.playing - passed_over - {player}).update(asked=True)
    chat.mark_noted(table, [player])


def _overdue(proposal: dict[str, Any]) -> bool:
    """Days of silence count as agreement, except to an undo."""
    return proposal["what"] != "undo" and timezone.now() - datetime.fromisoformat(proposal["asked"]) >= _GONE


def _carried(table: LiveTable) -> dict[str, Any] | None:
    """The proposal, if it waits for nobody."""
    proposal = table.info.proposal
    if proposal is None or table.actor is None:
        return None
    return proposal if _overdue(proposal) or not any(seat.asked for seat in table.info.seats) else None


def settle(key: str) -> None:
    """Do what the table has agreed to, if anything. It is a step of its own, since an undo replays with no lock."""
    table = live.current(key)
    if (proposal := _carried(table)) is None:
        return
    by = proposal["by"]
    earlier = live.before_last_click(table, by) if proposal["what"] == "undo" else None
    with amending(key) as change:
        if _carried(change.table) != proposal:
            return
        change.end_proposal()
        if earlier:
            _take_back(change, by, earlier)
        elif proposal["what"] == "abandon":
            change.row.status = Table.Status.ABANDONED
            alone = change.table.info.playing <= {by}
            chat.record(change.table, by, "abandoned the game." if alone else "asked to abandon the game, and it was.")
        else:
            change.seat(proposal["about"]).update(bot="quick")
            chat.record(change.table, proposal["about"], "was away, so the table gave their railroad to a bot.")


def settle_overdue() -> None:
    """For a timer: silence has to be noticed, and a process may have stopped before it settled a proposal."""
    open_questions = Table.objects.filter(proposal__isnull=False, status=Table.Status.PLAYING)
    for key, proposal in list(open_questions.values_list("key", "proposal")):
        assert proposal is not None
        unanswered = Seat.objects.filter(table__key=key, asked=True)
        if _overdue(proposal) or not unanswered.exists():
            with suppress(live.Broken, Table.DoesNotExist):
                settle(key)


def _note_second_look(change: Amendment, player: int, earlier: LiveTable) -> None:
    """Taking back a draw or a roll, with nobody to ask, lets a player know what is coming."""
    undone = change.table.board.entries_after(earlier.board.played)
    if any(entry.mover == player and entry.event.kind in ("drew", "timetabled") for entry in undone):
        change.add_aid(player, "undo")


def _take_back(change: Amendment, player: int, earlier: LiveTable) -> None:
    row = change.row
    count = row.moves.filter(undone=False, revision__gt=earlier.revision).update(undone=True)
    row.rebuilt, row.updated, row.finishing, change.rewound = row.revision, timezone.now(), False, earlier
    row.inherited = min(row.inherited, earlier.board.played)
    row.seats.filter(seen__gt=earlier.board.played).update(seen=earlier.board.played)
    # Otherwise the bot would move again at once.
    change.seat(player).update(bot="")
    if row.proposal and row.proposal["what"] != "abandon":
        change.end_proposal(player, "took back a move, which ends the request {wish}.")
    chat.record(change.table, player, f"took back {words.counted(count, 'move')}.")
