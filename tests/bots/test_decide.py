import os
import pickle
import random
import re
import subprocess
import sys

import pytest

from stationmaster.bots import BOTS, decide
from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.play import legal_moves
from stationmaster.engine.view import seat_view
from tests.bots.playing import act, choices
from tests.support.boards import SHORT_LINE, board, dealt, random_move, spur, train


def odd_settings(rng, players):
    settings = {
        key: rng.choice(list(row.choices)) if row.choices else rng.randint(0, 3) if row.span else rng.random() < 0.5
        for key, row in EDITION_1.settings.items()
    }
    deck = {key: rng.randint(0, 1 if card.group == "train" else 3) for key, card in EDITION_1.cards.items()}
    mode = "solitaire" if players == 1 else rng.choice(["coop", "competitive"])
    return settings | {"mode": mode, "days": 2, "deck": deck}


@pytest.mark.parametrize(("bot", "seed"), [("quick", seed) for seed in range(24)] + [("strong", 0), ("strong", 1)])
def test_a_bot_carries_on_from_wherever_random_play_leaves_it(bot, seed):
    rng, players = random.Random(seed), seed % 4 + 1
    table = dealt(players, seed=str(seed), settings=odd_settings(rng, players))
    while not table.game.result:
        assert len(table.moves) < 3000
        if rng.random() < 0.4:
            table.make(random_move(table.game, rng))
            continue
        player = table.game.actor
        for move, reason in choices(table, bot):
            assert table.game.actor == player
            table.make(move)
            assert re.fullmatch(r"[A-Z][^{}]*\.", reason)
            assert not re.search(r"[a-z][A-Z]|:[a-z]|None", reason)


@pytest.mark.parametrize("bot", BOTS)
def test_a_decision_stops_at_a_draw_or_a_die(bot):
    table = dealt(settings=SHORT_LINE | {"days": 1})
    while not table.game.result:
        for move in act(table, bot)[:-1]:
            assert move.type not in ("draw.deck", "draw.department")
            assert not (move.type == "card.play" and move.card.startswith("train"))
    assert table.told("drew") + table.told("took")


@pytest.mark.parametrize("bot", BOTS)
def test_a_decision_leaves_the_view_alone_and_survives_pickling(bot):
    table = board(cards=spur("mineTipple"), trains=[train("9", "engine", "hopper:empty", at=(0, 0))])
    view = seat_view(table.game, 0)
    first = decide(bot, view, "bot")
    assert (view.asking, view.trains["9"].row, view.district.cars) == ("option", ("engine", "hopper:empty"), {})
    assert decide(bot, pickle.loads(pickle.dumps(view)), "bot") == first


def test_strong_decides_alike_whatever_is_hidden():
    def decision(seed, rival_hand):
        table = board(2, seed=seed, hands=[["train7", "extra20"], rival_hand], cards=spur("mineTipple"))
        table.game.departments = [("hotel",), ("train9",), ("straight",)]
        table.choose("draw").game.turn.drawn = "train7"
        return choices(table, "strong")

    assert decision("one", ["redFlags"]) == decision("two", ["derail"])


def test_there_are_no_moves_for_a_viewer_who_is_not_to_act():
    game = board(2).game
    assert decide("quick", seat_view(game, 1), "bot") == decide("quick", seat_view(game, None), "bot") == []


def test_random_follows_its_own_seed():
    table = dealt().choose("draw")
    picked = {choices(table, "random", str(seed))[0].move for seed in range(20)}
    assert len(picked) > 3
    assert picked <= set(legal_moves(table.game))


def test_games_repeat_in_another_process():
    def saved(hash_seed):
        script = (
            "from stationmaster.engine.saves import *; from stationmaster.lab.playing import play_out;"
            "from stationmaster.engine.ruleset import newest;"
            f"print(play_out(Save('7', ('a', 'b'), read_settings({SHORT_LINE | {'days': 2}}, 2, newest())),"
            " ['strong', 'quick'], 's')[0].moves)"
        )
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        return subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, check=True).stdout

    assert saved("1") == saved("2")
