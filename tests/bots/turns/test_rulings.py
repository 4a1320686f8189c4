import pytest

from tests.bots.playing import act, take_turn, types
from tests.support.boards import board, card, train


@pytest.mark.parametrize(("ahead", "left", "allowed"), [("11", 1, False), ("7", 2, True)])
def test_a_follower_is_allowed_only_if_it_cannot_run_into_the_train_ahead(ahead, left, allowed):
    terrain = "tunnel" if left == 1 else {"card": "heavyGrade"}
    table = board(
        mainline=["plains", terrain], trains=[train(ahead, mainline=1, left=left + 1), train("9")], phase="mainline"
    )
    assert act(table)[0].allow == allowed


def test_red_flags_stop_an_arrival_short_of_a_collision():
    cards = [card("straight", (2, 0), cars=["tank:empty"])]
    table = board(cards=cards, hand=["redFlags"], trains=[train("9", mainline=1, left=1)], phase="mainline")
    act(table)
    assert table.place("9") == {"seat": 0, "waiting": True}


def test_red_flags_protect_a_train_from_its_follower():
    trains = [train("11", mainline=1, left=1), train("9", mainline=1, left=2)]
    table = board(mainline=["plains", "tunnel"], hand=["redFlags"], trains=trains)
    take_turn(table)
    assert "maneuver.redFlags" in types(table)
    assert table.game.collisions_total == 0


@pytest.mark.parametrize("fouled", [True, False])
def test_the_yard_office_is_used_only_when_the_office_cannot_be_reached(fouled):
    blockers = [train("11", at=(0, 0)), train("9", at=(0, 0))] if fouled else []
    west = [card("turnoutRight", (-2, 0), "sw"), card("curveRight", (-2, -1), "ne")]
    cards = [*west, card("straight", (-1, -1), enhancements=["yardOffice"])]
    table = board(cards=cards, trains=[*blockers, train("4", mainline=0, left=1)], phase="mainline")
    assert act(table)[0].allow == fouled
