"""Clearing away what nobody can reach any more."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from accounts import sessions
from accounts.models import User
from games.models import Seat
from stationmaster.site.learn import practice
from stationmaster.site.pages.people import erase

# A session is stored only once its first page has been sent.
_GRACE = timedelta(minutes=10)
_BATCH = 50


def clear() -> None:
    _delete(Session.objects.filter(expire_date__lte=timezone.now()))
    _delete(practice.spent())
    for guest in _lost_guests():
        erase(guest)


def _delete(rows: QuerySet[Any]) -> None:
    """Delete rows a few at a time, so that nobody's move waits."""
    keys = list(rows.values_list("pk", flat=True))
    for start in range(0, len(keys), _BATCH):
        rows.filter(pk__in=keys[start : start + _BATCH]).delete()


def _lost_guests() -> Iterator[User]:
    """Guests whom no cookie leads to, and who are in no game or replay that anyone else can open."""
    recent = timezone.now() - _GRACE
    settled = User.objects.exclude(guest_name="").filter(date_joined__lt=recent).exclude(last_login__gte=recent)
    unpublished = settled.filter(replays=None)
    lost, reachable = set(unpublished.values_list("pk", flat=True)), sessions.reachable()
    if reachable is None:
        return
    lost -= reachable
    for key in lost - _in_view(lost):
        # Asked again, since they may have signed up while the others were cleared.
        yield from unpublished.filter(pk=key)


def _in_view(lost: set[int]) -> set[int]:
    """Those who have a seat at a table that someone can still see."""
    seated: dict[int, set[int]] = defaultdict(set)
    watched = set()
    seats = Seat.objects.exclude(user=None).exclude(table__size=1, table__spectators=False)
    for table, user, spectators in seats.values_list("table", "user", "table__spectators"):
        seated[table].add(user)
        if spectators:
            watched.add(table)
    return {user for table, users in seated.items() if table in watched or users - lost for user in users}
