"""A screen is a tree of pieces with ids. Only the smallest pieces that changed are sent."""

import json
from collections.abc import Iterable
from functools import lru_cache
from html import escape
from itertools import groupby
from typing import NamedTuple

from stationmaster.engine.refusals import RULES, Refusal

_to_json = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode


class Piece(NamedTuple):
    tag: str
    id: str
    attributes: str
    content: "str | tuple[Piece, ...]"

    def html(self, more: str = "") -> str:
        inside = self.content if isinstance(self.content, str) else "".join([piece.html() for piece in self.content])
        return f'<{self.tag} id="{self.id}"{self.attributes and " " + self.attributes}{more}>{inside}</{self.tag}>'


def changes(old: Piece | None, new: Piece) -> str:
    """Out-of-band swaps that turn one into the other."""
    if old is new or old == new:
        return ""
    if old and old[:3] == new[:3] and not isinstance(old.content, str) and not isinstance(new.content, str):
        swaps = _changed_children(new.id, old.content, new.content)
        if swaps is not None:
            return swaps
    return new.html(' hx-swap-oob="morph"')


def _changed_children(parent: str, old: tuple[Piece, ...], new: tuple[Piece, ...]) -> str | None:
    """None unless the children that stay keep their order."""
    if len(old) == len(new):
        swapped = ""
        for was, now in zip(old, new, strict=True):
            if was is not now:
                if was.id != now.id:
                    break
                swapped += changes(was, now)
        else:
            return swapped
    before, after = {piece.id: piece for piece in old}, {piece.id for piece in new}
    if [id for id in before if id in after] != [piece.id for piece in new if piece.id in before]:
        return None
    swaps, where, beside = [removed(id) for id in before if id not in after], "afterbegin", parent
    for kept, run in groupby(new, lambda piece: piece.id in before):
        pieces = tuple(run)
        if kept:
            swaps += [changes(before[piece.id], piece) for piece in pieces]
            where, beside = "afterend", pieces[-1].id
        else:
            swaps.append(added(where, beside, pieces))
    return "".join(swaps)


def removed(id: str) -> str:
    return f'<i id="{id}" hx-swap-oob="delete"></i>'


def added(where: str, beside: str, pieces: tuple[Piece, ...]) -> str:
    return f'<div hx-swap-oob="{where}:#{beside}">{"".join([piece.html() for piece in pieces])}</div>' if pieces else ""


def text(words: str) -> str:
    return escape(words, quote=False)


def data(value: object) -> str:
    """JSON that can stand as an element's text, or between single quotes as an attribute."""
    return text(_to_json(value)).replace("'", "&#39;")


def rule_link(rule: str) -> str:
    return f'<a class="rule" href="/rules/#{rule}" target="_blank">Rule: {RULES[rule]}</a>'


@lru_cache(maxsize=1024)
def reason(refusal: Refusal) -> str:
    return f"{text(refusal.sentence)} {rule_link(refusal.rule)}"


def bullets(lines: Iterable[str], kind: str = "") -> str:
    items = "".join(f"<li>{line}</li>" for line in lines)
    return f'<ul class="{kind}">{items}</ul>' if items else ""


def grid(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """A table of markup, each row headed by its first cell."""
    head = "".join(f'<th scope="col">{heading}</th>' for heading in headings)
    body = "".join(
        f'<tr><th scope="row">{first}</th>{"".join(f"<td>{cell}</td>" for cell in rest)}</tr>' for first, *rest in rows
    )
    return f'<table class="figures"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
