import pytest

from tests.support.boards import board, card, district, office, spur, train

BOX, LOAD, COACH = "boxcar:empty", "boxcar:loaded", "coach:empty"
BESIDE_RUNNING_TRACK = {(1, 1), (-1, 1), (-1, -1)}
BESIDE_SECONDARY = {(0, -1), (1, -2)}
BESIDE_LIMITS = {(2, 1), (-2, 1), (-2, -1)}


def against(*hand, cards=(), limits=(-3, 3), **position):
    """Player 0 is in a Draw turn, and `cards` are in seat 1's district."""
    return board(2, hand=hand, districts=[district(), district(*cards, limits=limits)], **position).choose("draw")


def just_arrived(*hand, id="10", row=("caboose", BOX, "engine"), cards=(), **position):
    trains = [train(id, *row, mainline=1)]
    table = board(2, phase="mainline", hand=hand, districts=[district(), district(*cards)], trains=trains, **position)
    return table.choose("draw")


@pytest.mark.parametrize(
    ("key", "fields"),
    [("cityBlocks", {"at": (1, 1)}), ("perDiemInventory", {}), ("railroadCrossing", {"at": (1, 0)}), ("derail", {})],
)
def test_they_are_played_only_on_another_players_district(key, fields):
    table = against(key, trains=[train("10", at=(0, 0))])
    assert {table.card_code(key, seat=seat, train="10", **fields) for seat in (0, 2)} == {"NO_TARGET"}
    assert table.card_code(key, train="10", **fields) == "BAD_MOVE"


@pytest.mark.parametrize(
    ("keys", "squares"),
    [
        (["cityBlocks", "tenderloin"], BESIDE_RUNNING_TRACK | BESIDE_SECONDARY | BESIDE_LIMITS),
        (["flopHouse", "engineShops", "beanery", "cemetery", "sectionHouse"], BESIDE_RUNNING_TRACK | BESIDE_SECONDARY),
        (["watertower"], BESIDE_RUNNING_TRACK),
        (["hoboJungle"], BESIDE_RUNNING_TRACK | BESIDE_LIMITS),
    ],
)
def test_space_use_goes_beside_the_track_named_and_not_beside_an_office_or_industry(keys, squares):
    for key in keys:
        table = against(key, cards=spur("refinery"), limits=(-2, 2))
        assert {tuple(move["at"]) for move in table.legal("card.play")} == squares
        assert table.card_code(key, seat=1, at=(0, 1)) == "NO_PLACEMENT"


def test_space_use_takes_an_empty_square_inside_the_limits_for_good():
    table = against("cityBlocks", "cityBlocks", cards=spur(), limits=(-2, 2), settings={"mode": "coop"})
    assert table.card_code("cityBlocks", seat=1, at=(3, 0)) == "BREAKS_RUNNING_TRACK"
    assert table.card_code("cityBlocks", seat=1, at=(3, -1)) == "OUTSIDE_LIMITS"
    table.play_card("cityBlocks", seat=1, at=(1, 1))
    assert (table.card_code("cityBlocks", seat=1, at=(1, 1)), table.game.salvage) == ("SQUARE_OCCUPIED", ())


@pytest.mark.parametrize(("key", "fine"), [("perDiemInventory", 2), ("demurrageCharge", 1), ("customerComplaints", 0)])
def test_fines_round_down_and_count_only_uncoupled_cars_on_secondary_track(key, fine):
    cards = [
        card("straight", (1, 1), cars=[BOX, BOX, "tank:empty", COACH]),
        card("refinery", (2, 1), cars=[LOAD, LOAD, "tank:loaded@0", "coach:loaded"], green=["tank:loaded"]),
        card("straight", (3, 1), cars=["caboose"] * 2),
        card("straight", (1, 0), cars=[BOX, BOX, LOAD]),
        office(green=["coach:loaded"], red=["coach:loaded"]),
    ]
    table = against(key, cards=cards, trains=[train("10", BOX, BOX, LOAD, "engine", seat=1, at=(3, 1))])
    assert (table.play_card(key, seat=1).position["revenue"], table.game.salvage) == ([0, -fine], (key,))


def test_customer_complaints_count_the_green_box_and_fine_whoever_sits_there():
    districts = [district(office(green=["coach:loaded"] * 3), office="terminal"), district()]
    table = board(2, seating=[1, 0], hand=["customerComplaints"], districts=districts).choose("draw")
    assert table.play_card("customerComplaints", seat=0).position["revenue"] == [0, -1]


def test_outlawed_costs_one_step_however_many_copies():
    table = just_arrived("outlawed", "outlawed")
    table.play_card("outlawed", seat=1, train="10").play_card("outlawed", seat=1, train="10").pass_stages(2)
    assert (table.held("10"), table.place("10")) == (["OUTLAWED"], {"mainline": 2, "left": 1})
    assert table.game.salvage == ("outlawed", "outlawed")


