import pytest

from tests.support.boards import board, card, code_of, district, train

STUCK = ["boxcar:empty", "engine", "boxcar:empty"]
SIGNALS = {"card": "curves", "modifiers": ["absSignals"]}
DEVICES = ["telegraph", "telephone", "radio"]


def division(*trains, first="whistlePost", mainline=("curves",) * 3, cards=(), **position):
    """Two districts, the second a Depot. Train 2, if it is here, steps before any other."""
    districts = [district(*cards, office=first), district()]
    return board(2, **{"phase": "mainline"} | position, mainline=mainline, districts=districts, trains=trains)


def outcome(table, id="2"):
    return (
        "asked" if table.game.asking == "clearance" and table.game.steps[0] == id else (table.held(id) or ["goes"])[0]
    )


def devices(count, x=1):
    return card("straight", (x, 0), enhancements=DEVICES[:count])


@pytest.mark.parametrize(
    "place", [{"mainline": 0}, {"mainline": 1}, {"seat": 0, "at": (0, 0)}, {"seat": 0, "waiting": True}]
)
def test_trains_ahead_count_through_a_whistle_post(place):
    assert outcome(division(train("2"), train("9", **place))) == "OPPOSING_TRAIN"
    assert outcome(division(train("2"), train("10", **place))) == "asked"


@pytest.mark.parametrize(
    "place", [{}, {"seat": 0, "at": (1, 0)}, {"seat": 1, "at": (0, 0)}, {"seat": 1, "waiting": True}, {"mainline": 2}]
)
def test_trains_off_the_office_or_at_and_past_the_end_of_the_subdivision_do_not(place):
    assert outcome(division(train("2"), train("9", **place))) == "goes"


def test_a_control_point_ends_the_subdivision():
    assert outcome(division(train("2"), train("9", mainline=1), first="depot")) == "goes"


def test_a_westbound_train_looks_west():
    assert outcome(division(train("1", seat=1, at=(0, 0)), train("10", mainline=0)), "1") == "OPPOSING_TRAIN"
    assert outcome(division(train("1", seat=1, at=(0, 0)), train("10", mainline=2)), "1") == "goes"


def test_the_district_being_left_and_what_is_behind_are_ignored():
    table = division(train("2", at=(0, 0)), train("9", seat=0, waiting=True), train("11", mainline=0))
    assert outcome(table) == "goes"


def test_a_train_in_an_interchanges_yard_is_on_no_card_but_needs_clearance_itself():
    table = division(train("2"), train("X21", direction="west", mainline=0, waiting=True), mainline=["interchange"] * 3)
    assert (outcome(table), outcome(table, "X21")) == ("goes", "OPPOSING_TRAIN")


@pytest.mark.parametrize(
    ("first", "there", "expected"),
    [
        ("depot", ["9"], "goes"),
        ("depot", ["10"], "goes"),
        ("depot", ["10", "12"], "DOUBLE_TRACK_FULL"),
        ("whistlePost", ["9"], "goes"),
        ("whistlePost", ["10"], "asked"),
    ],
)
def test_entering_double_track(first, there, expected):
    trains = [train(id, mainline=0) for id in there]
    assert outcome(division(train("2"), *trains, first=first, mainline=["doubleTrack"] * 3)) == expected


def test_a_train_on_a_later_double_track_counts():
    assert outcome(division(train("2"), train("9", mainline=1), mainline=["doubleTrack"] * 3)) == "OPPOSING_TRAIN"


def test_abs_signals_hold_a_follower_without_asking_anyone():
    assert (
        outcome(division(train("2"), train("10", mainline=1), mainline=["curves", SIGNALS, "curves"])) == "ABS_SIGNALS"
    )
    assert outcome(division(train("2"), train("10", mainline=1), mainline=[SIGNALS, "curves", "curves"])) == "asked"


def test_red_flags_hold_a_follower_until_the_train_leaves_its_card():
    table = division(train("2"), train("10", mainline=0, left=2), phase="localOps", hand=["redFlags"])
    table.play("maneuver.redFlags", train="10").pass_stages(3)
    assert (table.held("2"), table.game.asking) == (["RED_FLAGS"] * 2, "clearance")


