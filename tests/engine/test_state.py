"""Games cross processes as pickles, and threads share their layouts."""

import pickle
import random
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from stationmaster.engine.play import apply, legal_moves
from stationmaster.engine.vehicles import ENGINE
from stationmaster.engine.view import seat_view
from tests.support.boards import random_move
from tests.support.busy_board import busy_board
from tests.support.invariants import snapshot


def played_on(game, seed):
    rng = random.Random(seed)
    for _ in range(120):
        if not game.result:
            apply(game, random_move(game, rng))
    return snapshot(game)


@pytest.mark.parametrize("seed", range(5))
def test_a_game_with_a_listener_pickles_without_it_and_plays_on_the_same(seed):
    game = busy_board().play_randomly(seed, moves=20).game
    twin = pickle.loads(pickle.dumps(game))
    assert (twin.listener, snapshot(twin)) == (None, snapshot(game))
    for id, train in twin.trains.items():
        assert train.card == game.trains[id].card
        assert any(vehicle is ENGINE for vehicle in train.row)
    assert played_on(twin, seed) == played_on(game, seed)


def test_a_view_pickles_as_a_view():
    view = seat_view(busy_board().choose("switch").game, 0)
    twin = pickle.loads(pickle.dumps(view))
    assert (type(twin), twin.viewer, legal_moves(twin)) == (type(view), 0, legal_moves(view))


def test_what_a_layout_has_worked_out_is_not_pickled():
    game = busy_board().choose("switch").game
    before = len(pickle.dumps(game))
    legal_moves(game)
    assert len(pickle.dumps(game)) == before


def test_threads_playing_copies_of_one_game_get_what_each_would_alone():
    alone = [played_on(busy_board().game, seed) for seed in range(8)]
    shared, interval = busy_board().game, sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(lambda seed: played_on(shared.copy(), seed), range(8))) == alone
    finally:
        sys.setswitchinterval(interval)
