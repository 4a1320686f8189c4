"""A replay's thumbnail, and its picture for link previews. Neither holds anything that a person wrote."""

import re
from functools import cache
from pathlib import Path
from textwrap import shorten
from xml.etree import ElementTree

import resvg_py

from stationmaster.drawing import district, pen, squares
from stationmaster.drawing.sprite import definitions
from stationmaster.engine.state import Game

PREVIEW_WIDTH, PREVIEW_HEIGHT = 1200, 630
_BAND = 110
# The most that a summary's letters times their size may come to, beside the site's name.
_SUMMARY_ROOM = 1250
_FELT, _PULLMAN, _BRASS = "#3d5c4d", "#1d3b32", "#d9ae55"
# The site's display face, in the one form that the renderer can read.
_FONT = Path(__file__).with_name("fonts") / "besley-latin-700-normal.ttf"
_USE = re.compile(r'href="#([^"]+)"')


def last_board(game: Game) -> str:
    """The district of whoever has the most Revenue, without the bare Running Track at its ends."""
    leader = max(range(game.players), key=game.revenue.__getitem__)
    scenes = squares.scenes(game, game.seat_of(leader)).values()
    busy = [-1, 1, *(scene.at[0] for scene in scenes if scene.at[1] or scene.facility)]
    west, east = min(busy), max(busy)
    return pen.picture(*district.draw(scene for scene in scenes if west <= scene.at[0] <= east))


@cache
def _art() -> dict[str, str]:
    return {
        drawn.attrib["id"]: ElementTree.tostring(drawn, "unicode") for drawn in ElementTree.fromstring(definitions())
    }


def _art_in(drawing: str) -> set[str]:
    names = set(_USE.findall(drawing)) & _art().keys()
    return names.union(*(_art_in(_art()[name]) for name in names))


def _document(board: str, width: int, height: int, band: str = "") -> str:
    margin, art = width // 40, "".join(_art()[name] for name in sorted(_art_in(board)))
    room = f'width="{width - 2 * margin}" height="{height - 2 * margin - _BAND * bool(band)}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" '
        f'font-family="Besley, Georgia, serif" font-weight="700"><defs>{art}</defs>'
        f'{pen.rect(0, 0, width, height, _FELT)}<svg x="{margin}" y="{margin}" {room}>{board}</svg>{band}</svg>'
    )


def thumbnail(board: str) -> str:
    return _document(board, 640, 320)


def preview(board: str, summary: str, result: str, caveats: str = "") -> bytes:
    """A PNG, since sites that show link previews take no SVG."""
    top, right = PREVIEW_HEIGHT - _BAND, PREVIEW_WIDTH - 36
    band = (
        pen.rect(0, top, PREVIEW_WIDTH, _BAND, _PULLMAN)
        + pen.rect(0, top, PREVIEW_WIDTH, 5, _BRASS)
        + pen.text(36, top + 74, "Station Master", 48, _BRASS, "start")
        + pen.text(right, top + 48, summary, min(29, _SUMMARY_ROOM // len(summary)), pen.CREAM, "end")
        + pen.text(right, top + 88, result, 29, pen.CREAM, "end")
    )
    if caveats:
        band += pen.rect(0, 0, PREVIEW_WIDTH, 52, _PULLMAN)
        band += pen.text(36, 35, shorten(caveats, 80, placeholder=" …"), 25, pen.CREAM, "start")
    drawn = _document(board, PREVIEW_WIDTH, PREVIEW_HEIGHT, band)
    return bytes(resvg_py.svg_to_bytes(drawn, skip_system_fonts=True, font_files=[str(_FONT)]))
