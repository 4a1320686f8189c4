"""Making a table, filling its seats and starting it."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from itertools import count
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.models import User
from accounts.names import NAME_LENGTH, alike, marked_as_guest
from stationmaster.engine.explain.tangles import count_ways
from stationmaster.engine.saves import Save
from stationmaster.engine.settings import Settings
from stationmaster.engine.state import Game

from ..models import Seat, Table
from ..play import live, write_path
from ..realtime import pushes
from . import codes

BOT_NAMES = {"quick": "Quick Bot", "strong": "Strong Bot"}
MOST_WAYS = 5000
LOBBY_LIFE = timedelta(days=7)
# The key under which the list of open tables hears of changes.
OPEN_TABLES = "open"


class LobbyError(Exception):
    """Says to a person why the lobby can't do that."""


class AlreadyStarted(LobbyError):
    pass


def check_playable(save: Save, game: Game) -> None:
    """Refuse what a save may hold and a live table can't: text that PostgreSQL won't store, or a vast yard."""
    if re.search(r"\\u0000|NaN|Infinity", json.dumps(save.position)) or "\0" in save.seed:
        raise LobbyError("A live table's seed and position can't hold a null character, or a number that isn't finite.")
    if any(count_ways(district, MOST_WAYS) > MOST_WAYS for district in game.districts):
        raise LobbyError(
            f"A district there has more than the limit of {MOST_WAYS:,} ways to couple its cars at a live table."
        )


@transaction.atomic
def open_table(host: User, size: int, settings: Settings, **options: Any) -> Table:
    """Make a lobby with its host seated, or start a solitaire game. `options` are fields of `Table`."""
    options.setdefault("hints", size == 1)
    table = Table.objects.create(
        host=host, size=size, rules=settings.rules.edition, rule_settings=settings.to_json(), **options
    )
    sit(table, host.name, user=host)
    if size == 1:
        _begin(table)
    else:
        _give_code(table)
        _announce(table)
    return table


def _give_code(table: Table) -> None:
    """Find a free code. The database decides, since another lobby may be taking it at this moment."""
    for code in iter(codes.new_code, None):
        with suppress(IntegrityError), transaction.atomic():
            table.code = code
            return table.save(update_fields=["code"])


@contextmanager
def _changing(table: Table, host: User | None = None) -> Iterator[Table]:
    """Lock a lobby, and afterwards tell everyone in it."""
    with transaction.atomic():
        locked = Table.objects.select_for_update().filter(pk=table.pk).first()
        if locked is None:
            raise LobbyError("That table has closed.")
        if locked.status != Table.Status.LOBBY:
            raise AlreadyStarted("That game has already started.")
        if host and locked.host_id != host.pk:
            raise LobbyError("Only the host can do that.")
        Table.objects.filter(pk=table.pk).update(updated=timezone.now())
        yield locked
        _announce(table)


def _announce(table: Table) -> None:
    pushes.on_commit(table.key, "lobby.changed")
    if table.listed:
        pushes.on_commit(OPEN_TABLES, "lobby.changed")


def check_name_is_free(seats: Iterable[Seat], name: str) -> None:
    for seat in seats:
        if alike(seat.name, name):
            raise LobbyError(f"{seat.name} is already at this table. Anyone else needs a different name.")


def _numbered(name: str, seats: list[Seat]) -> str:
    """The name, with a number if it needs one to be told from those at the table. That mustn't make it a member's."""
    found, numbers = name, count(2)
    while any(alike(found, seat.name) for seat in seats) or (found != name and User.objects.members_like(found)):
        found = f"{name} {next(numbers)}"
    return found


def name_among(others: list[Seat], user: User) -> str:
    """What this person is called beside these seats. A namesake with no account is renamed to make way for a member."""
    for seat in others:
        if not user.is_guest and seat.user and seat.kind and alike(seat.name, user.name):
            seat.name = _numbered(marked_as_guest(seat.name), others)
            seat.save(update_fields=["name"])
    return _numbered(user.name[:NAME_LENGTH], others)


def sit(
    table: Table, name: str, user: User | None = None, bot: str = "", shared: bool = False, place: int | None = None
) -> None:
    seats = list(table.seats.select_related("user"))
    free = sorted(set(range(table.size)) - {seat.player for seat in seats})
    if not free:
        raise LobbyError("Every seat at that table is taken.")
    name = name_among(seats, user) if user and not shared else _numbered(name[:NAME_LENGTH], seats)
    Seat.objects.create(
        table=table, player=place if place in free else free[0], name=name, user=user, bot=bot, shared=shared
    )


def join(table: Table, user: User) -> None:
    with _changing(table) as locked:
        if not locked.seats.filter(user=user).exists():
            sit(locked, user.name, user=user)


def share_device(table: Table, user: User, name: str) -> None:
    """Seat someone else who will play on this user's device."""
    with _changing(table) as locked:
        if not name or not locked.seats.filter(user=user).exists():
            raise LobbyError("Sit down yourself, and give the name of whoever shares your device.")
        if not locked.seats.filter(user=user, shared=True, name=name).exists():
            sit(locked, name, user=user, shared=True)


def add_bot(table: Table, host: User, bot: str, place: int | None = None) -> None:
    """Seat a bot. Asked twice for the same place, it seats one."""
    if bot not in BOT_NAMES:
        raise LobbyError("There is no such bot.")
    with _changing(table, host) as locked:
        if place not in locked.seats.exclude(bot="").values_list("player", flat=True):
            sit(locked, BOT_NAMES[bot], bot=bot, place=place)


def remove(table: Table, host: User, seat_id: int) -> None:
    with _changing(table, host) as locked:
        seat = locked.seats.filter(pk=seat_id).exclude(user=host, shared=False).first()
        if seat and seat.user and not seat.shared:
            locked.seats.filter(user=seat.user).delete()
        elif seat:
            seat.delete()


def cancel(table: Table, host: User) -> None:
    with _changing(table, host) as locked:
        locked.delete()


def expire() -> None:
    """Close lobbies that nobody has touched for a long time. A game that has started never expires."""
    for table in Table.objects.filter(status=Table.Status.LOBBY, updated__lt=timezone.now() - LOBBY_LIFE):
        with suppress(LobbyError), _changing(table) as locked:
            if locked.updated == table.updated:
                locked.delete()


def leave(table: Table, user: User) -> None:
    """Give up a person's seats. The earliest joiner takes over from a host. With nobody left, the table closes."""
    with _changing(table) as locked:
        locked.seats.filter(user=user).delete()
        heir = locked.seats.filter(user__isnull=False).order_by("joined", "pk").first()
        if heir is None:
            locked.delete()
        elif locked.host_id == user.pk:
            locked.host = heir.user
            locked.save(update_fields=["host"])


def start(table: Table, host: User) -> None:
    with _changing(table, host) as locked:
        if locked.seats.count() < locked.size:
            raise LobbyError("Fill every seat first, with a friend or a bot.")
        _begin(locked)


def _begin(table: Table) -> None:
    table.updated = timezone.now()
    dealt = live.load(table)
    Table.objects.filter(pk=table.pk).update(code=None, **write_path.summary(dealt))
    transaction.on_commit(lambda: write_path.carry_on(live.remember(dealt)))
