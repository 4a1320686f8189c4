"""Pieces that come and go between moves."""

from collections.abc import Sequence

from stationmaster.engine import words
from stationmaster.engine.refusals import Refusal

from ..models import ChatLine
from .chart import Names
from .pieces import Piece, reason, text


def refusal(refused: Refusal) -> Piece:
    return Piece("div", "refusal", 'role="alert"', f"<p>{reason(refused)}</p><button data-dismiss>Got it</button>")


def absent(names: Sequence[str]) -> Piece:
    told = f"{words.listed(names)} {'is' if len(names) == 1 else 'are'} not connected." if names else ""
    return Piece("p", "absent", 'role="status"', text(told))


def chat(newest_first: Sequence[ChatLine], names: Names) -> Piece:
    lines = (
        Piece(
            "li",
            f"said-{line.pk}",
            f'class="p{line.player}{" noted" * line.notice}"',
            f"<b>{text(names[line.player])}</b> {text(line.text)}",
        )
        for line in newest_first
    )
    return Piece("ul", "chat", 'aria-live="polite"', tuple(lines))
