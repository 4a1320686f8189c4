"""Who played each seat and with what help, and whose name may be shown to the public."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from accounts.models import NAME_LENGTH, User
from games.lobby.lobbies import BOT_NAMES
from games.models import Seat, credit
from stationmaster.screen.boards import Roster

from .checking import nameless

CLAIMED = "named in the file"


class Sitter(NamedTuple):
    """A person, or else the name of a bot; neither, if nobody knows who it was. The rest is as the seat had it."""

    user: User | None
    bot: str = ""
    shared: bool = False
    resigned: bool = False
    aids: Sequence[str] = ()

    @property
    def kind(self) -> str:
        guest = self.user is not None and self.user.is_guest
        return "bot" if self.bot else "shared device" if self.shared else "guest" * guest


def bot_name(name: str) -> str:
    """The name if it is one that the site gives to bots, and otherwise nothing."""
    return name if name.rstrip(" 234") in BOT_NAMES.values() and len(name) < NAME_LENGTH else ""


def sitter_of(seat: Seat) -> Sitter:
    """Someone on a borrowed device has no profile."""
    bot = bot_name(seat.name) if seat.is_bot else ""
    return Sitter(None if seat.shared else seat.user, bot, seat.shared, seat.resigned, seat.aids)


def public_names(sitters: Iterable[Sitter], publisher_id: int | None) -> tuple[str, ...]:
    allowed = [user.name if user and (user.show_name or user.pk == publisher_id) else bot for user, bot, *_ in sitters]
    return tuple(
        name if name and name not in allowed[:number] else unknown
        for number, (name, unknown) in enumerate(zip(allowed, nameless(len(allowed)), strict=True))
    )


def roster(sitters: Sequence[Sitter], *, uploaded: bool) -> Roster:
    """Nobody saw an upload played, so a name in it is only a claim."""
    if uploaded:
        return Roster(credits=tuple(CLAIMED * bool(sitter.user or sitter.bot) for sitter in sitters))
    return Roster(
        tags=tuple(sitter.kind * (not sitter.shared) for sitter in sitters),
        credits=tuple(credit(sitter.kind, sitter.resigned, sitter.aids) for sitter in sitters),
        resigned=frozenset(player for player, sitter in enumerate(sitters) if sitter.resigned),
    )


def credits(names: Sequence[str], roster: Roster) -> list[tuple[str, str]]:
    """Each name, with what is to be said beside it. A bot's name says it all."""
    said = roster.credits or ("",) * len(names)
    return [(name, told * (told != "bot")) for name, told in zip(names, said, strict=True)]


def billed(names: Sequence[str], roster: Roster) -> str:
    return ", ".join(f"{name} ({told})" if told else name for name, told in credits(names, roster))
