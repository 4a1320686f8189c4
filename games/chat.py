"""What is said at a table, and the table's own record of undos and handovers. None of it is part of the game."""

from collections.abc import Sequence

from stationmaster.engine.refusals import Reason, Refused

from . import pushes
from .live import Live
from .models import CHAT_LENGTH, ChatLine

_SHOWN = 200

BAD_CHAT = Reason(
    "BAD_CHAT", "time", f"A chat line is 1 to {CHAT_LENGTH} characters of text. Mend it, and send it again."
)


def _add(table: Live, player: int, text: str, notice: bool, tell: int | None = None) -> None:
    ChatLine.objects.create(table_id=table.sitting.id, player=player, text=text, notice=notice, tell=tell)
    pushes.on_commit(table.sitting.key, "table.said")


def say(table: Live, player: int, text: object) -> None:
    line = " ".join(text.split()) if isinstance(text, str) else ""
    if not 1 <= len(line) <= CHAT_LENGTH or "\0" in line or line.encode(errors="ignore").decode() != line:
        raise Refused(BAD_CHAT())
    _add(table, player, line, notice=False)


def record(table: Live, player: int, deed: str, tell: int | None = None) -> None:
    """The deed follows the player's name, and holds no name of its own, since an account can be deleted."""
    _add(table, player, deed, notice=True, tell=tell)


def latest(table: Live) -> list[ChatLine]:
    return list(ChatLine.objects.filter(table_id=table.sitting.id).order_by("-pk")[:_SHOWN])


def with_last_read(table: Live, players: Sequence[int]) -> tuple[list[ChatLine], int]:
    lines = latest(table)
    read = table.seats(players).values_list("chat_seen", flat=True) if lines else ()
    return lines, max(read, default=0)


def mark_read(table: Live, players: Sequence[int]) -> None:
    table.seats(players).update(chat_seen=max((line.pk for line in latest(table)), default=0))


def mark_noted(table: Live, players: Sequence[int]) -> None:
    """These players have read how their requests ended."""
    ChatLine.objects.filter(table_id=table.sitting.id, tell__in=players).update(tell=None)
