import pytest

from tests.support.boards import board, card, district, office, train

BOX, COACH = "boxcar:empty", "coach:empty"


def stepped(*trains, players=1, **position):
    return board(players, phase="mainline", trains=trains, **position)


def grade(up, *modifiers):
    return {"card": "heavyGrade", "gradeUp": up, "modifiers": modifiers}


@pytest.mark.parametrize(
    ("terrain", "slow", "fast"),
    [
        *((key, 1, 1) for key in ("plains", "trestle", "doubleTrack", "uncontrolledSiding", "interchange")),
        ("curves", 2, 2),
        ("tunnel", 2, 2),
        ("hilly", 2, 1),
        (grade("east"), 3, 3),
        (grade("east", "helpers", "absSignals"), 2, 2),
        (grade("east", "brakeman", "airbrakes"), 3, 3),
        (grade("west", "helpers"), 3, 3),
        (grade("west", "brakeman"), 2, 2),
        (grade("west", "helpers", "brakeman", "airbrakes"), 1, 1),
    ],
)
def test_steps_to_cross(terrain, slow, fast):
    for id, steps in (("10", slow), ("4", fast)):
        table = stepped(train(id), mainline=[terrain, "plains"])
        for left in range(steps, 0, -1):
            assert table.place(id) == {"mainline": 0, "left": left}
            table.pass_stages()
        assert table.place(id) == {"seat": 0, "at": [0, 0]}


def test_a_train_of_either_direction_sends_a_newcomer_to_the_siding():
    radio = card("straight", (1, 0), enhancements=["telegraph"])
    for other in ("12", "11"):
        table = stepped(train(other, mainline=0), train("10"), mainline=["uncontrolledSiding", "plains"], cards=[radio])
        assert table.play("mainline.clearance", allow=True).place("10") == {"mainline": 0, "left": 2}


def test_trains_step_lowest_number_first_with_a_second_section_after_its_first_and_extras_last():
    trains = [train(id, at=(x, 0)) for id, x in (("X13", 1), ("10", 2), ("9b", 3), ("9", -1), ("2", -2))]
    assert [held["train"] for held in stepped(*trains, players=2).told("held")] == ["2", "9", "9b", "10", "X13"]


def test_at_the_end_of_a_run_everyone_earns_and_the_cars_go_to_the_yards():
    table = stepped(
        train("9", "engine", "tank:loaded@1", "caboose", mainline=0), players=2, settings={"trainPerTransit": 2}
    )
    assert (table.position["revenue"], table.position["trains"]) == ([2, 2], [])
    assert (table.position["classification"], table.game.yard["caboose"]) == ({"tank:loaded": 1}, 6)


def test_a_timetabled_train_never_goes_to_salvage():
    assert stepped(train("9", mainline=0)).game.salvage == ()


@pytest.mark.parametrize(
    ("row", "made_up"),
    [
        (["engine"], True),
        (["engine", BOX], True),
        (["engine", BOX, "caboose", "caboose"], True),
        (["caboose", BOX, "engine"], True),
        ([BOX, "engine", BOX], False),
        ([BOX, "caboose", "engine"], False),
        (["caboose", BOX, "caboose", "engine"], False),
        (["caboose", "engine", "caboose"], False),
    ],
)
def test_a_train_leaves_the_office_only_if_made_up(row, made_up):
    assert stepped(train("10", *row, at=(0, 0))).held("10") == ([] if made_up else ["NOT_MADE_UP"])


def test_a_train_elsewhere_in_a_district_stays():
    table = stepped(train("10", at=(3, 0)))
    assert (table.place("10"), table.held("10")) == ({"seat": 0, "at": [3, 0]}, ["OFF_THE_OFFICE"])


