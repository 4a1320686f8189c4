import pytest

from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.rules.make_up import why_not_made_up
from tests.support.boards import board, code_of, district, office, train

BOX, TANK, COACH = "boxcar:empty", "tank:loaded", "coach:loaded"
NO_COACHES = {"coach:loaded": 8, "coach:empty": 8}


def due(id, players=1, **position):
    return board(players, phase="newTrain", timetable={"1": id}, **position)


def extra(number, players=1, **position):
    key = f"extra{number}"
    return board(players, hand=[key], **position).choose("draw").play_card(key).pass_stages()


def place(table, *cars):
    for car in cars:
        table.play("newTrain.placeCar", car=car)
    return table


def offered(table):
    return {move["car"] for move in table.legal("newTrain.placeCar")}


def parked(*ids):
    return [train(id, at=(x, 0)) for id, x in zip(ids, (1, 2, 3, -1), strict=False)]


@pytest.mark.parametrize(
    ("id", "row"), [("10", ["caboose", BOX, BOX, TANK, "engine"]), ("9", ["engine", TANK, BOX, BOX, "caboose"])]
)
def test_cars_go_each_behind_the_last_and_the_caboose_adds_itself(id, row):
    table = due(id)
    assert (table.row(id), table.place(id)) == (["engine"], {})
    assert place(table, TANK, BOX, BOX).row(id) == row
    assert table.place(id) == {"mainline": int(id) % 2, "left": 1}
    assert (table.game.yard[BOX], table.game.yard["caboose"]) == (8, 5)


def test_players_place_one_car_each_from_the_superintendent_leftward_round_after_round():
    table, actors = due("10", 2, seating=[1, 0], superintendent=1), []
    for _ in range(3):
        actors.append(table.game.actor)
        place(table, BOX)
    assert actors == [1, 0, 1]


def test_any_car_that_the_consist_still_lacks_will_do_and_nobody_may_pass():
    table = due("8", classification={BOX: 10})
    assert len(offered(table)) == 9
    assert table.code("newTrain.placeCar", car=BOX) == "NOT_IN_YARD"
    assert {table.code("newTrain.placeCar", car=car) for car in ("caboose", "engine", "tank:loaded@0")} == {"WRONG_CAR"}
    place(table, TANK)
    assert table.legal() == [{"type": "newTrain.placeCar", "car": car} for car in (COACH, "coach:empty")]
    assert table.code("newTrain.placeCar", car=TANK) == "WRONG_CAR"


def test_some_extras_take_only_certain_cars():
    assert offered(extra(14).play("newTrain.startExtra", direction="east")) == {"reefer:loaded"}
    empties = offered(extra(13).play("newTrain.startExtra", direction="east"))
    assert empties == {BOX, "hopper:empty", "reefer:empty", "tank:empty"}


def test_a_train_runs_with_whatever_it_got_even_the_engine_alone():
    assert place(due("8", classification=NO_COACHES), BOX).row("8") == [BOX, "engine"]
    table = due("6", classification=NO_COACHES)
    assert (table.row("6"), table.position["stage"]) == (["engine"], 2)


def test_with_no_caboose_in_the_yard_a_train_goes_without():
    holders = [train(id, "engine", *["caboose"] * 3, at=(x, 0)) for id, x in (("9", 1), ("7", 2))]
    assert place(due("12", trains=holders), BOX, BOX).row("12") == [BOX, BOX, "engine"]


def test_due_trains_are_made_up_lowest_number_first():
    table = board(hand=["extra21", "extra15"], timetable={"1": "12"}).choose("draw")
    place(table.play_card("extra21").play_card("extra15").pass_turn(), BOX, BOX)
    assert list(table.play("newTrain.startExtra", direction="west").game.trains) == ["12", "X15"]


@pytest.mark.parametrize("running", ["10", "10b"])
def test_a_train_stays_due_while_either_section_of_its_last_run_is_out(running):
    table = due("10", trains=[train(running, mainline=1)])
    assert (table.position["stage"], table.position["trains"]) == (2, [])
    assert table.pass_turn().game.asking == "cars"


def test_a_train_stays_due_once_at_most():
    table = due("6", classification=NO_COACHES, trains=parked("6")).pass_stages(12)
    assert code_of(why_not_made_up(table.game, EDITION_1.trains["train6"])) == "STILL_RUNNING"
    table.choose("switch").move("6", (0, 0)).pass_stages(10)
    assert len(table.told("madeUp")) == 1


def test_there_are_three_more_crew_trays_than_players():
    assert due("10", 2, trains=parked("1", "2", "3", "4")).game.asking == "cars"
    table = due("10", trains=parked("7", "8", "9", "11"))
    assert (table.place("10"), code_of(why_not_made_up(table.game, EDITION_1.trains["train10"]))) == (
        None,
        "NO_FREE_TRAY",
    )


