"""One HTML file that plays a game with no network: the viewer's own page, with all that it refers to inside it."""

import gzip
import json
import posixpath
import re
from base64 import b64encode
from mimetypes import guess_type
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

from stationmaster.engine.view import seat_view
from stationmaster.screen.pieces import Piece
from stationmaster.screen.pointing import point

from . import context, frames
from .viewing import Viewing

# People's text is escaped, so it can't pass for one of these tags.
_TAG = re.compile(rf'<(?:link|script|img)\b[^<>]*?(?:href|src)="{settings.STATIC_URL}([^"]+)"[^<>]*>')
_CSS_URL = re.compile(r'url\("(\.[^"]+)"\)')
_IMPORT = re.compile(r'((?:from|import) ")(\.[^"]+)"')
_MODULE = "js/replay/offline.js"
# What can be pointed at and reads the same after every move, as cards do too.
_FIXED_SPOTS = ("deck", "end:west", "end:east", "fedora", "floor")


def _static(name: str) -> bytes:
    found = finders.find(name)
    assert found, name
    return Path(found).read_bytes()


def _beside(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))


def _data_url(name: str, content: bytes | None = None) -> str:
    kind = "text/javascript" if name.endswith(".js") else guess_type(name)[0] or "application/octet-stream"
    return f"data:{kind};base64,{b64encode(content or _static(name)).decode()}"


def _modules(name: str, found: dict[str, str]) -> dict[str, str]:
    """An import map of a module and all that it imports. A `data:` address can't import by a relative one."""
    if name not in found:
        source = _static(name).decode()
        found[name] = _data_url(name, _IMPORT.sub(lambda m: f'{m[1]}{_beside(name, m[2])}"', source).encode())
        for _, relative in _IMPORT.findall(source):
            _modules(_beside(name, relative), found)
    return found


def _inlined(tag: re.Match[str]) -> str:
    name = tag[1]
    if name.endswith(".css"):
        rules = _CSS_URL.sub(lambda url: f'url("{_data_url(_beside(name, url[1]))}")', _static(name).decode())
        return f"<style>{rules}</style>"
    return tag[0].replace(f"{settings.STATIC_URL}{name}", _data_url(name))


class _Store:
    """Each distinct piece once. A piece refers to its children by their places in the store."""

    def __init__(self) -> None:
        self.places: dict[tuple[object, ...], int] = {}
        self._latest: dict[str, tuple[Piece, int]] = {}

    def add(self, piece: Piece) -> int:
        latest = self._latest.get(piece.id)
        if latest is None or latest[0] != piece:
            content = piece.content if isinstance(piece.content, str) else tuple(map(self.add, piece.content))
            latest = self._latest[piece.id] = piece, self.places.setdefault((*piece[:3], content), len(self.places))
        return latest[1]


def _packed_frames(viewing: Viewing, seat: int | None) -> str:
    store, drawn = _Store(), []
    for move in range(viewing.replayed.last + 1):
        pieces, marks = frames.frame(viewing, move, seat)
        drawn.append([list(map(store.add, pieces)), marks])
    view = seat_view(viewing.replayed.last_game, None)
    spots = (*_FIXED_SPOTS, *(f"card:{key}" for key in view.rules.cards))
    notes = {spot: point(view, viewing.replayed.setup.players, spot, "") for spot in spots}
    packed = json.dumps({"store": list(store.places), "frames": drawn, "notes": notes}, separators=(",", ":"))
    return b64encode(gzip.compress(packed.encode(), mtime=0)).decode()


def page(viewing: Viewing) -> str:
    seat = 0 if len(viewing.replayed.setup.players) == 1 else None
    inside = {
        "packed_frames": _packed_frames(viewing, seat),
        "imports": json.dumps({"imports": _modules(_MODULE, {})}),
        "module": _MODULE,
    }
    return _TAG.sub(_inlined, render_to_string("replays/offline.html", context.context(viewing, 0, seat) | inside))