def test_outlawed_is_used_up_by_a_step_away_from_the_office():
    table = just_arrived("outlawed").play_card("outlawed", seat=1, train="10").pass_turn()
    table.choose("switch").move("10", (1, 0)).pass_turn().pass_turn().choose("switch").move("10", (0, 0)).pass_turn()
    assert table.held("10") == ["OFF_THE_OFFICE"]


def test_a_speech_waits_until_the_train_is_no_longer_outlawed():
    table = just_arrived("outlawed", id="X17", row=["engine"]).play_card("outlawed", seat=1, train="X17")
    assert table.pass_stages(3).held("X17") == ["OUTLAWED", "SPEECHES"]


def test_a_train_has_just_arrived_only_until_it_moves_or_the_next_mainline_phase():
    def codes(table):
        return {table.card_code(key, seat=1, train="10", index=0) for key in ("outlawed", "hotbox")}

    hand, stuck = ["outlawed", "hotbox"], [BOX, "engine", BOX]
    assert codes(just_arrived(*hand)) == {None}
    assert codes(just_arrived(*hand, row=stuck).pass_stages().choose("draw")) == {"NO_TARGET"}
    assert codes(against(*hand, trains=[train("10", *stuck, seat=1, at=(0, 0))])) == {"NO_TARGET"}
    moved = board(2, phase="mainline", hand=hand, superintendent=1, trains=[train("10", *stuck, mainline=1)])
    assert codes(moved.choose("switch").move("10", (1, 0)).move("10", (0, 0)).pass_turn().choose("draw")) == {
        "NO_TARGET"
    }


def test_a_hotbox_names_any_vehicle_but_the_engine_and_holds_for_three_steps():
    table = just_arrived("hotbox", row=[BOX, BOX, "engine"])
    assert [move["index"] for move in table.legal("card.play")] == [0, 1]
    assert {table.card_code("hotbox", seat=1, train="10", index=index) for index in (2, 3)} == {"NO_TARGET"}
    assert table.play_card("hotbox", seat=1, train="10", index=1).pass_stages(4).held("10") == ["HOTBOX"] * 3


def hotboxed(index, **more):
    table = just_arrived("hotbox", "hotbox", **more).play_card("hotbox", seat=1, train="10", index=0)
    return table.play_card("hotbox", seat=1, train="10", index=index).pass_turn().choose("switch")


@pytest.mark.parametrize(("index", "held"), [(0, []), (1, ["HOTBOX"])])
def test_a_hotbox_ends_for_good_when_its_car_leaves_the_train(index, held):
    table = hotboxed(index).move("10", (1, 0)).drop("10", "west").move("10", (0, 0))
    assert (table.row("10"), table.pass_turn().held("10")) == (["caboose", BOX, "engine"], held)


def test_a_hotbox_follows_its_car_through_couplings_and_sorts():
    table = hotboxed(1, row=[BOX, LOAD, "engine"], cards=spur(enhancements=["smallYard"]))
    table.move("10", (1, 0), (1, -1), (2, -1)).drop("10", "west").move("10", (1, -1)).move("10", (2, -1))
    table.play("switch.sortConsist", train="10", order=[2, 0, 1]).move("10", (1, -1), (1, 0), (0, 0)).pass_turn()
    assert "loaded boxcar" in table.told("held")[0]["why"].sentence


def test_a_hotbox_counts_down_while_something_else_holds_the_train():
    table = hotboxed(1).move("10", (1, 0)).pass_stages(2)
    assert table.choose("switch").move("10", (0, 0)).pass_stages(2).held("10") == ["OFF_THE_OFFICE"] * 2 + ["HOTBOX"]


def test_derail_holds_a_train_through_this_stage_and_the_next():
    table = against("derail", stage=12, trains=[train("10", seat=1, at=(0, 0))]).play_card("derail", seat=1, train="10")
    assert (table.pass_stages(3).held("10"), table.place("10")) == (["DERAILED"] * 2, {"mainline": 2, "left": 1})


def test_derail_bars_all_switching_but_not_the_option_or_the_expedite_fault():
    table = board(
        2,
        hands=[["derail"], ["flyingSwitch"]],
        districts=[district(), district(*spur(enhancements=["smallYard"]), card("refinery", (3, -1)))],
        trains=[train("4", "engine", BOX, seat=1, at=(2, -1))],
    )
    table.choose("draw").play_card("derail", seat=1, train="4").pass_turn().choose("switch")
    assert table.move_code("4", (1, -1)) == table.drop_code("4", "east") == "DERAILED"
    assert table.code("switch.sortConsist", train="4", order=[1, 0]) == "DERAILED"
    assert table.code("maneuver.flyingSwitch", train="4", count=1, route=[(3, -1)]) == "DERAILED"
    assert table.pass_turn().position["revenue"] == [0, -1]


def test_porters_work_a_derailed_train():
    table = against("derail", trains=[train("8", "coach:loaded", "engine", seat=1, at=(0, 0))])
    table.play_card("derail", seat=1, train="8").pass_turn().pass_turn().play("porter.detrain", train="8")


