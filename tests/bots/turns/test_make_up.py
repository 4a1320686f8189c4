import pytest

from tests.bots.playing import act, after_drawing, choices
from tests.support.boards import board, district, spur, train


def test_a_train_is_made_up_with_the_cars_that_the_industry_takes():
    table = board(cards=spur("refinery"), timetable={"1": "9"}, phase="newTrain")
    while table.game.asking == "cars":
        act(table)
    assert table.row("9") == ["engine", "tank:empty", "tank:empty", "tank:empty", "caboose"]


def test_an_extra_starts_facing_the_way_that_works_the_stub():
    table = after_drawing(board(cards=spur("refinery"), hand=["extra21"]))
    (start,) = act(table)
    assert (start.direction, start.seat) == ("west", 0)


def test_wanted_cars_are_sorted_to_the_far_end_at_an_interchange():
    coming = train("11", "engine", "hopper:empty", "tank:empty", "caboose", mainline=1, left=1)
    table = board(cards=spur("mineTipple"), mainline=["plains", "interchange"], trains=[coming])
    act(table)
    assert table.row("11") == ["engine", "tank:empty", "hopper:empty", "caboose"]


@pytest.mark.parametrize("bot", ["quick", "strong"])
@pytest.mark.parametrize(("mode", "car"), [("coop", "reefer:empty"), ("competitive", None)])
def test_a_partner_is_sent_its_cars_and_a_rival_is_not(bot, mode, car):
    districts = [district(), district(*spur("packingSheds"))]
    table = board(2, settings={"mode": mode}, districts=districts, timetable={"1": "11"}, phase="newTrain")
    placed = choices(table, bot)[0].move.car
    assert placed == car if car else placed != "reefer:empty"


def made_up(table, id):
    while table.game.asking == "cars":
        act(table)
    return table.row(id)


def test_a_train_that_no_industry_can_use_spares_the_cars_that_one_needs():
    row = made_up(board(cards=spur("freightHouse"), timetable={"1": "10"}, phase="newTrain"), "10")
    assert not [car for car in row if car.startswith("boxcar")]


def test_the_one_wanted_car_goes_at_the_end_that_comes_off_first():
    row = made_up(board(cards=spur("refinery"), timetable={"1": "3"}, phase="newTrain"), "3")
    assert row[-1] == "tank:empty"