def test_a_car_or_train_ahead_holds_a_departure_and_one_behind_does_not():
    assert stepped(train("10", at=(0, 0)), train("9", at=(3, 0))).held("10") == ["TRACK_FOULED"]
    assert stepped(train("10", at=(0, 0)), cards=[card("straight", (2, 0), cars=[BOX])]).held("10") == ["TRACK_FOULED"]
    assert stepped(train("9", at=(0, 0)), cards=[card("straight", (2, 0), cars=[BOX])]).held("9") == []


def test_a_departure_couples_nothing_and_the_sides_hold_while_another_train_stays():
    coaches = [office(cars=[COACH, COACH], carsWest=1)]
    table = stepped(train("10", at=(0, 0)), cards=coaches)
    assert (table.row("10"), table.card_at((0, 0))) == (
        ["engine"],
        {"at": [0, 0], "card": "office", "cars": [COACH] * 2},
    )
    table = stepped(train("10", at=(0, 0)), train("9", BOX, "engine", BOX, at=(0, 0)), cards=coaches)
    assert table.card_at((0, 0))["carsWest"] == 1


@pytest.mark.parametrize("id", ["1", "2", "3", "4", "5", "6", "X14", "X19"])
def test_an_expedited_train_off_the_office_costs_the_districts_player_every_time(id):
    table = stepped(train(id, seat=1, at=(1, 0)), players=2, seating=[1, 0])
    assert table.position["revenue"] == [-1, 0]
    assert table.pass_stages().position["revenue"] == [-2, 0]


@pytest.mark.parametrize("entry", [train("4", at=(0, 0)), train("4", seat=0, waiting=True), train("10", at=(1, 0))])
def test_no_fault_on_the_office_at_the_limits_or_for_an_ordinary_train(entry):
    assert stepped(entry).position["revenue"] == [0]


def test_the_campaign_train_speaks_at_its_first_office_and_is_expedited_from_the_next():
    table = stepped(train("X17", mainline=0), players=2)
    table.choose("switch").move("X17", (1, 0)).pass_stages()
    table.choose("switch").move("X17", (0, 0)).pass_stages()
    assert (table.held("X17"), table.position["revenue"]) == (["OFF_THE_OFFICE", "SPEECHES"], [0, 0])
    assert table.pass_stages(2).place("X17") == {"seat": 1, "at": [0, 0]}
    table.choose("switch").move("X17", (1, 0)).pass_stages()
    assert table.position["revenue"] == [0, -1]
    table.pass_turn().choose("switch").move("X17", (0, 0)).pass_stages()
    assert table.place("X17") == {"mainline": 2, "left": 1}


def test_the_campaign_train_that_starts_at_an_office_sits_out_and_then_speaks():
    table = board(hand=["extra17"]).choose("draw").play_card("extra17").pass_turn()
    table.play("newTrain.startExtra", direction="east", seat=0).play("newTrain.placeCar", car=COACH).pass_stages(2)
    assert (table.held("X17"), table.place("X17")) == (["STARTING", "SPEECHES"], {"mainline": 1, "left": 1})


def test_a_campaign_train_found_in_a_district_has_spoken_and_is_not_yet_expedited():
    assert stepped(train("X17", at=(0, 0))).held("X17") == []
    assert stepped(train("X17", at=(1, 0))).position["revenue"] == [0]


def test_the_yard_office_is_not_an_office_that_the_campaign_train_reaches():
    cards = [card("turnoutRight", (-2, 0), "sw"), card("curveRight", (-2, -1), "ne")]
    cards.append(card("straight", (-1, -1), enhancements=["yardOffice"]))
    table = stepped(train("X17", mainline=0), districts=[district(*cards)]).play("mainline.yardOffice", allow=True)
    table.choose("switch").move("X17", (-2, -1), (-2, 0), (-3, 0)).move("X17", (-2, 0), (-1, 0), (0, 0))
    assert table.pass_stages().held("X17") == []


def test_an_ordinary_train_is_not_expedited_at_its_second_office():
    table = stepped(train("10", mainline=0), players=2).pass_stages(2)
    assert table.choose("switch").move("10", (1, 0)).pass_stages().position["revenue"] == [0, 0]
