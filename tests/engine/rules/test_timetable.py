from tests.engine.dice import roll
from tests.support.boards import board, train

ROLLED = roll("test", "timetable", 9) % 12 + 1


def playing(key, **position):
    return board(hand=[key], **position).choose("draw").play_card(key)


def test_a_timetabled_train_rolls_for_its_stage_and_its_card_stays_there():
    table = playing("train9")
    assert (table.position["timetable"], table.game.salvage) == ({str(ROLLED): "9"}, ())


def test_a_taken_stage_gives_way_to_the_next_free_one_wrapping():
    others = iter(["1", "2", "3", "4", "5", "6", "7", "8", "10", "11", "12"])
    free = (ROLLED - 2) % 12 + 1
    taken = {str(stage): next(others) for stage in range(1, 13) if stage != free}
    assert playing("train9", timetable=taken).position["timetable"][str(free)] == "9"


def test_a_train_falls_due_today_if_its_new_train_phase_is_still_to_come():
    assert playing("train9", stage=ROLLED).pass_turn().position["phase"] == "newTrain"


def test_a_train_whose_stage_has_gone_falls_due_tomorrow():
    table = board(timetable={"1": "9"}, phase="mainline").pass_stages(24)
    assert (table.position["day"], table.position["stage"], table.position["phase"]) == (2, 1, "newTrain")


def test_an_extra_is_due_at_once_runs_once_and_then_goes_to_salvage():
    table = playing("extra16").pass_turn()
    assert (table.game.asking, table.game.salvage) == ("extraStart", ())
    table.play("newTrain.startExtra", direction="east").pass_stages(24)
    assert (len(table.told("runEnded")), table.game.salvage, table.position["trains"]) == (1, ("extra16",), [])


def test_a_train_already_timetabled_or_due_goes_to_salvage_with_no_effect():
    table = playing("train9", timetable={"5": "9"})
    assert (table.position["timetable"], table.game.salvage) == ({"5": "9"}, ("train9",))
    table = board(hand=["extra16"] * 2).choose("draw").play_card("extra16").play_card("extra16")
    assert table.game.salvage == ("extra16",)


def test_an_extra_played_while_its_twin_is_running_waits_for_it():
    table = playing("extra16", trains=[train("X16", mainline=1)]).pass_stages()
    assert (table.position["stage"], table.position["trains"]) == (2, [])
    assert table.pass_turn().game.asking == "extraStart"
