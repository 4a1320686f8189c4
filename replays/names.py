"""Whose name may be shown to the public."""

from collections.abc import Iterable

from accounts.models import NAME_LENGTH, User
from games.lobbies import BOT_NAMES
from games.models import Table

from .checking import nameless

# A person, or else the name of a bot; neither, if nobody knows who it was.
Sitter = tuple[User | None, str]


def bot_name(name: str) -> str:
    """The name if it is one that the site gives to bots, and otherwise nothing."""
    return name if name.rstrip(" 234") in BOT_NAMES.values() and len(name) < NAME_LENGTH else ""


def sitters_at(table: Table) -> list[Sitter]:
    """A seat lent to a bot still bears its person's name, and someone on a borrowed device has no profile."""
    seats = table.seats.select_related("user")
    return [(None if seat.shared else seat.user, bot_name(seat.name) if seat.bot else "") for seat in seats]


def public_names(sitters: Iterable[Sitter], publisher_id: int | None) -> tuple[str, ...]:
    allowed = [user.name if user and (user.show_name or user.pk == publisher_id) else bot for user, bot in sitters]
    return tuple(
        name if name and name not in allowed[:number] else unknown
        for number, (name, unknown) in enumerate(zip(allowed, nameless(len(allowed)), strict=True))
    )
