import pytest

from tests.bots.playing import play_stages
from tests.support.boards import SHORT_LINE, board, dealt, train


def test_strong_spends_the_last_turn_on_revenue():
    coming = train("5", "engine", "coach:empty", "coach:empty", mainline=1, left=1)
    table = board(day=5, stage=12, trains=[coming])
    assert play_stages(table, 1, "strong").game.revenue == [1]


@pytest.mark.parametrize(("settings", "least"), [({}, 10), (SHORT_LINE, 26)])
def test_quick_earns_its_keep(settings, least):
    games = [play_stages(dealt(seed=f"keep{seed}", settings=settings), 60).game for seed in range(25)]
    assert sum(game.revenue[0] for game in games) / len(games) >= least
