import pytest

from tests.bots.playing import after_drawing, play_stages, take_turn
from tests.support.boards import board, district, spur


def test_an_upgrade_is_taken_from_a_department_and_played():
    table = board(office="whistlePost")
    table.game.departments = [("brakeman",), ("helpers", "depot"), ("airbrakes",)]
    take_turn(table)
    assert table.game.district.layout.tier == "depot"


def test_a_turnout_a_curve_and_an_industry_make_a_stub_that_the_timetabled_train_can_work():
    table = board(limits=(-1, 1), hand=["mineTipple", "curveRight", "turnoutRight"], timetable={"2": "9"})
    play_stages(after_drawing(table), 9)
    assert table.told("loaded")


def test_the_least_useful_card_is_the_one_discarded():
    table = after_drawing(board(office="whistlePost", hand=["station", "helpers", "freightHouse", "powerPlant"]))
    assert [told["card"] for told in table.told("discarded")] == ["helpers"]


def test_a_hand_of_extras_does_not_stick():
    table = after_drawing(board(hand=["extra16", "extra19", "extra22", "extra14"]))
    assert len(table.game.hands[0]) == 3


@pytest.mark.parametrize(("cars", "revenue"), [(2, -1), (1, 0)])
def test_a_fine_is_kept_until_it_would_cost_something(cars, revenue):
    table = board(2, hand=["perDiemInventory"], districts=[district(), district(*spur(cars=["tank:empty"] * cars))])
    after_drawing(table)
    assert table.game.revenue[1] == revenue
    assert len(table.game.hands[0]) == 1 + revenue


def test_a_building_goes_on_the_square_that_a_rival_needs():
    table = board(2, hand=["cityBlocks"], districts=[district(), district(*spur()[:2])])
    assert after_drawing(table).card_at((2, -1), seat=1)["card"] == "cityBlocks"


def test_track_is_laid_behind_an_industry_for_its_finished_cars():
    table = after_drawing(board(cards=spur("mineTipple"), limits=(-3, 4), hand=["straight"]))
    assert table.card_at((3, -1))["card"] == "straight"
