from tests.support.boards import board, office, train
from tests.support.invariants import EVERY_CAR

BOX = "boxcar:empty"


def all_used(**left):
    """Everything is in Classification but the cabooses, and so many of each car named, such as coach_loaded=1."""
    return {car: count - left.get(car.replace(":", "_"), 0) for car, count in EVERY_CAR.items() if car != "caboose"}


def test_nothing_returns_while_one_car_is_left():
    table = board(classification=all_used(coach_loaded=1, tank_empty=1)).choose("freightAgent")
    assert table.play("freightAgent.stock", at=(0, 0), car="coach").position["classification"]


def test_everything_returns_when_only_cabooses_are_left():
    table = board(classification=all_used(coach_loaded=1)).choose("freightAgent")
    assert table.play("freightAgent.stock", at=(0, 0), car="coach").position["classification"] == {}
    assert table.game.yard == dict(EVERY_CAR) | {"coach:loaded": 7}


def test_a_make_up_goes_on_with_the_returned_cars():
    table = board(phase="newTrain", timetable={"1": "10"}, classification=all_used(boxcar_empty=1))
    assert table.play("newTrain.placeCar", car=BOX).code("newTrain.placeCar", car="tank:loaded") is None


def test_loading_a_position_makes_no_check_but_any_move_does():
    table = board(classification=all_used())
    assert table.position["classification"]
    assert table.choose("draw").position["classification"] == {}


def test_a_trains_step_makes_the_check():
    assert board(phase="mainline", classification=all_used()).position["classification"]
    assert board(phase="mainline", classification=all_used(), trains=[train("10")]).position["classification"] == {}


def test_the_daily_return_comes_at_the_end_of_every_day_but_the_last():
    def after(**position):
        settings = {"days": 2, "yardReturn": position.pop("setting", "daily")}
        return board(phase="cargo", classification={BOX: 2}, settings=settings, **position).position["classification"]

    assert after(stage=12) == {}
    assert after(stage=11) == after(stage=12, day=2) == after(stage=12, setting="whenBare") == {BOX: 2}


def test_a_shortage_says_how_many_are_in_classification_and_when_they_return():
    table = board(
        classification={"coach:loaded": 7}, cards=[office(red=["coach:loaded"])], settings={"yardReturn": "daily"}
    ).choose("freightAgent")
    sentence = table.refusal("freightAgent.stock", at=(0, 0), car="coach").sentence
    assert "7" in sentence
    assert "end of the Day" in sentence
