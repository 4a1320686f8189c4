from tests.support.boards import board, train

BOX = "boxcar:empty"


def on_card(terrain, *trains, **position):
    return board(2, **{"phase": "mainline"} | position, mainline=[terrain, "plains", "plains"], trains=trains)


def test_a_follower_with_the_lower_number_hits_a_train_that_would_have_left():
    table = on_card("plains", train("X21", "caboose", BOX, "engine", mainline=0), train("10"), superintendent=1)
    table.play("mainline.clearance", allow=True)
    assert (table.position["trains"], table.position["revenue"]) == ([], [0, -5])
    assert (table.position["collisions"], table.position["classification"]) == ({"today": 1, "total": 1}, {BOX: 1})
    assert (table.game.yard["caboose"], table.game.salvage) == (6, ("extra21",))


def test_a_follower_with_the_higher_number_finds_the_region_empty():
    assert on_card("curves", train("8", mainline=0, left=1), train("10", mainline=0, left=2)).game.collisions_total == 0


def test_moving_on_within_a_card_hits_the_train_that_entered_it_first():
    trains = [train("X21", mainline=0, left=1), train("12", mainline=0, left=1), train("10", mainline=0, left=2)]
    assert list(on_card("curves", *trains).game.trains) == ["12"]


def test_only_the_region_entered_is_checked_so_a_fast_train_may_start_ahead():
    table = on_card("hilly", train("10", mainline=0, left=2), train("2"))
    assert table.game.asking == "clearance"
    # Train 2 passes in safety, and Train 10 then moves on into it.
    assert table.play("mainline.clearance", allow=True).told("rearEnded")[0]["train"] == "10"


def test_opposing_trains_and_trains_on_double_track_never_collide():
    assert on_card("curves", train("8", mainline=0, left=2), train("9", mainline=0, left=1)).game.collisions_total == 0
    assert on_card("doubleTrack", train("10", mainline=0), train("8")).place("8") == {"mainline": 0, "left": 1}


def test_abs_signals_or_red_flags_hold_the_follower_instead():
    trains = [train("10", mainline=0, left=1), train("8", mainline=0, left=2)]
    table = on_card({"card": "curves", "modifiers": ["absSignals"]}, *trains)
    assert (table.held("8"), table.place("8")) == (["ABS_SIGNALS"], {"mainline": 0, "left": 2})
    table = on_card("curves", *trains, phase="localOps", hand=["redFlags"]).play("maneuver.redFlags", train="10")
    assert table.pass_stages().held("8") == ["RED_FLAGS"]


def test_red_flags_on_the_follower_protect_nothing_ahead():
    trains = [train("10", mainline=0, left=1), train("8", mainline=0, left=2)]
    table = on_card("curves", *trains, phase="localOps", hand=["redFlags"]).play("maneuver.redFlags", train="8")
    assert table.pass_stages().position["trains"] == []


def test_a_timetabled_train_runs_again_when_it_next_falls_due():
    trains = [train("10", mainline=0, left=1), train("8", mainline=0, left=2)]
    table = on_card("curves", *trains, timetable={"2": "8"}).pass_stages()
    assert (table.game.asking, list(table.game.trains)) == ("cars", ["8"])
