import pytest

from tests.support.boards import board, card, office, siding, spur, train

BOX, HOPPER, TANK, COACH = "boxcar:empty", "hopper:empty", "tank:empty", "coach:empty"


def switching(*trains, **position):
    return board(trains=trains, **position).choose("switch")


def straight(x, *cars, **more):
    return card("straight", (x, 0), cars=cars, **more)


def shuttle(table, times):
    for turn in range(times):
        table.move("10", (-2 + turn % 2, 0))
    return table


def test_a_move_goes_any_distance_and_may_end_on_a_limits_card():
    table = switching(train("10", at=(-3, 0))).move("10", *[(x, 0) for x in range(-2, 4)])
    assert (table.place("10")["at"], table.game.turn.moves_left) == ([3, 0], 5)
    assert table.move_code("10", (4, 0)) == "NO_ROUTE"


def test_six_moves_are_shared_among_the_trains_and_set_outs_are_free():
    table = shuttle(switching(train("10", at=(-1, 0)), train("9", "engine", BOX, at=(1, 0))), 5).move("9", (2, 0))
    assert table.move_code("9", (1, 0)) == table.move_code("10", (-1, 0)) == "NO_MOVES_LEFT"
    assert [move["type"] for move in table.legal()] == ["switch.dropCars", "switch.end"]


@pytest.mark.parametrize("stage", range(1, 13))
def test_reduced_visibility_takes_a_move_away_at_night(stage):
    for reduced in (True, False):
        table = shuttle(switching(train("10", at=(-1, 0)), stage=stage, settings={"reducedVisibility": reduced}), 5)
        assert (table.move_code("10", (-1, 0)) == "NO_MOVES_LEFT") == (reduced and stage in (1, 2, 3, 11, 12))


def test_only_a_train_standing_in_the_district_is_switched():
    table = switching(
        train("10", at=(0, 0)), train("8", seat=0, waiting=True), train("9", seat=1, at=(0, 0)), players=2
    )
    assert {table.move_code(id, (1, 0)) for id in ("8", "9", "7", "nonsense")} == {"NO_SUCH_TRAIN"}
    assert table.drop_code("9", "west") == "NO_SUCH_TRAIN"


def test_a_train_passes_over_but_does_not_stop_on_a_turnout_or_crossing():
    table = switching(train("10", at=(0, 0)), cards=[*spur(), straight(2, enhancements=["railroadCrossing"])])
    assert table.move_code("10", (1, 0)) == table.move_code("10", (1, 0), (2, 0)) == "CANNOT_STOP_HERE"
    assert table.move_code("10", (1, 0), (2, 0), (3, 0)) is None


def test_another_train_bars_its_card():
    table = switching(train("10", at=(0, 0)), train("9", at=(1, 0)))
    assert table.move_code("10", (1, 0)) == table.move_code("10", (1, 0), (2, 0)) == "ROUTE_BLOCKED"


@pytest.mark.parametrize(("tier", "tracks"), [("whistlePost", 1), ("depot", 2), ("station", 3), ("terminal", 4)])
def test_the_office_is_entered_only_while_an_ad_track_is_free(tier, tracks):
    for there, code in ((tracks - 1, None), (tracks, "ROUTE_BLOCKED")):
        others = [train(str(number + 1), at=(0, 0)) for number in range(there)]
        table = switching(train("10", at=(-1, 0)), *others, office=tier, players=2)
        assert table.move_code("10", (0, 0)) == table.move_code("10", (0, 0), (1, 0)) == code


def test_a_loaded_sign_bars_entering_but_not_leaving():
    cards = spur("mineTipple", sign={"at": {"car": "hopper:loaded", "way": "out"}})
    assert switching(train("10", at=(1, -1)), cards=cards).move_code("10", (2, -1)) == "MEN_AT_WORK"
    assert switching(train("10", at=(2, -1)), cards=cards).move_code("10", (1, -1)) is None


def test_every_car_met_is_coupled_on_the_leading_end_in_order():
    cards = [straight(1, BOX, HOPPER), straight(2, TANK), straight(-1, BOX, HOPPER), straight(-2, TANK)]
    east = switching(train("10", "caboose", "engine", at=(0, 0)), cards=cards).move("10", (1, 0), (2, 0))
    assert (east.row("10"), east.cars((1, 0)), east.cars((2, 0))) == (["caboose", "engine", BOX, HOPPER, TANK], [], [])
    west = switching(train("10", "caboose", "engine", at=(0, 0)), cards=cards).move("10", (-1, 0), (-2, 0))
    assert west.row("10") == [TANK, BOX, HOPPER, "caboose", "engine"]


def test_backing_through_a_leg_keeps_the_cars_in_order():
    table = switching(train("10", at=(2, -1)), cards=spur(cars=["caboose", BOX])).move("10", (1, -1), (1, 0), (0, 0))
    assert table.row("10") == ["caboose", BOX, "engine"]


