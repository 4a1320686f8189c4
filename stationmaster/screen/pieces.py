"""A screen is a tree of pieces with ids. Only the smallest pieces that changed are sent."""

from functools import lru_cache
from html import escape
from itertools import groupby
from typing import Self, TypeAlias

from stationmaster.drawing.markup import EMPTY, Markup

Content: TypeAlias = "str | tuple[Piece, ...]"


class Piece(tuple[str, str, str, Content]):
    """An element that can be swapped by itself: its tag, id, attributes and content, all escaped already.

    The content is text, `Markup` or other pieces. `class_="a", data_seat=1, hidden=True` is written as
    `class="a" data-seat="1" hidden`, and an attribute that is None or False is left out.
    """

    __slots__ = ()

    def __new__(cls, tag: str, id: str, content: Content = EMPTY, **attributes: object) -> Self:
        return tuple.__new__(cls, (tag, escape(id), _attributes(**attributes) if attributes else "", _safe(content)))

    @property
    def id(self) -> str:
        return self[1]

    @property
    def content(self) -> Content:
        return self[3]

    def holding(self, content: Content) -> "Piece":
        """The same element with other content."""
        return tuple.__new__(Piece, (*self[:3], _safe(content)))

    def html(self) -> Markup:
        return Markup(_written(self))


@lru_cache(maxsize=2048, typed=True)  # Tables share these strings, which saves memory.
def _attributes(**attributes: object) -> str:
    return " ".join(
        name.rstrip("_").replace("_", "-") + ("" if value is True else f'="{escape(str(value))}"')
        for name, value in attributes.items()
        if value is not None and value is not False
    )


def _safe(content: Content) -> Content:
    return Markup.escape(content) if type(content) is not Markup and isinstance(content, str) else content


def _written(piece: Piece, more: str = "") -> str:
    tag, id, attributes, content = piece
    inside = content if isinstance(content, str) else "".join(map(_written, content))
    return f'<{tag} id="{id}"{attributes and " " + attributes}{more}>{inside}</{tag}>'


def changes(old: Piece | None, new: Piece) -> str:
    """Out-of-band swaps that turn one into the other."""
    if old is new or old == new:
        return ""
    if old and old[:3] == new[:3] and not isinstance(old.content, str) and not isinstance(new.content, str):
        swaps = _changed_children(new.id, old.content, new.content)
        if swaps is not None:
            return swaps
    return _written(new, ' hx-swap-oob="morph"')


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
    """The swap that takes a piece out."""
    return f'<i id="{id}" hx-swap-oob="delete"></i>'


def added(where: str, beside: str, pieces: tuple[Piece, ...]) -> str:
    """The swap that puts pieces in, at an `insertAdjacentHTML` position of another."""
    return f'<div hx-swap-oob="{where}:#{beside}">{"".join(map(_written, pieces))}</div>' if pieces else ""
