"""The train rules that bind switching."""

import pytest

from tests.support.boards import board, card, spur, train

BOX, LOAD, COACH = "boxcar:empty", "boxcar:loaded", "coach:empty"


def switching(id, *row, cars=None, at=(1, 0)):
    """`cars` stand on Running Track straights, by X; any on the train's own card lie east of it."""
    cards = [card("straight", (x, 0), cars=standing) for x, standing in (cars or {}).items()]
    return board(cards=cards, limits=(-3, 5), trains=[train(id, *row, at=at)]).choose("switch")


@pytest.mark.parametrize("id", ["1", "2", "5", "6", "X16", "X17", "X18", "X19"])
def test_a_no_switching_train_moves_but_couples_and_sets_out_nothing(id):
    table = switching(id, COACH, "engine", cars={1: [BOX], -1: [BOX]})
    assert table.move_code(id, (2, 0)) == table.move_code(id, (0, 0), (-1, 0)) == "PICKUP_NOT_ALLOWED"
    assert table.drop_code(id, "west") == "NO_SWITCHING"
    assert table.move_code(id, (0, 0)) is None


def test_a_drop_only_train_couples_only_its_own_cut_whoever_left_it():
    table = switching("X13", BOX, "engine", cars={1: [LOAD], 3: [BOX]})
    assert table.move_code("X13", (2, 0), (3, 0)) == "PICKUP_NOT_ALLOWED"
    assert table.drop("X13", "west").move("X13", (2, 0)).row("X13") == ["engine", LOAD]


def test_an_empties_only_train_takes_empties_cabooses_and_its_own_cut():
    table = switching("X22", cars={1: [LOAD], 2: [BOX, "caboose"], 3: ["coach:loaded"]})
    assert table.move_code("X22", (2, 0)) is None
    assert table.move_code("X22", (2, 0), (3, 0)) == "EMPTIES_ONLY"


@pytest.mark.parametrize("id", ["7", "8"])
def test_a_local_sets_a_coach_out_only_at_the_office_whichever_train_brought_it(id):
    table = switching(id, BOX, "engine", cars={2: [COACH]}).move(id, (2, 0))
    assert (table.drop_code(id, "east"), table.drop_code(id, "west")) == ("COACH_STAYS_AT_OFFICE", None)
    assert table.move(id, (1, 0), (0, 0)).drop_code(id, "east") is None


def test_an_express_sets_out_one_freight_car_on_a_card():
    table = switching("4", BOX, BOX, "engine", "caboose", COACH)
    assert table.drop_code("4", "west", 2) == "FREIGHT_WORKED_HERE"
    assert table.drop("4", "west").drop_code("4", "west") == "FREIGHT_WORKED_HERE"
    assert table.drop_code("4", "east", 2) is None
    assert table.move("4", (2, 0)).drop_code("4", "west") is None


def test_cars_that_an_express_couples_count_on_the_card_where_the_move_ends():
    table = switching("4", LOAD, "engine", cars={2: [BOX], 3: [BOX]})
    assert table.move_code("4", (2, 0), (3, 0), (4, 0)) == "FREIGHT_WORKED_HERE"
    assert table.move("4", (2, 0)).drop_code("4", "west") == "FREIGHT_WORKED_HERE"
    assert table.move("4", (3, 0), (4, 0)).drop_code("4", "west") == "FREIGHT_WORKED_HERE"
    assert table.move("4", (3, 0)).drop_code("4", "west") is None


def test_taking_the_own_cut_back_undoes_the_set_out_and_counts_nowhere():
    table = switching("4", BOX, "engine", LOAD).drop("4", "east").move("4", (2, 0))
    assert table.drop_code("4", "west") is None
    assert table.move("4", (1, 0)).drop_code("4", "west") is None


def test_an_own_cut_on_the_other_side_undoes_nothing():
    table = switching("4", BOX, "engine", cars={1: [LOAD, LOAD]}).drop("4", "west").move("4", (2, 0))
    assert table.move_code("4", (1, 0)) == "FREIGHT_WORKED_HERE"


def test_coupling_a_car_after_leaving_its_card_counts_again():
    table = switching("4", BOX, "engine").drop("4", "west").move("4", (2, 0))
    assert table.move_code("4", (1, 0)) == "FREIGHT_WORKED_HERE"
    assert table.move("4", (1, 0), (0, 0), (-1, 0)).drop_code("4", "west") == "FREIGHT_WORKED_HERE"
    assert table.move("4", (0, 0), (1, 0)).drop_code("4", "west") == "FREIGHT_WORKED_HERE"


def test_the_count_is_by_train_and_lasts_one_turn():
    trains = [train("4", BOX, BOX, "engine", at=(2, -1)), train("3", "engine", BOX, at=(0, 0))]
    table = board(cards=spur(), trains=trains).choose("switch").drop("4", "west")
    assert table.pass_stages().choose("switch").drop_code("4", "west") is None
    trains = [train("4", BOX, "engine", at=(2, 0)), train("3", at=(1, 0))]
    table = board(trains=trains).choose("switch").drop("4", "west").move("4", (3, 0))
    assert table.move_code("3", (2, 0)) is None
