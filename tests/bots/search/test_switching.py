import pytest

from tests.bots.playing import choices, take_turn, types
from tests.support.boards import board, card, siding, spur, train

EMPTIES = ["hopper:empty"] * 3
FINISHED = ["hopper:loaded@0"] * 3
NORTH_STUB = [card("turnoutLeft", (2, 0), "nw"), card("curveLeft", (2, 1), "se")]


@pytest.mark.parametrize("bot", ["quick", "strong"])
def test_cars_are_spotted_in_a_stub_and_the_train_goes_on(bot):
    table = board(cards=spur("mineTipple"), trains=[train("9", "engine", *EMPTIES, "caboose", at=(0, 0))])
    take_turn(table, bot)
    assert table.cars((2, -1)).count("hopper:empty") == 3
    assert table.place("9")["mainline"] == 0


def test_a_train_with_nothing_to_leave_is_let_through():
    table = board(cards=spur("mineTipple"), trains=[train("9", "engine", "tank:empty", at=(0, 0))])
    assert choices(table)[0].move.option == "draw"


def test_a_train_facing_the_wrong_way_is_not_trapped_in_a_stub():
    table = board(cards=spur("mineTipple"), trains=[train("10", *EMPTIES, "engine", at=(0, 0))])
    take_turn(table)
    assert table.cars((2, -1)) == []
    assert table.place("10")["mainline"] == 1


def test_strong_runs_around_its_cars_to_reach_a_facing_stub():
    cards = siding(-1)
    cards += [card("turnoutRight", (3, 0), "sw"), card("curveRight", (3, -1), "ne"), card("mineTipple", (4, -1))]
    table = board(cards=cards, limits=(-3, 5), trains=[train("10", *EMPTIES, "engine", at=(0, 0))])
    table.game.departments = [(), (), ()]
    take_turn(table, "strong")
    assert table.cars((4, -1)) == EMPTIES
    assert table.place("10")["mainline"] == 1


def test_a_full_train_dumps_its_cars_to_pull_finished_ones():
    cards = [*spur("mineTipple")[:2], card("mineTipple", (2, -1), cars=FINISHED), *NORTH_STUB]
    row = ["engine", "tank:empty", "tank:empty", "tank:empty", "caboose"]
    table = board(cards=cards, timetable={"12": "9"}, trains=[train("9", *row, at=(0, 0))])
    take_turn(table)
    assert table.cars((2, -1)) == []
    assert table.row("9") == ["engine", *FINISHED]


def test_a_stranded_expedited_train_is_brought_back():
    table = board(cards=spur(), trains=[train("3", "engine", "tank:empty", at=(2, -1))])
    take_turn(table)
    assert table.game.revenue == [0]
    assert table.place("3")["mainline"] == 0


def test_cars_are_cleared_off_the_running_track_before_a_train_comes():
    cards = [card("straight", (2, 0), cars=["tank:empty"])]
    table = board(cards=cards, trains=[train("11", at=(0, 0)), train("9", mainline=1, left=1)])
    take_turn(table)
    assert table.game.collisions_total == 0
    assert table.place("9")["at"] == [0, 0]


def test_an_a_d_track_is_freed_for_an_arriving_train():
    table = board(office="whistlePost", cards=spur(), trains=[train("10", at=(0, 0)), train("9", mainline=1, left=1)])
    take_turn(table)
    assert table.game.collisions_total == 0
    assert table.place("9")["at"] == [0, 0]


def test_a_buried_caboose_is_dug_out_so_that_the_train_can_leave():
    table = board(cards=spur(), trains=[train("9", "engine", "caboose", "tank:empty", at=(0, 0))])
    take_turn(table)
    assert table.place("9")["mainline"] == 0


def test_a_small_yard_turns_a_train_for_a_facing_stub():
    yard = [card("turnoutLeft", (-1, 0), "se"), card("curveLeft", (-1, -1), "nw")]
    yard.append(card("straight", (-2, -1), enhancements=["smallYard"]))
    table = board(cards=[*spur("mineTipple"), *yard], trains=[train("10", *EMPTIES, "engine", at=(0, 0))])
    table.game.departments = [(), (), ()]
    take_turn(table, "strong")
    assert "switch.sortConsist" in types(table)
    assert table.cars((2, -1)) == EMPTIES


def test_a_flying_switch_spots_cars_with_one_move_left():
    table = board(hand=["flyingSwitch"], cards=spur("mineTipple"), trains=[train("9", "engine", *EMPTIES, at=(0, 0))])
    table.choose("switch").game.turn.moves_left = 1
    take_turn(table)
    assert table.cars((2, -1)) == EMPTIES
    assert table.place("9")["mainline"] == 0


LEAD = (-3, 4)
TAIL = [card("straight", (3, -1))]
SECOND_DUMP = [card("turnoutLeft", (3, 0), "nw"), card("curveLeft", (3, 1), "se")]


def full_train_at_a_finished_mine(more, **position):
    cards = [*spur("mineTipple")[:2], card("mineTipple", (2, -1), cars=FINISHED), *more]
    trains = [train("9", "engine", *EMPTIES, "caboose", at=(0, 0)), *position.pop("trains", [])]
    return board(cards=cards, limits=LEAD, day=4, trains=trains, **position)


@pytest.mark.parametrize("more", [NORTH_STUB + SECOND_DUMP, NORTH_STUB, TAIL], ids=["two dumps", "one dump", "tail"])
def test_a_full_train_exchanges_an_industrys_cars_in_two_turns(more):
    table = take_turn(take_turn(full_train_at_a_finished_mine(more)))
    assert table.cars((2, -1))[:3] == EMPTIES
    assert table.place("9")["mainline"] == 0
    assert not any(y == 0 for _, y in table.game.district.cars)


def test_an_exchange_leaves_no_cars_in_the_way_of_an_arriving_train():
    table = take_turn(full_train_at_a_finished_mine(TAIL, trains=[train("11", mainline=1, left=1)]))
    assert table.game.collisions_total == 0
    assert table.place("11")["at"] == [0, 0]
