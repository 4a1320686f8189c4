import re
from collections import Counter

import pytest

from stationmaster.engine.explain import outcome
from stationmaster.engine.explain.history import REVENUE_SOURCES
from tests.support.boards import NAMES, board, card, train
from tests.support.busy_board import busy_board


@pytest.mark.parametrize(
    ("players", "pay", "says"),
    [(1, 3, " Ada earned 3 Revenue."), (2, 3, " Every player earned 3 Revenue."), (2, 0, "")],
)
def test_a_finished_run_says_what_it_paid(players, pay, says):
    table = board(players, settings={"trainPerTransit": pay}, phase="mainline", trains=[train("9", mainline=0)])
    assert table.history() == [f"Train 9 ended its run at the west Division Point.{says}"]


def test_a_hold_is_recorded_with_its_cause_and_no_advice():
    table = board(
        phase="mainline", cards=[card("straight", (1, 0), cars=["tank:empty"])], trains=[train("6", at=(0, 0))]
    )
    assert table.history() == ["Train 6 can't leave: the Running Track ahead is fouled at 1,0."]


def payments(line, names):
    """As a reader would take them from the words alone."""
    if lost := re.search(r"(\w+)(?:, who)? lost (\d+) Revenue", line):
        return {lost[1]: -int(lost[2])}
    if paid := re.search(r"^(\w+) .*, for (\d+) Revenue", line) or re.search(r"(\w+) earned (\d+) Revenue", line):
        return dict.fromkeys(names if paid[1] == "player" else [paid[1]], int(paid[2]))
    return {}


def test_revenue_is_the_start_and_the_payments_that_the_history_states():
    names, sources = NAMES[:2], set()
    for seed in range(30):
        settings = {"days": 1, "trainPerTransit": seed % 4, "passengerPerCoach": 1 + seed % 3, "freightPerLoad": 2}
        hands = [["demurrageCharge", "train4"], ["perDiemInventory", "customerComplaints"]]
        table = busy_board(seed=str(seed), settings=settings, hands=hands)
        table.game.districts[0].stand((-3, -1), table.game.districts[0].cars[3, -1] * 2)
        table.play_randomly(seed)
        total = Counter(Ada=3, Bo=-1)
        for line in table.history():
            total.update(payments(line, names))
        assert [total[name] for name in names] == table.game.revenue
        by_source = outcome.revenue_by_source(table.game, table.events)
        assert [earned["start"] for earned in by_source] == [3, -1]
        sources |= {source for earned in by_source for source, amount in earned.items() if amount}
    assert sources >= REVENUE_SOURCES.keys()