@pytest.mark.parametrize(
    ("route", "row", "left"),
    [([(2, -1)], ["engine", HOPPER, TANK], [BOX]), ([(1, 0), (0, 0)], [BOX, "engine"], [HOPPER])],
)
def test_the_own_cut_is_the_side_by_which_the_train_leaves_leg_or_not(route, row, left):
    cards = [spur()[0], card("curveRight", (1, -1), "ne", cars=[BOX, HOPPER], carsWest=1), spur()[2] | {"cars": [TANK]}]
    table = switching(train("10", at=(1, -1)), cards=cards).move("10", *route)
    assert (table.row("10"), table.cars((1, -1))) == (row, left)
    assert "carsWest" not in table.card_at((1, -1))


def test_a_move_may_not_make_more_than_four_cars_caboose_included():
    table = switching(train("10", "caboose", BOX, "engine", at=(0, 0)), cards=[straight(1, BOX, BOX), straight(2, BOX)])
    assert table.move_code("10", (1, 0)) is None
    assert table.move_code("10", (1, 0), (2, 0)) == "TRAIN_TOO_LONG"
    own_cut = switching(train("10", BOX, BOX, BOX, "engine", at=(1, 0)), cards=[straight(1, TANK, TANK)])
    assert (own_cut.move_code("10", (2, 0)), own_cut.move_code("10", (0, 0))) == ("TRAIN_TOO_LONG", None)


def test_entering_sharp_curves_costs_two_moves_and_needs_both_but_leaving_one_does_not():
    cards = siding(1)
    cards[1]["card"], cards[3]["card"] = "sharpCurveRight", "sharpCurveLeft"
    table = switching(train("10", at=(0, 0)), cards=cards, limits=(-1, 4))
    assert table.move("10", (1, 0), (1, -1), (2, -1), (3, -1)).game.turn.moves_left == 4
    assert table.move("10", (2, -1)).game.turn.moves_left == 3
    table.move("10", (1, -1), (1, 0), (0, 0))
    assert table.move_code("10", (1, 0), (1, -1)) == "NO_MOVES_LEFT"
    assert table.move_code("10", (1, 0), (2, 0)) is None


def test_cars_set_out_stand_on_that_side_next_to_the_train():
    table = switching(train("10", "caboose", BOX, "engine", HOPPER, TANK, at=(1, 0)))
    table.drop("10", "west").drop("10", "east").drop("10", "west").drop("10", "east")
    assert (table.cars((1, 0)), table.card_at((1, 0))["carsWest"]) == (["caboose", BOX, HOPPER, TANK], 2)
    assert (table.row("10"), table.game.turn.moves_left) == (["engine"], 6)


def test_the_engine_is_never_set_out():
    table = switching(train("10", BOX, HOPPER, "engine", at=(1, 0)))
    assert {table.drop_code("10", *cut) for cut in [("west", 3), ("east", 1), ("west", 0)]} == {"NOTHING_TO_DROP"}
    assert table.drop("10", "west", 2).cars((1, 0)) == [BOX, HOPPER]


@pytest.mark.parametrize("stub", ["straight", "refinery"])
def test_a_card_holds_four_standing_cars(stub):
    table = switching(
        train("10", BOX, BOX, "engine", at=(2, -1)), cards=[*spur()[:2], card(stub, (2, -1), cars=[TANK] * 3)]
    )
    assert (table.drop_code("10", "west", 1), table.drop_code("10", "west", 2)) == (None, "TRACK_FULL")


def test_nothing_is_left_on_the_limits_and_only_coaches_at_the_office():
    table = switching(train("10", COACH, BOX, "engine", "caboose", at=(0, 0)), train("9", "engine", COACH, at=(3, 0)))
    assert table.drop_code("9", "east") == "CANNOT_DROP_HERE"
    assert table.drop_code("10", "west", 2) == table.drop_code("10", "east") == "CANNOT_DROP_HERE"
    assert table.drop_code("10", "west", 1) is None


def test_trains_at_an_office_share_its_two_sides():
    table = switching(train("10", COACH, "engine", "coach:loaded", at=(0, 0)), train("9", at=(0, 0)))
    table.drop("10", "west").drop("10", "east").move("9", (1, 0))
    assert (table.row("9"), table.card_at((0, 0))["carsWest"]) == (["engine", "coach:loaded"], 1)


def test_entering_the_office_couples_the_coaches_on_both_sides_whoever_stands_there():
    cards = [office(cars=[COACH, "coach:loaded"], carsWest=1)]
    table = switching(train("10", at=(0, 0)), train("9", at=(1, 0)), cards=cards).move("9", (0, 0), (-1, 0))
    assert (table.row("9"), table.card_at((0, 0))) == (
        [COACH, "coach:loaded", "engine"],
        {"at": [0, 0], "card": "office"},
    )


def test_loads_in_the_green_or_red_box_bar_nothing():
    cards = spur("freightHouse", green=["boxcar:loaded"], red=["boxcar:loaded"])
    assert switching(train("10", at=(1, -1)), cards=cards).move_code("10", (2, -1)) is None
