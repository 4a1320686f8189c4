"""What is said at a table, and the table's own record of undos and handovers. None of it is part of the game."""

from collections.abc import Sequence

from stationmaster.engine.refusals import Reason, Refused

from ..models import CHAT_LENGTH, ChatLine
from ..realtime import pushes
from .live import LiveTable

_SHOWN = 200

BAD_CHAT = Reason(
    "BAD_CHAT", "time", f"A chat line is 1 to {CHAT_LENGTH} characters of text. Mend it, and send it again."
)


def _add(table: LiveTable, player: int, text: str, notice: bool, tell: int | None = None) -> None:
    ChatLine.objects.create(table_id=table.info.id, player=player, text=text, notice=notice, tell=tell)
    pushes.on_commit(table.info.key, "table.said")


def say(table: LiveTable, player: int, text: object) -> None:
    line = " ".join(text.split()) if isinstance(text, str) else ""
    if not 1 <= len(line) <= CHAT_LENGTH or "\0" in line or line.encode(errors="ignore").decode() != line:
        raise Refused(BAD_CHAT())
    _add(table, player, line, notice=False)


def record(table: LiveTable, player: int, deed: str, tell: int | None = None) -> None:
    """The deed follows the player's name, and holds no name of its own, since an account can be deleted."""
    _add(table, player, deed, notice=True, tell=tell)


def latest(table: LiveTable) -> list[ChatLine]:
    return list(ChatLine.objects.filter(table_id=table.info.id).order_by("-pk")[:_SHOWN])


def with_last_read(table: LiveTable, players: Sequence[int]) -> tuple[list[ChatLine], int]:
    lines = latest(table)
    read = table.seat_rows(players).values_list("chat_seen", flat=True) if lines else ()
    return lines, max(read, default=0)


def mark_read(table: LiveTable, players: Sequence[int]) -> None:
    table.seat_rows(players).update(chat_seen=max((line.pk for line in latest(table)), default=0))
    pushes.on_commit(table.info.key, "table.said")


def mark_noted(table: LiveTable, players: Sequence[int]) -> None:
    """These players have read how their requests ended."""
    if ChatLine.objects.filter(table_id=table.info.id, tell__in=players).update(tell=None):
        pushes.on_commit(table.info.key, "table.said")
