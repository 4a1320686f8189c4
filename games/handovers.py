"""Letting something else move for a person: a bot, or a standing order."""

from django.db import transaction
from django.db.models import F

from accounts.models import User
from stationmaster.engine.refusals import Reason, Refused

from . import chat, live, lobbies
from .agreements import RESULT_STANDS, check_has_a_say
from .models import ChatLine, Table
from .orders import STANDING_ORDERS
from .services import amending

FORMER_PLAYER = "Former player"

UNKNOWN = Reason("BAD_MOVE", "time", "The table doesn't know that request. Reload the page, and try again.")

_HANDOVERS: dict[str, tuple[dict[str, object], str]] = {
    "lend": ({"bot": "quick"}, "lent their railroad to a bot."),
    "return": ({"bot": ""}, "took their railroad back."),
    "resign": ({"bot": "quick", "resigned": True}, "resigned, and a bot has their railroad."),
}


def hand_over(key: str, player: int, what: str) -> None:
    with amending(key) as (row, table):
        if refusal := check_has_a_say(table, player) if what in _HANDOVERS else UNKNOWN():
            raise Refused(refusal)
        changes, deed = _HANDOVERS[what]
        if row.seats.filter(player=player).exclude(**changes).update(**changes):
            chat.record(table, player, deed)
        if what == "resign":
            # It was put to a different set of people.
            row.proposal = None


def give_order(key: str, player: int, order: str, on: bool) -> None:
    with amending(key) as (row, table):
        if order not in STANDING_ORDERS or table.actor is None:
            raise Refused(RESULT_STANDS() if order in STANDING_ORDERS else UNKNOWN())
        others = [kept for kept in table.sitting.chairs[player].orders if kept != order]
        row.seats.filter(player=player).update(orders=[*others, order] if on else others)


@transaction.atomic
def forget(user: User) -> None:
    """Take a person out of every game. Other people's games stay whole, and a bot plays on in those still running."""
    for table in Table.objects.filter(seats__user=user).distinct():
        if table.status == Table.Status.LOBBY:
            lobbies.leave(table, user)
        elif not table.seats.filter(user__isnull=False).exclude(user=user).exists():
            table.delete()
        else:
            _vacate(table, user)


def _vacate(table: Table, user: User) -> None:
    def unname() -> None:
        for seat in table.seats.filter(user=user):
            ChatLine.objects.filter(table=table, player=seat.player, notice=False).delete()
            seat.user, seat.name, seat.orders = None, f"{FORMER_PLAYER} {seat.player + 1}", []
            seat.bot, seat.resigned = "quick" * (table.status == Table.Status.PLAYING), True
            seat.save()

    try:
        with amending(table.key) as (row, _):
            unname()
            row.rebuilt, row.proposal = row.revision, None
            row.webhook = "" if row.host_id == user.pk else row.webhook
    except live.Broken:
        unname()
        Table.objects.filter(pk=table.pk).update(revision=F("revision") + 1, rebuilt=F("revision") + 1)