def test_an_opposing_train_holds_it_before_anyone_is_asked():
    assert outcome(division(train("2"), train("10", mainline=0), train("9", mainline=1))) == "OPPOSING_TRAIN"


def test_the_superintendent_rules_and_a_denied_train_is_held_for_this_stage():
    table = division(train("2"), train("10", *STUCK, at=(0, 0)), superintendent=1)
    assert (table.game.actor, table.position["phase"], table.place("2")) == (1, "mainline", {})
    assert table.legal() == [{"type": "mainline.clearance", "allow": allow} for allow in (True, False)]
    assert table.code("mainline.yardOffice", allow=True) == "WRONG_PHASE"
    assert table.play("mainline.clearance", allow=False).place("2") == {}
    assert code_of(table.told("denied")[0]["why"]) == "DENIED"
    assert table.pass_stages().play("mainline.clearance", allow=True).place("2") == {"mainline": 0, "left": 2}


@pytest.mark.parametrize(
    ("count", "id", "opposing", "expected"),
    [
        (1, "10", "7", "asked"),
        (1, "10b", "7b", "asked"),
        (1, "X13", "9", "OPPOSING_TRAIN"),
        (2, "X16", "9", "asked"),
        (2, "X15", "7", "OPPOSING_TRAIN"),
        (3, "X20", "9", "asked"),
        (3, "X21", "9", "OPPOSING_TRAIN"),
    ],
)
def test_dispatching_needs_a_number_below_the_opposing_number_plus_the_device(count, id, opposing, expected):
    assert outcome(division(train(id), train(opposing, mainline=1), cards=[devices(count)]), id) == expected


def test_dispatching_must_beat_every_opposing_train():
    table = division(train("8"), train("9", mainline=0), train("3", mainline=1), cards=[devices(1)])
    assert outcome(table, "8") == "OPPOSING_TRAIN"


def test_only_the_superintendents_district_dispatches():
    table = division(train("2"), train("9", mainline=1), cards=[devices(3)], superintendent=1)
    assert outcome(table) == "OPPOSING_TRAIN"


def test_a_protected_opposing_train_cannot_be_dispatched_against():
    table = division(train("2"), train("9", mainline=0), cards=[devices(1)], mainline=[SIGNALS] * 3)
    assert outcome(table) == "ABS_SIGNALS"


def test_one_ruling_answers_for_opposing_and_following_trains_and_opposing_trains_pass():
    table = division(train("2"), train("9", mainline=0, left=2), train("10", mainline=1), cards=[devices(1)])
    table.play("mainline.clearance", allow=True)
    assert (table.place("2"), table.position["stage"], table.game.collisions_total) == (
        {"mainline": 0, "left": 2},
        2,
        0,
    )


def dispatched(table, *rulings):
    for allow in rulings:
        table.play("mainline.clearance", allow=allow)
    return [details["card"] for details in table.told("dispatched")]


def queue(*cards, **position):
    """Three eastbound trains that each need a device, and that enter Hilly without meeting."""
    opposing = train("9", *STUCK, at=(0, 0))
    return division(*map(train, ("2", "8", "10")), opposing, cards=cards, mainline=["hilly"] * 3, **position)


def test_allowing_spends_the_highest_unused_device_and_denying_spends_none():
    assert dispatched(queue(devices(3)), True, True) == ["radio", "telephone"]
    assert dispatched(queue(devices(1)), False, True) == ["telegraph"]


def test_each_copy_works_once_a_day():
    table = queue(devices(1), devices(1, x=2))
    assert (dispatched(table, True, True), table.held("10")) == (["telegraph"] * 2, ["OPPOSING_TRAIN"])
    assert table.game.districts[0].devices_used
    table = queue(devices(1), stage=12)
    assert (dispatched(table, True), table.game.districts[0].devices_used) == (["telegraph"], ())


def test_signals_on_a_far_card_do_not_protect_a_train_at_a_whistle_post():
    assert outcome(division(train("2"), train("10", at=(0, 0)), mainline=["curves", "curves", SIGNALS])) == "asked"


def test_no_other_enhancement_dispatches():
    cards = [card("straight", (1, 0), enhancements=["interlocking"])]
    assert outcome(division(train("2"), train("9", mainline=1), cards=cards)) == "OPPOSING_TRAIN"
