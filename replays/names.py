"""Whose name may be shown to the public."""

from collections.abc import Iterable

from accounts.models import User
from games.models import Table

# A person, or else the name of a bot; neither, if nobody knows who it was.
Sitter = tuple[User | None, str]


def nameless(players: int) -> tuple[str, ...]:
    return tuple(f"Player {number + 1}" for number in range(players))


def sitters_at(table: Table) -> list[Sitter]:
    return [(None, seat.name) if seat.bot else (seat.user, "") for seat in table.seats.select_related("user")]


def public_names(sitters: Iterable[Sitter], publisher_id: int | None) -> tuple[str, ...]:
    allowed = [user.name if user and (user.show_name or user.pk == publisher_id) else bot for user, bot in sitters]
    return tuple(
        name if name and name not in allowed[:number] else unknown
        for number, (name, unknown) in enumerate(zip(allowed, nameless(len(allowed)), strict=True))
    )
