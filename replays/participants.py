"""Who played each seat and with what help, and whose name may be shown to the public."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from accounts.models import NAME_LENGTH, User
from games.lobby.lobbies import BOT_NAMES
from games.models import Seat, credit
from stationmaster.screen.boards import Roster

from .saves import anonymous_names

CLAIMED = "named in the file"


class Participant(NamedTuple):
    """Who played one seat: a person, a bot by its name, or neither if that is unknown."""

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


def participant_of(seat: Seat) -> Participant:
    """Who played a table's seat. Someone on a shared device has no profile, so is unknown."""
    bot = bot_name(seat.name) if seat.is_bot else ""
    return Participant(None if seat.shared else seat.user, bot, seat.shared, seat.resigned, seat.aids)


def public_names(participants: Iterable[Participant], publisher_id: int | None) -> tuple[str, ...]:
    """Each player's name if it may be shown, and otherwise "Player 2" and so on."""
    allowed = [
        user.name if user and (user.show_name or user.pk == publisher_id) else bot for user, bot, *_ in participants
    ]
    return tuple(
        name if name and name not in allowed[:number] else unknown
        for number, (name, unknown) in enumerate(zip(allowed, anonymous_names(len(allowed)), strict=True))
    )


def roster(participants: Sequence[Participant], *, uploaded: bool) -> Roster:
    """What the screen says beside each name. In an upload, a name is only a claim."""
    if uploaded:
        return Roster(
            credits=tuple(CLAIMED * bool(participant.user or participant.bot) for participant in participants)
        )
    return Roster(
        tags=tuple(participant.kind * (not participant.shared) for participant in participants),
        credits=tuple(credit(participant.kind, participant.resigned, participant.aids) for participant in participants),
        resigned=frozenset(player for player, participant in enumerate(participants) if participant.resigned),
    )


def credits(names: Sequence[str], roster: Roster) -> list[tuple[str, str]]:
    """Each name, with what is to be said beside it. A bot's name says it all."""
    said = roster.credits or ("",) * len(names)
    return [(name, told * (told != "bot")) for name, told in zip(names, said, strict=True)]


def byline(names: Sequence[str], roster: Roster) -> str:
    return ", ".join(f"{name} ({told})" if told else name for name, told in credits(names, roster))
