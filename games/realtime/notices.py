"""Pieces that come and go between moves."""

from collections.abc import Sequence

from stationmaster.engine import words
from stationmaster.engine.refusals import Refusal
from stationmaster.screen.chart import Names
from stationmaster.screen.choices import sender
from stationmaster.screen.pieces import Piece, bullets, reason, text

from ..models import ChatLine

_MISSED_SHOWN = 60


def refusal(refused: Refusal) -> Piece:
    return Piece("div", "refusal", 'role="alert"', f"<p>{reason(refused)}</p><button data-dismiss>Got it</button>")


def warning(dangers: Sequence[Refusal], ends_turn: bool) -> Piece:
    """The inside of the dialog that asks before a costly click is made."""
    title, anyway = (
        ("End the turn like this?", "End the turn anyway") if ends_turn else ("Are you sure?", "Do it anyway")
    )
    body = (
        f'<h2 id="confirm-title">{title}</h2><div id="confirm-reasons">{bullets(map(reason, dangers))}</div>'
        '<form method="dialog" class="buttons"><button class="primary" value="" autofocus>Go back</button>'
        f'<button value="yes">{anyway}</button></form>'
    )
    return Piece("div", "warning", "", body)


def absent(names: Sequence[str]) -> Piece:
    told = f"{words.listed(names)} {'is' if len(names) == 1 else 'are'} not connected." if names else ""
    return Piece("p", "absent", 'role="status"', text(told))


def missed(lines: Sequence[str]) -> Piece:
    earlier = len(lines) - _MISSED_SHOWN
    more = f'<p class="quiet">{words.counted(earlier, "earlier line")} in the whole history.</p>' * (earlier > 0)
    items = "".join(f"<li>{text(line)}</li>" for line in lines[-_MISSED_SHOWN:])
    title = '<div class="heading-row"><h2>Since you left</h2><button data-dismiss>Got it</button></div>'
    return Piece("div", "missed", "", f"{title}{more}<ol>{items}</ol>")


def chat(newest_first: Sequence[ChatLine], names: Names, players: Sequence[int], seen: int) -> tuple[Piece, ...]:
    """The lines, the count of those unread, and the answer to a request made at this screen."""
    lines = (
        Piece(
            "li",
            f"said-{line.pk}",
            f'class="p{line.player}{" noted" * line.notice}"',
            f"<b>{text(names[line.player])}</b> {text(line.text)}",
        )
        for line in newest_first
    )
    unread = sum(line.pk > seen and line.player not in players for line in newest_first)
    answers = [
        f"<p>{text(names[line.player])} {text(line.text)}</p>{sender('Got it', type='noted')}"
        for line in newest_first
        if line.tell in players
    ]
    return (
        Piece("ul", "chat", 'aria-live="polite"', tuple(lines)),
        Piece("span", "unread", 'class="count"', f'{unread}<span class="unseen"> unread</span>' * bool(unread)),
        Piece("div", "answered", 'role="alert"', "".join(answers[:1])),
    )
