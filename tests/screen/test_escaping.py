"""Text stays text, wherever it is given."""

import ast
from pathlib import Path
from types import SimpleNamespace

import pytest

from games.realtime import notices
from stationmaster.drawing import charts, pen
from stationmaster.drawing.markup import Markup, html, join
from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.moves import Move
from stationmaster.screen import advice, elements, pointing
from stationmaster.screen.boards import Board, Roster
from stationmaster.screen.offer_builder import OfferBuilder
from stationmaster.screen.pieces import Piece
from tests.screen.screens import markup_of
from tests.support.boards import board

HOSTILE = """'"><evil onload='x'>{0}&"""
END = Move("draw.end")


def an_offer(text):
    offer = OfferBuilder(EDITION_1, text, text, text)
    offer.body.append(text)
    return offer.piece()


def a_table(text):
    save = board(2).save._replace(players=(text, text))
    at = Board.start(save, Roster(tags=(text, text), credits=(text, text), abandoned=True))
    return markup_of(at) + str(pointing.point(at.view(0), at.names, "district:0", "").html())


def a_chat(text):
    line = SimpleNamespace(pk=1, player=0, notice=False, text=text, tell=0)
    return Piece("div", "all", notices.chat([line], (text,), [0], 0))


@pytest.mark.parametrize(
    "draw",
    [
        lambda text: html('<p title="{}">{named}</p>', text, named=text),
        lambda text: join([text]),
        lambda text: Piece("p", text, text, class_=text),
        lambda text: Piece("p", "id").holding(text),
        lambda text: elements.move_button(text, END._replace(train=text), EDITION_1, text),
        lambda text: elements.moves_button(text, [END], EDITION_1, text),
        lambda text: elements.message_button(text, text, text, type=text),
        lambda text: elements.pick_button(text, text),
        lambda text: elements.buttons([text], text),
        lambda text: elements.bullets([text], text),
        lambda text: elements.grid([text], [[text, text]]),
        lambda text: pen.picture(text, text, text, text),
        lambda text: pen.text(0, 0, text, 9, text, text, text),
        lambda text: pen.outlined(text),
        lambda text: charts.revenue_chart([[0, 1]], [text], EDITION_1, [charts.Mark(0, 1, text, text, 1)]),
        lambda text: advice.piece(
            Board.start(board().save).view(0), (text,), {"title": text, "steps": [({"type": "draw.end"}, text)]}
        ),
        lambda text: notices.missed([text]),
        lambda text: notices.absent([text]),
        an_offer,
        a_table,
        a_chat,
    ],
)
def test_plain_text_is_escaped_once(draw):
    drawn = draw(HOSTILE)
    markup = str(drawn.html() if isinstance(drawn, Piece) else drawn)
    assert "&lt;evil" in markup
    assert not any(raw in markup for raw in ("<evil", "'\">", "='x'", "&amp;lt;"))


def test_a_cache_tells_markup_from_text_that_reads_the_same():
    for label, shown in (Markup("<b>"), "<b>"), ("<b>", "&lt;b&gt;"):
        assert shown in elements.move_button(label, END, EDITION_1)
        assert shown in elements.message_button(label, type="hint")


def test_every_template_is_written_out_in_the_source():
    root = Path(__file__).parents[2]
    files = [file for top in ("stationmaster", "games", "replays") for file in (root / top).rglob("*.py")]
    made = [
        (file.name, call.args[0])
        for file in files
        if "markup import" in (source := file.read_text())
        for call in ast.walk(ast.parse(source))
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in ("html", "Markup") and call.args
    ]
    # These two mark what they have just escaped.
    assert sorted(name for name, first in made if not isinstance(first, ast.Constant)) == ["elements.py", "pieces.py"]
