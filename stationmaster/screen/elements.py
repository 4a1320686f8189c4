"""Buttons, lists, tables and links that many panels use. A label that is plain text is escaped."""

import json
from collections.abc import Iterable
from functools import lru_cache
from html import escape

from stationmaster.drawing.markup import EMPTY, Markup, html, join
from stationmaster.engine.moves import Move
from stationmaster.engine.refusals import RULES, Refusal
from stationmaster.engine.ruleset import Ruleset

to_json = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode


def data(value: object) -> Markup:
    """JSON as an element's text, or for an attribute between SINGLE quotes. Its own quotes are left, for brevity."""
    return Markup(escape(to_json(value), quote=False).replace("'", "&#39;"))


@lru_cache(maxsize=1024, typed=True)  # Saves 25 µs a move.
def move_button(label: str, move: Move, rules: Ruleset, kind: str = "") -> Markup:
    """A button that makes a move, after choosing the move's option if the turn has none yet."""
    option = rules.move_types[move.type].option
    chooses = html(' data-option="{}"', option) if option else EMPTY
    return html("""<button class="{}" data-move='{}'{}>{}</button>""", kind, data(move.to_json(rules)), chooses, label)


def moves_button(label: str, moves: Iterable[Move], rules: Ruleset, kind: str = "") -> Markup:
    """A button that makes several moves in one click."""
    message = data({"type": "moves", "moves": [move.to_json(rules) for move in moves]})
    return html("""<button class="{}" data-send='{}'>{}</button>""", kind, message, label)


@lru_cache(maxsize=256, typed=True)  # Saves 150 µs a move.
def message_button(label: str, kind: str = "", sure: str = "", **message: str | int) -> Markup:
    """A button that sends the table something other than a move, after asking `sure` if that is given."""
    asks = html(' data-sure="{}"', sure) if sure else EMPTY
    return html("""<button class="{}" data-send='{}'{}>{}</button>""", kind, data(message), asks, label)


def pick_button(label: str, pick: str) -> Markup:
    """A button that picks something, and so shows its offer."""
    return html('<button data-pick="{}">{}</button>', pick, label)


def result_button(label: str) -> Markup:
    return html('<div class="buttons"><button class="primary" data-open="result-dialog">{}</button></div>', label)


def buttons(items: Iterable[str], kind: str = "") -> Markup:
    """A row of buttons, or nothing if there are none."""
    joined = join(items)
    return html('<div class="buttons {}">{}</div>', kind, joined) if joined else EMPTY


def paragraph(words: str, kind: str = "") -> Markup:
    return html('<p class="{}">{}</p>', kind, words) if kind else html("<p>{}</p>", words)


def unseen(words: str) -> Markup:
    """Words for a screen reader alone."""
    return html('<span class="unseen">{}</span>', words)


def rule_link(rule: str) -> Markup:
    return html('<a class="rule" href="/rules/#{}" target="_blank">Rule: {}</a>', rule, RULES[rule])


def with_rule(words: str, rule: str) -> Markup:
    return html("{} {}", words, rule_link(rule))


def reason(refusal: Refusal) -> Markup:
    return with_rule(refusal.sentence, refusal.rule)


def bullets(lines: Iterable[str], kind: str = "") -> Markup:
    """A list, or nothing if there are no lines."""
    items = join(html("<li>{}</li>", line) for line in lines)
    return html('<ul class="{}">{}</ul>', kind, items) if items else EMPTY


def grid(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> Markup:
    """A table, each row headed by its first cell."""
    head = join(html('<th scope="col">{}</th>', heading) for heading in headings)
    body = join(
        html('<tr><th scope="row">{}</th>{}</tr>', first, join(html("<td>{}</td>", cell) for cell in rest))
        for first, *rest in rows
    )
    return html('<table class="figures"><thead><tr>{}</tr></thead><tbody>{}</tbody></table>', head, body)
