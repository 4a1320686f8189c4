import pytest

from tests.support.boards import board, spur, train

BOX, TANK = "boxcar:empty", "tank:empty"


def on_small_yard(id, *row, at=(2, -1)):
    cards = [*spur()[:2], spur(enhancements=["smallYard"])[2] | {"cars": ["hopper:empty"]}]
    return board(cards=cards, trains=[train(id, *row, at=at)]).choose("switch")


def sort(table, id, *order):
    return table.code("switch.sortConsist", train=id, order=order)


def test_a_small_yard_puts_the_trains_own_vehicles_in_any_order_for_a_move():
    table = on_small_yard("10", "caboose", BOX, "engine").play("switch.sortConsist", train="10", order=[2, 0, 1])
    assert (table.row("10"), table.cars((2, -1))) == (["engine", "caboose", BOX], ["hopper:empty"])
    for _ in range(5):
        table.play("switch.sortConsist", train="10", order=[1, 0, 2])
    assert sort(table, "10", 1, 0, 2) == "NO_MOVES_LEFT"


def test_what_a_small_yard_refuses():
    table = on_small_yard("10", BOX, BOX, "engine")
    assert sort(table, "10", 0, 1, 2) == sort(table, "10", 1, 0, 2) == "NOTHING_TO_DO"
    assert {sort(table, "10", *order) for order in [(), (1, 0), (0, 0, 2), (1, 2, 3), (-1, 0, 1)]} == {"BAD_ORDER"}
    assert sort(on_small_yard("10", BOX, "engine", at=(0, 0)), "10", 1, 0) == "NO_SMALL_YARD"
    assert sort(on_small_yard("X18", BOX, "engine"), "X18", 1, 0) == "NO_SWITCHING"


def test_of_orders_giving_the_same_row_the_first_is_listed_and_any_is_accepted():
    table = on_small_yard("10", BOX, BOX, "engine")
    assert sorted(move["order"] for move in table.legal("switch.sortConsist")) == [[0, 2, 1], [2, 0, 1]]
    assert sort(table, "10", 2, 1, 0) is None


def interchange(*trains, card="interchange"):
    return board(2, mainline=["plains", card, "plains"], trains=trains)


def westbound(id="9", **place):
    return train(id, "engine", BOX, TANK, "caboose", **{"mainline": 1, "direction": "west"} | place)


def test_the_interchange_sorts_one_train_a_turn_keeping_engine_and_caboose_in_place():
    table = interchange(westbound("9"), westbound("11", left=2))
    assert [move["order"] for move in table.legal("interchange.sort")] == [[0, 2, 1, 3]] * 2
    assert table.code("interchange.sort", train="9", order=[1, 0, 2, 3]) == "BAD_ORDER"
    assert table.code("interchange.sort", train="9", order=[0, 1, 3, 2]) == "BAD_ORDER"
    assert table.play("interchange.sort", train="9", order=[0, 2, 1, 3]).row("9") == ["engine", TANK, BOX, "caboose"]
    assert table.code("interchange.sort", train="11", order=[0, 2, 1, 3]) == "ALREADY_SORTED"
    assert table.pass_stages().code("interchange.sort", train="11", order=[0, 2, 1, 3]) is None


def test_only_the_player_whose_office_comes_next_may_sort():
    table = interchange(westbound("X21", direction="east"))
    assert table.code("interchange.sort", train="X21", order=[0, 2, 1, 3]) == "NO_SUCH_TRAIN"
    assert table.pass_turn().code("interchange.sort", train="X21", order=[0, 2, 1, 3]) is None


@pytest.mark.parametrize(
    ("entry", "card", "code"),
    [
        (westbound("X21", waiting=True), "interchange", "NO_SUCH_TRAIN"),
        (westbound("X21"), "curves", "NO_SUCH_TRAIN"),
        (westbound("X18"), "interchange", "NO_SWITCHING"),
    ],
)
def test_trains_that_the_interchange_does_not_sort(entry, card, code):
    assert interchange(entry, card=card).code("interchange.sort", train=entry["id"], order=[0, 2, 1, 3]) == code


def test_a_train_at_the_limits_has_left_the_interchange_and_an_absent_one_was_never_there():
    table = board(mainline=["plains", "interchange"], trains=[train("9", "engine", BOX, TANK, seat=0, waiting=True)])
    assert {table.code("interchange.sort", train=id, order=[0, 2, 1]) for id in ("9", "7")} == {"NO_SUCH_TRAIN"}
