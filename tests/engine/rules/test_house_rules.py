"""Way Freight's house rules, each by itself."""

import pytest

from stationmaster.engine import labels
from stationmaster.engine.explain import attempts, cards
from stationmaster.engine.moves import Move
from stationmaster.engine.train import Hotbox
from stationmaster.engine.view import seat_view
from tests.support.boards import board, card, district, office, spur, train

INTO_SPUR = [(1, 0), (1, -1), (2, -1)]
WEST_SPUR = [card("turnoutLeft", (-1, 0), "se"), card("curveLeft", (-1, -1), "nw")]


def switching(*row, on=True, cars=(), **more):
    trains = [train("11", *row, at=(0, 0))]
    return board(cards=spur(cars=cars), trains=trains, settings={"cabooseStaysOn": on}, **more).choose("switch")


@pytest.mark.parametrize(("on", "left"), [(True, "hopper:empty"), (False, "caboose")])
def test_cars_are_set_out_from_inside_the_caboose(on, left):
    table = switching("engine", "tank:empty", "hopper:empty", "caboose", on=on).move("11", *INTO_SPUR)
    assert table.game.trains["11"].parting("east", 1) == (2 if on else 3)
    assert table.drop("11", "east").cars((2, -1)) == [left]


def test_cars_are_coupled_inside_the_caboose_and_a_hotbox_follows_it():
    table = switching("engine", "tank:empty", "caboose", cars=["boxcar:loaded", "reefer:empty"])
    table.game.trains["11"].hotbox = Hotbox(2, 3)
    table.move("11", *INTO_SPUR)
    assert table.row("11") == ["engine", "tank:empty", "boxcar:loaded", "reefer:empty", "caboose"]
    assert table.game.trains["11"].hotbox.place == 4
    assert table.drop("11", "east", 3).game.trains["11"].hotbox.place == 1


def test_the_caboose_itself_never_comes_off():
    table = switching("engine", "caboose").move("11", *INTO_SPUR)
    assert (table.legal("switch.dropCars"), table.drop_code("11", "east")) == ([], "NOTHING_TO_DROP")
    why = attempts.why_no_set_out(seat_view(table.game, 0), "11")
    assert why.sentence == "Train 11 keeps its caboose, and has 0 cars between that and its engine."


def test_an_eastbound_train_keeps_its_caboose_at_the_west_end():
    trains = [train("12", "caboose", "tank:empty", "hopper:empty", "engine", at=(-1, -1))]
    table = board(cards=WEST_SPUR, trains=trains, settings={"cabooseStaysOn": True}).choose("switch")
    assert table.game.trains["12"].parting("west", 1) == 2
    assert table.drop("12", "west").row("12") == ["caboose", "hopper:empty", "engine"]


@pytest.mark.parametrize("on", [True, False])
def test_the_agent_goes_on_to_every_box(on):
    cards = [office(red=["coach:loaded"]), *spur("freightHouse", red=["boxcar:loaded"])]
    cards.append(card("forklifts", (3, -1), host=(2, -1)))
    table = board(cards=cards, settings={"agentRounds": on}).choose("freightAgent")
    assert labels.label(table.game, Move("freightAgent.clear")) == "Clear the red box" + ", and make the rounds" * on
    table.play("freightAgent.clear", at=(0, 0))
    house = table.card_at((2, -1))
    assert (house.get("green", []), "red" in house) == (["boxcar:loaded"] * 2 * on, not on)
    assert [line for line in table.history() if "went on" in line] == [
        "Ada's Freight Agent went on to clear a loaded boxcar.",
        "Ada's Freight Agent went on to stock a loaded coach, a loaded boxcar and a loaded boxcar.",
    ] * on


def test_the_rounds_stock_only_what_the_yard_has():
    table = board(cards=spur("refinery"), classification={"tank:loaded": 6}, settings={"agentRounds": True})
    table.choose("freightAgent").play("freightAgent.stock", at=(0, 0), car="coach")
    assert "green" not in table.card_at((2, -1))


