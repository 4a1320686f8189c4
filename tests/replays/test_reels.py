import pytest

from replays import reels
from replays.reels import Reel
from stationmaster.engine.position.write import write_position
from stationmaster.engine.reading import Unreadable
from stationmaster.engine.saves import replay
from tests.replays.kit import bots_game, cut


def test_the_board_after_each_move_is_the_one_that_replaying_gives():
    save = bots_game(2)
    reel = Reel(save)
    for move in reversed(range(reel.last + 1)):
        assert write_position(reel.board(move).game) == write_position(replay(cut(save, move)).game)


def test_a_board_has_the_beats_of_its_own_move_only():
    reel = Reel(bots_game())
    beats = [(move, beat.entry.move) for move in range(reel.last + 1) for beat in reel.board(move).beats]
    assert beats
    assert all(shown == made for shown, made in beats)


def test_it_knows_where_stages_and_days_begin():
    reel = Reel(bots_game(days=2))
    assert [reel.board(move).game.now for move in reel.stages] == list(range(1, 25))
    assert [reel.board(move - 1).game.now for move in reel.stages[1:]] == list(range(1, 24))
    assert reel.days == [0, reel.stages[12]]


def test_a_save_that_stops_is_refused_and_not_cut_short():
    save = bots_game()
    with pytest.raises(Unreadable, match="move 3 of 8"):
        Reel(save._replace(moves=[*save.moves[:2], {"type": "cargo.end"}, *save.moves[3:8]]))


def test_the_reel_least_lately_watched_makes_room(monkeypatch):
    save = bots_game()
    reels.forget_all()
    monkeypatch.setattr(reels, "_KEPT_MOVES", 2 * (len(save.moves) + reels._BARE_REEL))
    first, second, again, _ = (reels.kept(key, lambda: save) for key in "abac")
    assert first is again is reels.kept("a", lambda: save)
    assert reels.kept("b", lambda: save) is not second
