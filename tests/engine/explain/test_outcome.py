import pytest

from stationmaster.engine.explain import outcome
from tests.support.boards import NAMES, board, train


def finished(revenue, **settings):
    table = board(len(revenue), settings={"days": 1, "minCombinedRevenue": 0} | settings, stage=12, revenue=revenue)
    return table.pass_stages().game


@pytest.mark.parametrize(
    ("revenue", "settings", "resigned", "winners", "headline"),
    [
        ([4, 4, 1], {}, (), (0, 1), "Ada and Bo share the win"),
        ([4, 4, 1], {}, {0}, (1,), "Bo wins"),
        ([5, 4, 1], {}, {0}, (), "Ada had the most Revenue, but resigned"),
        ([5, 4, 1], {}, {2}, (0,), "Ada wins"),
        ([5, 4, 1], {"mode": "coop"}, (), (0, 1, 2), "Everyone wins"),
        ([5, 4, 1], {"mode": "coop"}, {0}, (1, 2), "Bo and Cy win"),
        ([5], {}, {0}, (), "Ada resigned"),
        ([5, 4], {"minCombinedRevenue": 10}, {0}, (), "Everyone loses"),
    ],
)
def test_a_player_who_resigned_is_never_a_winner(revenue, settings, resigned, winners, headline):
    game = finished(revenue, **settings)
    assert outcome.winners(game, resigned) == winners
    assert outcome.headline(game, NAMES, resigned) == headline
    assert f" {headline}. " in outcome.standing(game, NAMES[: len(revenue)], resigned)


def test_revenue_by_source_begins_with_the_positions_own():
    trains = [train("4", at=(1, 0)), train("9", mainline=0)]
    table = board(2, settings={"trainPerTransit": 3}, revenue=[7, -2], phase="mainline", trains=trains)
    found = outcome.revenue_by_source(table.game, table.events)
    assert [{key: amount for key, amount in each.items() if amount} for each in found] == [
        {"start": 7, "runs": 3, "expedite": -1},
        {"start": -2, "runs": 3},
    ]
