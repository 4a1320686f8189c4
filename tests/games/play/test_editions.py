"""Tables of two editions, side by side in one process."""

import pytest

from games.lobby import forks, rematches
from games.play import live
from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.play import legal_moves
from stationmaster.engine.rules.local_operations import CHOICES
from stationmaster.engine.saves import replay
from tests.support import edition2
from tests.support.boards import train
from tests.support.tables import PASS, click, now, someone, started

pytestmark = pytest.mark.django_db(transaction=True)


def test_each_table_keeps_its_own_rules_through_a_restart_an_export_a_fork_and_a_rematch():
    old = started("Ada")
    with edition2.registered() as second:
        board = {"hands": [["overtime"]], "trains": [train("10", at=(0, 0))]}
        new = started("Bo", rules=second, board=board)
        switching = click(new, 0, CHOICES["switch"]).board.game
        overtime = next(move for move in legal_moves(switching) if move.type == "maneuver.overtime")
        moves_left = click(new, 0, overtime).board.game.turn.moves_left
        click(old, 0, *PASS)
        live.forget_all()
        assert (now(old).board.game.rules, now(new).board.game.rules) == (EDITION_1, second)
        assert now(new).board.game.turn.moves_left == moves_left > switching.turn.moves_left
        assert [table.to_save().to_json()["rules"] for table in (old, new)] == [1, 2]
        assert replay(new.to_save()).played == 2
        for table in (old, new):
            assert forks.fork(someone("Cy"), table.to_save(), 0).rules == table.rules
            assert rematches.play_again(table, table.host, same_deal=True).rules == table.rules