def test_a_due_train_that_cannot_be_made_up_is_skipped_for_the_next():
    assert extra(15, timetable={"1": "10"}, trains=parked("10")).game.asking == "extraStart"


def test_a_second_section_is_made_up_next_to_the_same_card_and_steps_right_after():
    table = due("12", 2, mainline=["curves"] * 3).play("newTrain.secondSection")
    assert (table.game.actor, list(table.game.trains)) == (0, ["12"])
    assert table.code("newTrain.secondSection") == "WRONG_PHASE"
    place(table, BOX, BOX)
    assert (table.game.actor, table.row("12b"), table.code("newTrain.secondSection")) == (0, ["engine"], "WRONG_PHASE")
    place(table, TANK, TANK)
    assert (table.place("12"), table.place("12b"), table.game.asking) == ({"mainline": 0, "left": 2}, {}, "clearance")
    assert table.row("12b") == ["caboose", TANK, TANK, "engine"]


def test_when_a_second_section_cannot_be_ordered():
    assert place(due("10"), BOX).code("newTrain.secondSection") == "WRONG_PHASE"
    assert extra(15).play("newTrain.startExtra", direction="east").code("newTrain.secondSection") == "WRONG_PHASE"
    assert due("10", trains=parked("7", "8", "9")).code("newTrain.secondSection") == "NO_FREE_TRAY"


def starts(table):
    return {(move.get("seat"), move.get("mainline")) for move in table.legal() if move["direction"] == "west"}


@pytest.mark.parametrize(("setting", "seats"), [("divisionPointsOnly", []), ("ownOffice", [0]), ("anyOffice", [0, 1])])
def test_where_an_extra_may_start(setting, seats):
    table = extra(
        15,
        3,
        settings={"extraStart": setting},
        mainline=["plains", "plains", "interchange", "plains"],
        districts=[district(), district(), district(office="whistlePost")],
    )
    assert (table.position["trains"], len(table.legal())) == ([], 2 * len(starts(table)))
    assert starts(table) == {(None, None), (None, 2), *((seat, None) for seat in seats)}
    for where in ({"seat": 2}, {"seat": 3}, {"mainline": 0}, {"mainline": 4}):
        assert table.code("newTrain.startExtra", direction="east", **where) == "CANNOT_START_HERE"
    assert table.code("newTrain.placeCar", car=BOX) == "WRONG_PHASE"


def test_an_extra_takes_its_own_offices_last_track_but_not_anothers():
    table = extra(15, 2, trains=[train("9", at=(0, 0)), train("10", seat=1, at=(0, 0))])
    assert table.code("newTrain.startExtra", direction="east", seat=0) is None
    assert table.code("newTrain.startExtra", direction="east", seat=1) == "CANNOT_START_HERE"
    full = extra(15, trains=[train("9", at=(0, 0)), train("10", at=(0, 0))])
    assert full.code("newTrain.startExtra", direction="east", seat=0) == "CANNOT_START_HERE"


def test_an_extras_player_places_all_its_cars_and_it_sits_out_a_step_at_an_office():
    table = board(2, hand=["extra15"], superintendent=1).pass_turn().choose("draw").play_card("extra15").pass_turn()
    table.play("newTrain.startExtra", direction="west", seat=1)
    assert (table.game.actor, place(table, BOX).game.actor) == (0, 0)
    assert (place(table, TANK).row("X15"), table.held("X15")) == (["engine", BOX, TANK, "caboose"], ["STARTING"])
    assert table.pass_stages().place("X15") == {"mainline": 1, "left": 1}


@pytest.mark.parametrize(("direction", "cars_west"), [("east", 1), ("west", None)])
def test_coaches_at_the_office_lie_behind_an_extra_that_starts_there(direction, cars_west):
    table = extra(15, cards=[office(cars=[COACH])]).play("newTrain.startExtra", direction=direction, seat=0)
    assert table.card_at((0, 0)).get("carsWest") == cars_west


def test_an_extra_waits_in_the_interchanges_yard_and_starts_in_its_first_region():
    table = extra(15, mainline=["plains", "interchange"]).play("newTrain.startExtra", direction="west", mainline=1)
    assert table.place("X15") == {"mainline": 1, "waiting": True}
    assert place(table, BOX, BOX).place("X15") == {"mainline": 1, "left": 2}


def test_a_due_extra_stays_with_its_player_whose_own_office_is_where_they_now_sit():
    trains = [*parked("7", "8", "9", "11"), train("10", mainline=2)]
    table = extra(15, 2, stage=12, trains=trains, settings={"employeeRotation": True, "extraStart": "ownOffice"})
    table.pass_stages()
    assert (table.game.actor, starts(table)) == (0, {(None, None), (1, None)})
