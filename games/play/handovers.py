"""Letting something else move for a person: a bot, or a standing order."""

from stationmaster.engine.refusals import Reason, Refusal, Refused

from . import chat
from .agreements import RESULT_STANDS, SEALED, check_has_a_say, settle
from .live import LiveTable
from .orders import BOT_CHOOSES, STANDING_ORDERS
from .write_path import Amendment, amending

UNKNOWN = Reason("BAD_MOVE", "time", "The table doesn't know that request. Reload the page, and try again.")
LAST_PERSON = Reason(
    "LAST_PERSON", "time", "Nobody else is left to play. Abandon the game instead, or let a bot finish it."
)
STILL_PLAYING = Reason("STILL_PLAYING", "time", "Someone else is still playing, so bots can't finish the game.")

_HANDOVERS: dict[str, tuple[dict[str, object], str]] = {
    "lend": ({"bot": "quick"}, "lent their railroad to a bot."),
    "return": ({"bot": ""}, "took their railroad back."),
    "resign": ({"bot": "quick", "resigned": True}, "resigned, and a bot has their railroad."),
    "finish": ({"bot": "quick"}, "left the rest of the game to the bots."),
}


def check_hand_over(table: LiveTable, player: int, what: str) -> Refusal | None:
    if what not in _HANDOVERS:
        return UNKNOWN()
    if refusal := check_has_a_say(table, player):
        return refusal
    if what == "resign" and table.info.people == {player}:
        return LAST_PERSON()
    return STILL_PLAYING() if what == "finish" and table.info.playing - {player} else None


def hand_over(key: str, player: int, what: str) -> None:
    with amending(key) as change:
        if refusal := check_hand_over(change.table, player, what):
            raise Refused(refusal)
        changes, deed = _HANDOVERS[what]
        was_finishing, change.row.finishing = change.row.finishing, what == "finish"
        if change.seat(player).exclude(**changes).update(**changes) or change.row.finishing > was_finishing:
            chat.record(change.table, player, deed)
            if what != "return":
                leave_vote(change, player)
            elif change.row.proposal and change.row.proposal["by"] != player:
                change.seat(player).update(asked=True)
    settle(key)


def leave_vote(change: Amendment, player: int) -> None:
    """A player who stops playing has no say in a proposal, and one that is theirs or about them is dropped."""
    change.seat(player).update(asked=False)
    proposal = change.row.proposal
    if proposal and (proposal["by"] == player or (proposal["what"], proposal["about"]) == ("replace", player)):
        change.end_proposal()


def give_order(key: str, player: int, order: str, on: bool) -> None:
    with amending(key) as change:
        table = change.table
        if order not in STANDING_ORDERS or table.actor is None:
            raise Refused(RESULT_STANDS() if order in STANDING_ORDERS else UNKNOWN())
        if on and order in BOT_CHOOSES and table.info.sealed:
            raise Refused(SEALED())
        others = [kept for kept in table.info.seats[player].orders if kept != order]
        change.seat(player).update(orders=[*others, order] if on else others)
