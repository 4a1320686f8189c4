"""A guest who signs up takes their new name to the seats that they already have."""

from contextlib import suppress

from django.db import transaction

from accounts.models import User

from . import live, pushes
from .models import Table
from .services import amending


def rename(user: User) -> None:
    """Two players at a table never share a name, so where it is taken the old one stays."""
    tables = Table.objects.filter(seats__user=user, seats__shared=False, practice=False).exclude(seats__name=user.name)
    for key in list(tables.values_list("key", flat=True)):
        seat = user.seats.filter(table__key=key, shared=False)
        with suppress(live.Broken, Table.DoesNotExist), transaction.atomic():
            if Table.objects.select_for_update().get(key=key).status == Table.Status.LOBBY:
                seat.update(name=user.name)
                pushes.on_commit(key, "lobby.changed")
            else:
                with amending(key) as (row, _):
                    seat.update(name=user.name)
                    row.rebuilt = row.revision
