import json
import pickle
import random
import re
from html import unescape

import pytest

from stationmaster.bots import decide
from stationmaster.engine import labels
from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.moves import read_move
from stationmaster.engine.play import legal_moves
from stationmaster.engine.view import seat_view
from stationmaster.screen import history, panels
from stationmaster.screen.boards import Board, Click
from stationmaster.screen.choices import Choices
from stationmaster.screen.pieces import Piece, changes
from tests.support.boards import SHORT_LINE, board, card, dealt, random_move
from tests.support.edition2 import EDITION_2

EVERY_CARD = {
    "deck": {key: 1 if key in EDITION_1.trains else 3 for key in EDITION_1.cards},
    "days": 2,
    "maxCollisionsPerDay": 0,
}
INTERNAL = re.compile(
    "|".join(key for key in EDITION_2.names if not key.islower() or key[-1].isdigit()) + r"|:loaded|:empty|hidden\b"
)
MARKUP = '<i id="x">\'&'


def drawn(at, viewer):
    choices = Choices(at.view(viewer))
    return choices, (
        *panels.shared(at),
        *panels.watching(at, choices.view),
        history.recent(at, viewer),
        *panels.playing(at, choices),
    )


def offered(markup, rules):
    """Every move that a button or a lit place would send."""
    found = [json.loads(unescape(move)) for move in re.findall(r"data-move='([^']*)'", markup)]
    for looks, spots in re.findall(r'class="looks" hidden>(.*?)</div>.*?class="spots" hidden>(.*?)</div>', markup):
        found += [json.loads(unescape(looks))[look][0] | own for _, look, own in json.loads(unescape(spots))]
    return {read_move(move, rules) for move in found}


@pytest.mark.parametrize(
    ("seed", "players", "more", "rules"),
    [(1, 1, SHORT_LINE, EDITION_1), (2, 3, {"startingOffice": "depot"}, EDITION_1), (3, 2, {}, EDITION_2)],
)
def test_every_legal_move_is_offered_in_a_players_words_and_names_stay_text(seed, players, more, rules):
    save = dealt(players, seed=str(seed), settings=EVERY_CARD | more, rules=rules).save._replace(
        players=(MARKUP,) * players
    )
    at, rng = Board.start(save), random.Random(seed)
    while not at.game.result:
        choices, pieces = drawn(at, at.game.player)
        markup = "".join(piece.html() for piece in pieces)
        sorts = {move.train for move in offered(markup, rules) if move.order}
        legal = [move for game in (at.game, *choices.opened.values()) for move in legal_moves(game)]
        missing = {move for move in set(legal) - offered(markup, rules) if not (move.order and move.train in sorts)}
        # An option is chosen by its first act, and a Switch turn with no act is the same as any other pass.
        assert {move.type for move in missing} <= ({"localOps.choose", "switch.end"} if choices.opened else set())
        assert MARKUP not in markup
        seen = re.sub(r"<div[^>]* hidden>[\[{].*?</div>|<[^>]*>", " ", markup) + " ".join(
            re.findall(r'aria-label="([^"]*)"', markup)
        )
        move = random_move(at.game, rng)
        assert not INTERNAL.search(seen + labels.in_full(at.game, move, at.names))
        at = at.after([Click(None, (move,))])


def test_a_far_flung_position_draws_only_what_is_near_its_cards():
    at = Board.start(
        board(cards=[card("straight", (199, 200)), card("straight", (-199, -200))], limits=(-200, 200)).save
    )
    assert "".join(piece.html() for piece in drawn(at, 0)[1]).count('class="square') < 1300


def listing(*lines):
    return Piece("ul", "list", tuple(Piece("li", line[0], line) for line in lines))


@pytest.mark.parametrize(
    ("lines", "sent"),
    [
        (("a", "b"), ""),
        (("a", "b2"), '<li id="b" hx-swap-oob="morph">b2</li>'),
        (("c", "a"), '<i id="b" hx-swap-oob="delete"></i><div hx-swap-oob="afterbegin:#list"><li id="c">c</li></div>'),
        (("a", "b", "c"), '<div hx-swap-oob="afterend:#b"><li id="c">c</li></div>'),
        (("a", "c", "d", "b"), '<div hx-swap-oob="afterend:#a"><li id="c">c</li><li id="d">d</li></div>'),
        (("b", "a"), '<ul id="list" hx-swap-oob="morph"><li id="b">b</li><li id="a">a</li></ul>'),
    ],
)
def test_only_the_smallest_changed_pieces_are_sent(lines, sent):
    assert changes(listing("a", "b"), listing(*lines)) == sent


def played(table, random_share):
    """The boards of a game by the quick bot, with this share of its moves made at random."""
    boards, rng = [Board.start(table.save)], random.Random(1)
    while not (game := boards[-1].game).result:
        sensible = decide("quick", seat_view(game, game.player), "bot")[0].move
        boards += [
            boards[-1].after([Click(None, (random_move(game, rng) if rng.random() < random_share else sensible,))])
        ]
    return boards


def test_drawing_a_board_leaves_its_game_as_it_was():
    for at in played(dealt(2, seed="shared", settings=SHORT_LINE | EVERY_CARD | {"days": 1}), 0.3):
        before = pickle.dumps(at.game)
        for viewer in (0, 1, None):
            drawn(at, viewer)
        assert pickle.dumps(at.game) == before
