import pytest

from tests.support.boards import board, card, office, spur, train

BOX, TANK, COACH = "boxcar:empty", "tank:empty", "coach:empty"
ROUTE = [(0, 0), (1, 0), (1, -1), (2, -1)]


def refinery(**more):
    return [*spur()[:2], card("refinery", (2, -1), **more)]


def flying(cards, *others, id="10", row=("engine", BOX, TANK), at=(-1, 0), hand=("flyingSwitch",)):
    return board(hand=hand, cards=cards, trains=[train(id, *row, at=at), *others]).choose("switch")


def code(table, count=1, route=ROUTE, id="10"):
    return table.code("maneuver.flyingSwitch", train=id, count=count, route=route)


def test_cars_roll_off_the_facing_end_and_join_those_there_on_the_near_side():
    cards = refinery(cars=["caboose"])
    cards[1]["card"] = "sharpCurveRight"
    table = flying(cards, at=(-3, 0))
    assert [move["count"] for move in table.legal("maneuver.flyingSwitch")] == [1, 2]
    table.play("maneuver.flyingSwitch", train="10", count=2, route=[(-2, 0), (-1, 0), *ROUTE])
    assert (table.cars((2, -1)), table.row("10"), table.place("10")["at"]) == (
        [BOX, TANK, "caboose"],
        ["engine"],
        [-3, 0],
    )
    assert (table.game.turn.moves_left, table.game.salvage) == (5, ("flyingSwitch",))


def test_cars_rolling_west_join_on_the_east():
    table = flying([*refinery(cars=["caboose"]), card("straight", (3, -1))], row=(BOX, TANK, "engine"), at=(3, -1))
    assert table.play("maneuver.flyingSwitch", train="10", count=1, route=[(2, -1)]).cars((2, -1)) == ["caboose", BOX]


@pytest.mark.parametrize(
    ("cards", "others", "expected"),
    [
        ([*refinery(), card("straight", (-1, 0), cars=[BOX])], [], "ROUTE_BLOCKED"),
        ([*refinery(), office(cars=[COACH])], [], "ROUTE_BLOCKED"),
        (refinery(), [train("9", at=(0, 0))], "ROUTE_BLOCKED"),
        (refinery(), [train("9", at=(2, -1))], "ROUTE_BLOCKED"),
        (refinery(sign={"men": {"car": "tank:loaded", "way": "out"}}), [], "MEN_AT_WORK"),
        (refinery(cars=[BOX] * 4), [], "TRACK_FULL"),
        (spur(), [], "NO_PLACEMENT"),
        ([], [], "NO_ROUTE"),
    ],
)
def test_the_route_is_clear_and_ends_on_an_open_industry_with_room(cards, others, expected):
    table = flying(cards, *others)
    assert (code(table), table.legal("maneuver.flyingSwitch")) == (expected, [])


def test_it_needs_the_card_a_move_and_cars_on_that_end():
    assert code(flying(refinery(), hand=[])) == "NOT_IN_HAND"
    assert code(flying(refinery(), row=(BOX, "engine"))) == code(flying(refinery()), count=3) == "NOTHING_TO_DROP"
    table = flying(refinery())
    for _ in range(3):
        table.move("10", (-2, 0)).move("10", (-1, 0))
    assert code(table) == "NO_MOVES_LEFT"


def test_train_rules_apply_as_if_the_cars_were_set_out_on_the_industry():
    assert code(flying(refinery(), id="X18"), id="X18") == "NO_SWITCHING"
    local = flying(refinery(), id="8", row=("engine", COACH), at=(0, 0))
    assert code(local, route=ROUTE[1:], id="8") == "COACH_STAYS_AT_OFFICE"
    express = flying(refinery(), id="4", hand=["flyingSwitch"] * 2)
    assert code(express, count=2, id="4") == "FREIGHT_WORKED_HERE"
    assert code(express.play("maneuver.flyingSwitch", train="4", count=1, route=ROUTE), id="4") == "FREIGHT_WORKED_HERE"
