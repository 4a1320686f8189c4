"""Undo, and whatever else a table must agree to: abandoning the game, or giving a bot an absent player's seat."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from stationmaster.engine import words
from stationmaster.engine.refusals import Reason, Refusal, Refused

from . import chat
from .live import Live
from .models import Table
from .services import STALE, amending

GONE_DAYS = 2

NOTHING_TO_UNDO = Reason("NOTHING_TO_UNDO", "time", "You have made no move that could be taken back.")
SEALED = Reason("SEALED", "time", "Everyone plays this deal on the same terms, so that isn't allowed here.")
RESULT_STANDS = Reason("GAME_OVER", "ending", "The game is over, so it stays as it ended.")
RESIGNED = Reason("RESIGNED", "time", "You have resigned, so you have no more say in this game.")
ALREADY_ASKING = Reason("ALREADY_ASKING", "time", "The table is already being asked something. Settle that first.")
NOT_ASKING = Reason("NOT_ASKING", "time", "That question has already been settled, or isn't yours to answer.")
NOT_GONE = Reason(
    "NOT_GONE", "time", f"A bot can be given only the seat of a player who has kept the table waiting {GONE_DAYS} days."
)


def check_has_a_say(table: Live, player: int) -> Refusal | None:
    if table.sitting.sealed:
        return SEALED()
    if table.actor is None:
        return RESULT_STANDS()
    return RESIGNED() if table.sitting.chairs[player].resigned else None


def check_undo(table: Live, player: int) -> Refusal | None:
    refusal, game = check_has_a_say(table, player), table.board.game
    # Solitaire can be taken back even from its end, since nobody else's hand has been shown.
    if refusal and not (refusal.reason is RESULT_STANDS and game.result and game.players == 1):
        return refusal
    return None if player in table.last_clicks else NOTHING_TO_UNDO()


def undo_is_free(table: Live, player: int) -> bool:
    return len(table.sitting.people) == 1 or table.last_clicks[player].played >= table.board.settled


def absentee(table: Live, player: int) -> int | None:
    """The other person on whom the table has waited for days."""
    if table.actor is None or table.bot_to_act or timezone.now() - table.moved < timedelta(days=GONE_DAYS):
        return None
    chairs = table.sitting.chairs
    return None if chairs[table.actor].user == chairs[player].user else table.actor


def still_to_agree(table: Live, proposal: dict[str, Any]) -> set[int]:
    about = table.sitting.chairs[proposal["about"]].user if proposal["what"] == "replace" else None
    return table.sitting.people - {about, *proposal["agreed"]}


def undo(key: str, player: int, revision: int) -> None:
    """Take back the player's last click and all that followed it, or ask the table whether they may."""
    with amending(key) as (row, table):
        if refusal := STALE() if table.revision != revision else check_undo(table, player):
            raise Refused(refusal)
        back_to = table.last_clicks[player].revision
        if undo_is_free(table, player):
            _take_back(row, table, player, back_to)
        else:
            _ask(row, table, player, "undo", back_to)


def propose(key: str, player: int, what: str) -> None:
    with amending(key) as (row, table):
        about = absentee(table, player) if what == "replace" else 0
        if refusal := check_has_a_say(table, player):
            raise Refused(refusal)
        if about is None or what not in ("replace", "abandon"):
            raise Refused(NOT_GONE() if about is None else NOT_ASKING())
        _ask(row, table, player, what, about)


def answer(key: str, player: int, proposal: int, agree: bool) -> None:
    """One refusal ends a proposal, and so its maker can withdraw it."""
    with amending(key) as (row, table):
        if refusal := check_has_a_say(table, player):
            raise Refused(refusal)
        if not row.proposal or row.proposal["id"] != proposal:
            raise Refused(NOT_ASKING())
        if agree:
            row.proposal["agreed"].append(table.sitting.chairs[player].user)
            _settle(row, table)
        else:
            chat.record(table, player, "withdrew the request." if row.proposal["by"] == player else "said no.")
            row.proposal = None


def _ask(row: Table, table: Live, player: int, what: str, about: int) -> None:
    if row.proposal:
        raise Refused(ALREADY_ASKING())
    agreed = [table.sitting.chairs[player].user]
    row.proposal = {"id": row.revision, "what": what, "about": about, "by": player, "agreed": agreed}
    _settle(row, table)


def _settle(row: Table, table: Live) -> None:
    proposal = row.proposal
    if proposal is None or still_to_agree(table, proposal):
        return
    row.proposal = None
    if proposal["what"] == "undo":
        _take_back(row, table, proposal["by"], proposal["about"])
    elif proposal["what"] == "abandon":
        row.status = Table.Status.ABANDONED
        chat.record(table, proposal["by"], "asked to abandon the game, and the table agreed.")
    elif absentee(table, proposal["by"]) == proposal["about"]:
        row.seats.filter(player=proposal["about"]).update(bot="quick")
        chat.record(table, proposal["about"], "was away, so the table gave their railroad to a bot.")


def _take_back(row: Table, table: Live, player: int, revision: int) -> None:
    count = row.moves.filter(undone=False, revision__gte=revision).update(undone=True)
    row.rebuilt, row.updated = row.revision, timezone.now()
    row.webhook_posted = min(row.webhook_posted, table.board.played - count)
    if row.proposal and row.proposal["what"] == "undo" and row.proposal["about"] >= revision:
        row.proposal = None
    chat.record(table, player, f"took back {words.counted(count, 'move')}.")