def test_derail_needs_a_standing_train_and_no_facing_point_locks():
    waiting = against("derail", trains=[train("10", seat=1, waiting=True)])
    assert waiting.card_code("derail", seat=1, train="10") == "NO_TARGET"
    locks = [card("straight", (x, 0), enhancements=[key]) for x, key in ((1, "interlocking"), (2, "facingPointLocks"))]
    locked = against("derail", cards=locks, trains=[train("10", seat=1, at=(0, 0))])
    assert locked.card_code("derail", seat=1, train="10") == "NO_TARGET"


def test_a_railroad_crossing_stays_on_any_bare_straight():
    cards = [*spur(), card("straight", (2, 0), cars=[BOX]), card("straight", (-1, 0), enhancements=["telegraph"])]
    table = against(*["railroadCrossing"] * 2, cards=cards, limits=(-4, 3), trains=[train("10", seat=1, at=(-2, 0))])
    assert [move["at"] for move in table.legal("card.play")] == [[-3, 0], [2, -1]]
    table.play_card("railroadCrossing", seat=1, at=(2, -1))
    assert (table.card_at((2, -1), seat=1)["enhancements"], table.game.salvage) == (["railroadCrossing"], ())
    assert table.card_code("railroadCrossing", seat=1, at=(2, -1)) == "NO_PLACEMENT"


def test_a_railroad_crossing_hinders_no_arrival_or_departure():
    cards = [card("straight", (x, 0), enhancements=["railroadCrossing"]) for x in (-1, 1)]
    assert just_arrived(cards=cards).pass_stages().place("10") == {"mainline": 2, "left": 1}


def vandals(*row, jungle=True, **position):
    cards = [card("hoboJungle", (1, 1))] if jungle else []
    return against("vandalism", cards=cards, trains=[train("10", *row, "engine", seat=1, at=(1, 0))], **position)


def test_vandalism_swaps_the_westernmost_loaded_boxcar_for_an_empty():
    table = vandals("tank:loaded", "boxcar:loaded@1", LOAD).play_card("vandalism", seat=1, train="10")
    assert (table.row("10"), table.position["classification"]) == (["tank:loaded", BOX, LOAD, "engine"], {LOAD: 1})


def test_vandalism_needs_a_hobo_jungle_a_loaded_boxcar_and_an_empty():
    assert vandals(LOAD, jungle=False).card_code("vandalism", seat=1, train="10") == "NO_TARGET"
    assert vandals(BOX).card_code("vandalism", seat=1, train="10") == "NO_TARGET"
    assert vandals(LOAD).card_code("vandalism", seat=1, train="9") == "NO_TARGET"
    assert vandals(LOAD, classification={BOX: 10}).card_code("vandalism", seat=1, train="10") == "NOT_IN_YARD"


def test_a_hotbox_leaves_the_train_with_a_car_that_is_swapped_out():
    table = just_arrived("hotbox", "vandalism", row=[LOAD, "engine"], cards=[card("hoboJungle", (1, 1))])
    table.play_card("hotbox", seat=1, train="10", index=0).play_card("vandalism", seat=1, train="10")
    assert table.pass_stages().held("10") == []


@pytest.mark.parametrize("key", ["watertower", "hoboJungle"])
def test_a_secondary_straight_does_not_serve_a_card_that_wants_the_running_track(key):
    assert against(key, cards=spur()).card_code(key, seat=1, at=(2, -2)) == "NO_PLACEMENT"


@pytest.mark.parametrize("key", ["outlawed", "hotbox", "derail"])
def test_the_train_must_stand_in_the_district_named(key):
    table = board(2, phase="mainline", hand=[key], trains=[train("10", BOX, "engine", mainline=0)]).choose("draw")
    assert {table.card_code(key, seat=1, train=id, index=0) for id in ("10", "9")} == {"NO_TARGET"}


def test_a_hotbox_stays_when_another_car_is_swapped_out():
    table = just_arrived("hotbox", "vandalism", row=[BOX, LOAD, "engine"], cards=[card("hoboJungle", (1, 1))])
    table.play_card("hotbox", seat=1, train="10", index=0).play_card("vandalism", seat=1, train="10")
    assert table.pass_stages().held("10") == ["HOTBOX"]


def test_a_hotbox_ends_when_its_car_comes_off_the_east_end():
    table = just_arrived("hotbox", row=["engine", COACH]).play_card("hotbox", seat=1, train="10", index=1)
    assert table.pass_turn().choose("switch").drop("10", "east").pass_turn().held("10") == []


def test_a_derailed_train_cannot_be_switched_in_the_next_stage_but_can_in_the_one_after():
    table = against("derail", trains=[train("10", seat=1, at=(1, 0))]).play_card("derail", seat=1, train="10")
    assert table.pass_stages().pass_turn().choose("switch").move_code("10", (2, 0)) == "DERAILED"
    assert table.pass_stages().pass_turn().choose("switch").move_code("10", (2, 0)) is None
