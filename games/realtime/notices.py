"""Pieces that come and go between moves."""

from collections.abc import Sequence

from stationmaster.drawing.markup import Markup, html, join
from stationmaster.engine import words
from stationmaster.engine.refusals import Refusal
from stationmaster.screen.boards import Names
from stationmaster.screen.elements import bullets, message_button, paragraph, reason, unseen
from stationmaster.screen.pieces import Piece

from ..models import ChatLine

_MISSED_SHOWN = 60


def refusal(refused: Refusal) -> Piece:
    body = html("<p>{}</p><button data-dismiss>Got it</button>", reason(refused))
    return Piece("div", "refusal", body, role="alert")


def warning(dangers: Sequence[Refusal], ends_turn: bool) -> Piece:
    """The inside of the dialog that asks before a costly click is made."""
    title, anyway = (
        ("End the turn like this?", "End the turn anyway") if ends_turn else ("Are you sure?", "Do it anyway")
    )
    body = html(
        '<h2 id="confirm-title">{}</h2><div id="confirm-reasons">{}</div><form method="dialog" class="buttons">'
        '<button class="primary" value="" autofocus>Go back</button><button value="yes">{}</button></form>',
        title,
        bullets(map(reason, dangers)),
        anyway,
    )
    return Piece("div", "warning", body)


def absent(names: Sequence[str]) -> Piece:
    told = f"{words.listed(names)} {'is' if len(names) == 1 else 'are'} not connected." if names else ""
    return Piece("p", "absent", told, role="status")


def missed(lines: Sequence[str]) -> Piece:
    earlier = len(lines) - _MISSED_SHOWN
    more = paragraph(f"{words.counted(earlier, 'earlier line')} in the whole history.", "quiet") * (earlier > 0)
    items = join(html("<li>{}</li>", line) for line in lines[-_MISSED_SHOWN:])
    title = Markup('<div class="heading-row"><h2>Since you left</h2><button data-dismiss>Got it</button></div>')
    return Piece("div", "missed", html("{}{}<ol>{}</ol>", title, more, items))


def chat(newest_first: Sequence[ChatLine], names: Names, players: Sequence[int], seen: int) -> tuple[Piece, ...]:
    """The lines, the count of those unread, and the answer to a request made at this screen."""
    lines = (
        Piece(
            "li",
            f"said-{line.pk}",
            html("<b>{}</b> {}", names[line.player], line.text),
            class_=f"p{line.player}{' noted' * line.notice}",
        )
        for line in newest_first
    )
    unread = sum(line.pk > seen and line.player not in players for line in newest_first)
    answers = [
        paragraph(f"{names[line.player]} {line.text}") + message_button("Got it", type="noted")
        for line in newest_first
        if line.tell in players
    ]
    return (
        Piece("ul", "chat", tuple(lines), aria_live="polite"),
        Piece("span", "unread", html("{}{}", unread, unseen(" unread")) * bool(unread), class_="count"),
        Piece("div", "answered", join(answers[:1]), role="alert"),
    )
