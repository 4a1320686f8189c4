"""Games recorded under the released rules. If one fails, an outcome has changed, and that is a new edition."""

import hashlib
import json
from pathlib import Path

import pytest

from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.moves import read_move
from stationmaster.engine.saves import read_save
from tests.support.boards import Table

GAMES = sorted((Path(__file__).parents[1] / "fixtures" / "games").glob("*.json"))


def outcome(save):
    """How a game ends, and a digest for each Day of every board and legal list on the way."""
    table, days = Table(save), {}
    for move in save.moves:
        legal = sorted(json.dumps(legal, sort_keys=True) for legal in table.legal())
        seen = json.dumps([table.game.actor, table.position, legal], sort_keys=True)
        days.setdefault(table.game.day, hashlib.sha256()).update(seen.encode())
        table.make(read_move(move, EDITION_1))
    why, winners = table.game.result
    digests = [digest.hexdigest()[:16] for digest in days.values()]
    return {"why": why, "winners": list(winners), "position": table.position, "days": digests}


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_a_finished_game_plays_out_as_it_was_recorded(path):
    assert outcome(read_save(path.read_bytes())) == json.loads(path.read_bytes())["outcome"]


def test_between_them_they_use_every_move_card_and_ending():
    games = [json.loads(path.read_bytes()) for path in GAMES]
    moves = [move for game in games for move in game["moves"]]
    assert {move["type"] for move in moves} == set(EDITION_1.move_types)
    assert {move["card"] for move in moves if move["type"] == "card.play"} == set(EDITION_1.cards) - {
        "redFlags",
        "flyingSwitch",
    }
    assert {game["outcome"]["why"] for game in games} == {"days", "floor", "collisions"}
    assert {len(game["players"]) for game in games} == {1, 2, 3, 4}
