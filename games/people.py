"""What happens to a person's seats when they change their name, sign in from a guest, or leave the site."""

from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User

from .lobby import lobbies
from .models import ChatLine, Seat, Table
from .play import chat, live
from .play.agreements import settle
from .play.handovers import leave_vote
from .play.write_path import amending, touch
from .realtime import pushes

FORMER_PLAYER = "Former player"


def _tables_of(user: User) -> QuerySet[Table]:
    return Table.objects.filter(pk__in=list(user.seats.values_list("table", flat=True)))


@transaction.atomic
def rename(user: User) -> None:
    touch(_tables_of(user))
    for seat in user.seats.filter(shared=False).exclude(name=user.name).prefetch_related("table__seats__user"):
        others = [other for other in seat.table.seats.all() if other.pk != seat.pk]
        Seat.objects.filter(pk=seat.pk).update(name=lobbies.name_among(others, user))


@transaction.atomic
def transfer(guest: User, user: User, **_: Any) -> None:
    """Where the account is seated already, the guest's seat becomes one that shares its device."""
    touch(_tables_of(guest))
    guest.seats.filter(table__in=_tables_of(user)).update(shared=True)
    guest.seats.update(user=user)
    Table.objects.filter(host=guest).update(host=user)
    rename(user)


def forget(user: User) -> None:
    """Take a person out of every game. Other people's games stay whole, and a bot plays on in those still running."""
    for table in _tables_of(user):
        with suppress(Table.DoesNotExist):
            _leave(table, user)


def _leave(table: Table, user: User) -> None:
    if table.status == Table.Status.LOBBY:
        with suppress(lobbies.LobbyError):
            return lobbies.leave(table, user)
        table.refresh_from_db()
    same = Table.objects.filter(pk=table.pk)
    if table.status == Table.Status.PLAYING and table.seats.exclude(user=user).exclude(user=None).exists():
        with suppress(live.Broken):
            _leave_to_bots(table.key, user)
    with transaction.atomic():
        # This takes the row's lock first, so that no bot's move arrives while the table is being deleted.
        touch(same)
        if not table.seats.exclude(user=user).exclude(user=None).exists():
            same.delete()
            return transaction.on_commit(lambda: live.forget(table.key))
        for seat in table.seats.filter(user=user):
            ChatLine.objects.filter(table=table, player=seat.player, notice=False).delete()
            seat.user, seat.name, seat.orders = None, f"{FORMER_PLAYER} {seat.player + 1}", []
            # One that was only lent would pass for a bot's own seat.
            seat.bot *= seat.resigned
            seat.save()
        return pushes.on_commit(table.key, "table.said")


def _leave_to_bots(key: str, user: User) -> None:
    with amending(key) as change:
        info = change.table.info
        if change.table.actor is None:
            return
        leaving = info.players_of(user.pk)
        for player in leaving:
            change.seat(player).update(bot="quick", resigned=True)
            leave_vote(change, player)
            chat.record(change.table, player, "left the site, and a bot has their railroad.")
        if info.people <= set(leaving):
            change.row.status = Table.Status.ABANDONED
            change.end_proposal()
    settle(key)
