"""One page of the gallery. Nothing is counted, since counting would read every replay."""

from typing import Any, NamedTuple

from ..models import MODES, SHELF_SIZE, Replay, Replays
from . import search

PAGE_SIZE = 24
FILTERS = {"type": "game_type", "level": "level", "players": "size", "days": "days", "outcome": "outcome"}
# Someone who asks for Co-op means every game that was played together, whatever its type.
_MODES_BY_NAME = {name: mode for mode, name in MODES.items()}
_ORDERS = {"new": (), "watched": ("-watched",), "revenue": ("-revenue",)}


class Page(NamedTuple):
    """A page of replays, with the attributes that templates use of Django's own `Page`."""

    replays: list[Replay]
    number: int
    has_next: bool

    @property
    def has_previous(self) -> bool:
        return self.number > 1

    @property
    def has_other_pages(self) -> bool:
        return self.has_next or self.has_previous

    @property
    def previous_page_number(self) -> int:
        return self.number - 1

    @property
    def next_page_number(self) -> int:
        return self.number + 1


def _chosen(asked: dict[str, Any]) -> Replays:
    wanted = {field: asked[name] for name, field in FILTERS.items() if asked[name]}
    if asked["type"] in _MODES_BY_NAME:
        wanted["mode"] = _MODES_BY_NAME[wanted.pop("game_type")]
    found = Replay.objects.listed().filter(**wanted)
    if asked["sort"] == "revenue":
        found = found.filter(ranked=True)
    return search.matching(found, asked["q"]) if asked["q"] else found


def page(asked: dict[str, Any]) -> Page:
    """The page that a `GalleryForm`'s cleaned data asks for."""
    number, order = asked["page"] or 1, (*_ORDERS[asked["sort"] or "new"], "-id")
    start = (number - 1) * PAGE_SIZE
    ids = list(_chosen(asked).order_by(*order).values_list("pk", flat=True)[start : start + PAGE_SIZE + 1])
    replays = Replay.objects.filter(pk__in=ids[:PAGE_SIZE]).with_names().order_by(*order)
    return Page(list(replays), number, len(ids) > PAGE_SIZE)


def shelf() -> list[Replay]:
    featured = Replay.objects.filter(featured__isnull=False).values("pk")
    return list(Replay.objects.listed().filter(pk__in=featured).with_names().order_by("featured", "pk")[:SHELF_SIZE])