@pytest.mark.parametrize("rate", [0, 2])
def test_a_haul_pays_once_for_freight_loaded_in_the_district_that_it_leaves(rate):
    row = ["coach:loaded@0", "tank:loaded@0", "hopper:loaded@1", "boxcar:loaded", "engine"]
    settings = {"freightPerHaul": rate, "passengerPerCoach": 0}
    table = board(2, trains=[train("8", *row, at=(0, 0))], phase="mainline", settings=settings)
    assert table.game.revenue == [rate, 0]
    assert ("Train 8 hauled a loaded tank car away, and Ada earned 2 Revenue." in table.history()) == bool(rate)
    assert table.pass_stages(4).game.revenue == [rate, rate]


def test_a_train_that_is_held_has_hauled_nothing():
    trains = [train("8", "tank:loaded@0", "engine", at=(0, 0)), train("9", mainline=1, left=2)]
    table = board(trains=trains, mainline=["plains", "tunnel"], phase="mainline", settings={"freightPerHaul": 2})
    assert table.game.revenue == [0]


def following(terrain, fine):
    trains = [train("8", mainline=1), train("10", at=(0, 0))]
    if terrain == "plains":
        trains = [train("12", mainline=1), train("10", at=(0, 0))]
    return board(trains=trains, mainline=["plains", terrain], phase="mainline", settings={"denialFine": fine})


@pytest.mark.parametrize(("terrain", "fine", "lost"), [("tunnel", 3, 3), ("tunnel", 0, 0), ("plains", 3, 0)])
def test_denying_is_fined_unless_the_train_would_collide_at_once(terrain, fine, lost):
    table = following(terrain, fine)
    assert labels.label(table.game, Move("mainline.clearance")) == ("Deny it (costs 3)" if lost else "Deny it")
    assert table.play("mainline.clearance", allow=False).game.revenue == [-lost]
    assert ("Ada lost 3 Revenue for the delay." in table.history()) == bool(lost)


def test_allowing_is_free():
    assert following("tunnel", 3).play("mainline.clearance", allow=True).game.revenue == [0]


def made_up(number, **more):
    cards = [*spur("refinery"), *WEST_SPUR, card("packingSheds", (-2, -1))]
    return board(cards=cards, timetable={"1": number}, phase="newTrain", settings={"waybills": True}, **more)


def test_a_train_makes_itself_up_for_the_industries_that_it_can_back_into():
    assert made_up("11").row("11") == ["engine", "tank:empty", "tank:empty", "caboose"]
    assert made_up("12").row("12") == ["caboose", "reefer:empty", "reefer:empty", "engine"]
    assert [car.partition(":")[0] for car in made_up("7").row("7")] == ["engine", "coach", "tank"]


def test_it_leaves_a_place_free():
    table = made_up("9")
    assert table.row("9") == ["engine", "tank:empty", "tank:empty", "caboose"]
    assert cards.consist_in(table.game.trains["9"].card, table.game.settings) == "2 freight cars and a caboose"


def test_waybills_take_used_cars_first():
    table = made_up("11", classification={"tank:empty": 1})
    assert (table.game.classification["tank:empty"], table.game.yard["tank:empty"]) == (0, 4)


def test_the_lots_differ_by_seed():
    def row(seed):
        more = {"timetable": {"1": "11"}, "phase": "newTrain", "settings": {"waybills": True}}
        return tuple(board(seed=seed, cards=spur("freightHouse"), **more).row("11"))

    assert len({row(str(seed)) for seed in range(20)}) == 4


def test_an_extra_is_still_made_up_by_its_player():
    table = board(hand=["extra15"], settings={"waybills": True}).choose("draw").play_card("extra15").play("draw.end")
    assert table.play("newTrain.startExtra", direction="east").game.asking == "cars"


def test_between_offices_a_train_keeps_only_the_freight_that_the_next_district_can_use():
    districts = [district(), district(*WEST_SPUR, card("grocersWarehouse", (-2, -1)))]
    trains = [train("12", "caboose", "tank:loaded@0", "reefer:loaded@0", "engine", at=(0, 0))]
    table = board(2, districts=districts, trains=trains, phase="mainline", settings={"waybills": True})
    caboose, new, *rest = table.row("12")
    assert (caboose, rest) == ("caboose", ["reefer:loaded@0", "engine"])
    assert new in ("boxcar:loaded", "reefer:loaded")
    assert table.game.yard["tank:loaded"] == 6
    assert any(line.startswith("Train 12 changed cars on its way to Bo's district.") for line in table.history())
