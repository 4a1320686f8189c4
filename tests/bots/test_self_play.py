import pytest

from stationmaster.bots.self_play import play_out
from stationmaster.engine.position.write import write_position
from stationmaster.engine.refusals import Refused
from stationmaster.engine.saves import replay
from tests.support.boards import dealt, random_game


def test_a_game_is_played_on_from_its_moves_with_a_note_on_each_new_one():
    begun = random_game(1, 2, settings={"days": 1}, moves=10).save
    save, game = play_out(begun, ["quick", "random"], "seed")
    assert save.moves[:10] == begun.moves
    assert {move["note"] == "Picked at random." for move in save.moves[10:]} == {True, False}
    assert game.result
    assert write_position(replay(save).game) == write_position(game)


def test_a_save_that_does_not_replay_is_refused():
    with pytest.raises(Refused):
        play_out(dealt().save._replace(moves=[{"type": "draw.end"}]), ["quick"], "seed")
