"""Boards, and what is drawn of them."""

import json
import random
import re
from html import unescape

from stationmaster.bots import decide
from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.moves import read_move
from stationmaster.engine.view import seat_view
from stationmaster.screen import history, panels
from stationmaster.screen.boards import Board, Click
from stationmaster.screen.choices import Choices
from tests.support.boards import random_move

EVERY_CARD = {
    "deck": {key: 1 if key in EDITION_1.trains else 3 for key in EDITION_1.cards},
    "days": 2,
    "maxCollisionsPerDay": 0,
}


def drawn(at, viewer):
    choices = Choices(at.view(viewer))
    own = *panels.watching(at, choices.view), history.recent(at, viewer), *panels.playing(at, choices)
    return choices, (*panels.shared(at), *own)


def markup_of(at, viewer=0):
    return "".join(piece.html() for piece in drawn(at, viewer)[1])


def offered(markup, rules):
    """Every move that a button or a lit place would send."""
    found = [json.loads(unescape(move)) for move in re.findall(r"data-move='([^']*)'", markup)]
    for looks, spots in re.findall(r'class="looks" hidden>(.*?)</div>.*?class="spots" hidden>(.*?)</div>', markup):
        found += [json.loads(unescape(looks))[look][0] | own for _, look, own in json.loads(unescape(spots))]
    return {read_move(move, rules) for move in found}


def sent_together(markup, rules):
    """The moves of each button that makes several."""
    messages = [json.loads(unescape(message)) for message in re.findall(r"data-send='([^']*)'", markup)]
    return [tuple(read_move(move, rules) for move in message["moves"]) for message in messages]


def played(table, random_share):
    """The boards of a game by the quick bot, with this share of its moves made at random."""
    boards, rng = [Board.start(table.save)], random.Random(1)
    while not (game := boards[-1].game).result:
        sensible = decide("quick", seat_view(game, game.player), "bot")[0].move
        move = random_move(game, rng) if rng.random() < random_share else sensible
        boards.append(boards[-1].after([Click(None, (move,))]))
    return boards
