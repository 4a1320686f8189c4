"""What is said at a table, and the table's own record of undos and handovers. None of it is part of the game."""

from stationmaster.engine.refusals import Reason, Refused

from . import pushes
from .live import Live
from .models import CHAT_LENGTH, ChatLine

_SHOWN = 200

BAD_CHAT = Reason(
    "BAD_CHAT", "time", f"A chat line is 1 to {CHAT_LENGTH} characters of text. Mend it, and send it again."
)


def _add(table: Live, player: int, text: str, notice: bool) -> None:
    ChatLine.objects.create(table_id=table.sitting.id, player=player, text=text, notice=notice)
    pushes.on_commit(table.sitting.key, "table.said")


def say(table: Live, player: int, text: object) -> None:
    line = " ".join(text.split()) if isinstance(text, str) else ""
    if not 1 <= len(line) <= CHAT_LENGTH or "\0" in line or line.encode(errors="ignore").decode() != line:
        raise Refused(BAD_CHAT())
    _add(table, player, line, notice=False)


def record(table: Live, player: int, deed: str) -> None:
    """The deed follows the player's name, and holds no name of its own, since an account can be deleted."""
    _add(table, player, deed, notice=True)


def latest(table: Live) -> list[ChatLine]:
    return list(ChatLine.objects.filter(table_id=table.sitting.id).order_by("-pk")[:_SHOWN])
