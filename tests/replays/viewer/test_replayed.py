from concurrent.futures import ThreadPoolExecutor
from threading import Semaphore

import pytest

from replays import offload
from replays.saves import file_text
from replays.viewer import game_cache
from replays.viewer.replayed import _DRAWING_BYTES, ReplayedGame
from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.moves import read_move
from stationmaster.engine.position.write import write_position
from stationmaster.engine.reading import Unreadable
from stationmaster.engine.saves import MAX_MOVES, read_save, replay
from stationmaster.screen.boards import Board, Click
from tests.support.replays import bots_game, cut


def test_the_board_after_each_move_is_the_one_that_replaying_gives():
    save = bots_game(2)
    replayed = ReplayedGame(save)
    for move in reversed(range(replayed.last + 1)):
        assert write_position(replayed.board(move).game) == write_position(replay(cut(save, move)).game)


def test_a_board_has_the_beats_of_its_own_move_only():
    replayed = ReplayedGame(bots_game())
    beats = [(move, beat.entry.move) for move in range(replayed.last + 1) for beat in replayed.board(move).beats]
    assert beats
    assert all(shown == made for shown, made in beats)


def test_it_knows_where_stages_and_days_begin():
    replayed = ReplayedGame(bots_game(days=2))
    assert [replayed.board(move).game.now for move in replayed.stages] == list(range(1, 25))
    assert [replayed.board(move - 1).game.now for move in replayed.stages[1:]] == list(range(1, 24))
    assert replayed.days == [0, replayed.stages[12]]


def test_a_save_that_stops_is_refused_and_not_cut_short():
    save = bots_game()
    with pytest.raises(Unreadable, match="move 3 of 8"):
        ReplayedGame(save._replace(moves=[*save.moves[:2], {"type": "cargo.end"}, *save.moves[3:8]]))


def test_it_gives_back_the_save_and_the_story_whole():
    save = bots_game(2)
    replayed = ReplayedGame(save)
    for move in (0, 1, 31, 32, 33, 64, replayed.last):
        plain = Board.start(save).after(Click(None, (read_move(written, EDITION_1),)) for written in save.moves[:move])
        assert replayed.until(move) == cut(save, move)
        assert [plain.line(entry, 0) for entry in replayed.board(move).entries()] == [
            plain.line(entry, 0) for entry in plain.entries()
        ]


def test_the_game_least_lately_watched_makes_room(monkeypatch):
    save = bots_game()
    game_cache.clear()
    monkeypatch.setattr(game_cache, "_MOST_BYTES", 2.5 * ReplayedGame(save).size)
    first, second, again, _ = (game_cache.get(key, lambda: save) for key in "abac")
    assert first is again is game_cache.get("a", lambda: save)
    assert game_cache.get("b", lambda: save) is not second


def test_the_cache_has_room_for_ten_of_the_longest_games():
    replayed = ReplayedGame(bots_game(4, days=2))
    a_move = (replayed.size - _DRAWING_BYTES) / replayed.last
    assert 10 * (_DRAWING_BYTES + a_move * MAX_MOVES) < game_cache._MOST_BYTES


@pytest.mark.parametrize("fails", [False, True])
def test_a_crowd_waits_for_one_build_without_its_connections(monkeypatch, fails):
    waiting, loads = Semaphore(0), []
    game_cache.clear()
    monkeypatch.setattr(game_cache, "release_connection", waiting.release)

    def load():
        loads.append(all(waiting.acquire(timeout=30) for _ in range(23)))
        return bots_game()._replace(moves=[{"type": "cargo.end"}] * fails)

    with ThreadPoolExecutor(24) as crowd:
        asked = [crowd.submit(game_cache.get, "long", load) for _ in range(24)]
    assert loads == [True]
    assert {type(one.exception() or one.result()) for one in asked} == {Unreadable if fails else ReplayedGame}
    assert game_cache.get("long", bots_game).last == (len(bots_game().moves) if fails else 0)


def test_a_long_game_is_replayed_in_another_process(monkeypatch):
    save = bots_game()
    last = replay(save).game
    game_cache.clear()
    monkeypatch.setattr(offload, "SHORT_GAME", 10)
    with monkeypatch.context() as here:
        here.setattr(Board, "after", None)
        here.setattr("replays.viewer.replayed._expanded", None)
        replayed = game_cache.get("long", lambda: save)
        assert read_save(offload.if_long(None, file_text, replayed.lazy_save(("Bo",)))) == save._replace(
            players=("Bo",)
        )
    assert write_position(replayed.end.game) == write_position(last)
