import pytest

from tests.support.boards import board, card, siding, spur, train

MAIN = [[1, 0], [2, 0], [3, 0], [4, 0]]
SIDING = [[1, 0], [1, -1], [2, -1], [3, -1], [3, 0], [4, 0]]


def switching(cards, at=(0, 0), limits=(-1, 4)):
    return board(cards=cards, limits=limits, trains=[train("10", at=at)]).choose("switch")


def routes_to(table, end):
    return sorted(move["route"] for move in table.legal("switch.move") if move["route"][-1] == list(end))


@pytest.mark.parametrize(
    "route", [[], [(0, 0)], [(2, 0)], [(0, 1)], [(1, 0), (2, 0), (1, 0), (0, 0)], [(1, 0), (1, 1)]]
)
def test_a_route_names_every_square_and_heads_one_way(route):
    assert switching(spur()).move_code("10", *route) == "NO_ROUTE"


def test_a_turnout_is_never_run_between_its_leg_and_its_straight_end():
    assert switching(spur(), at=(2, 0)).move_code("10", (1, 0), (1, -1)) == "NO_ROUTE"
    assert switching(spur(), at=(1, -1)).move_code("10", (1, 0), (2, 0)) == "NO_ROUTE"


def test_legs_that_touch_in_a_v_and_buildings_carry_no_train():
    table = switching([spur()[0], card("curveLeft", (1, -1), "nw"), card("cityBlocks", (0, -1))], at=(1, -1))
    assert table.move_code("10", (1, 0), (0, 0)) == table.move_code("10", (0, -1)) == "NO_ROUTE"
    assert table.legal("switch.move") == []


def test_of_routes_with_the_same_result_the_shortest_is_listed_and_any_is_accepted():
    table = switching(siding(1))
    assert routes_to(table, (4, 0)) == [MAIN]
    assert table.move("10", *SIDING).place("10")["at"] == [4, 0]


def test_routes_that_couple_different_cards_are_both_listed_even_if_the_cars_are_alike():
    table = switching([*siding(1, cars=["caboose"]), card("straight", (2, 0), cars=["caboose"])])
    assert routes_to(table, (4, 0)) == [SIDING, MAIN]


def test_routes_of_different_cost_are_both_listed():
    cards = siding(1)
    cards[1]["card"] = "sharpCurveRight"
    assert routes_to(switching(cards), (4, 0)) == [SIDING, MAIN]


def test_of_equally_short_routes_the_first_as_a_list_of_squares_is_listed():
    crossovers = [*spur(), card("turnoutRight", (2, 0), "sw"), card("straight", (3, -1))]
    crossovers[2] = card("turnoutRight", (2, -1), "ne")
    assert routes_to(switching(crossovers), (3, -1)) == [[[1, 0], [1, -1], [2, -1], [3, -1]]]
    assert routes_to(switching(crossovers, at=(3, -1)), (0, 0)) == [[[2, -1], [1, -1], [1, 0], [0, 0]]]


def test_a_blocked_route_gives_way_to_a_longer_one():
    table = board(cards=siding(1), limits=(-1, 4), trains=[train("10", at=(0, 0)), train("9", at=(2, 0))])
    assert {"type": "switch.move", "train": "10", "route": SIDING} in table.choose("switch").legal()
