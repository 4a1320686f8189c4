import random

import pytest

from stationmaster.bots.tricks import TRICKS
from tests.bots.playing import act
from tests.bots.test_decide import odd_settings
from tests.support.boards import board, dealt, spur, train


def turn(bot, **more):
    row = ("engine", "hopper:empty", "tank:loaded", "caboose")
    table = board(trains=[train("11", *row, at=(0, 0))], **more)
    act(table, bot)
    return table


def test_one_never_switches_where_quick_would():
    assert turn("quick", cards=spur("mineTipple")).told("setOut")
    assert not turn("neverSwitch", cards=spur("mineTipple")).told("moved")


def test_one_dumps_every_car_wanted_or_not():
    assert turn("dumpTrains", cards=spur("packingSheds")).cars((2, -1)) == ["hopper:empty", "tank:loaded", "caboose"]


def test_one_keeps_a_train_on_a_siding_and_orders_second_sections():
    table = turn("hoardTrays", cards=spur(), timetable={"2": "8"})
    while table.game.stage < 6:
        act(table, "hoardTrays")
    assert table.game.trains["11"].at[1] == -1
    assert table.told("sectionOrdered")


@pytest.mark.parametrize(("bot", "allow"), [("quick", True), ("alwaysDeny", False)])
def test_one_denies_a_train_that_could_safely_follow(bot, allow):
    trains = [train("8", mainline=1), train("10", at=(0, 0))]
    assert act(board(trains=trains, mainline=["plains", "tunnel"], phase="mainline"), bot)[0].allow == allow


@pytest.mark.parametrize("seed", range(6))
def test_they_play_any_game_to_its_end(seed):
    table = dealt(4, seed=str(seed), settings=odd_settings(random.Random(seed), 4) | {"days": 1})
    while not table.game.result:
        act(table, list(TRICKS)[table.game.actor])
