import pytest

from tests.support.boards import board, card, office, spur

AT = (2, -1)


def agent(cards, **position):
    return board(cards=cards, **position).choose("freightAgent")


@pytest.mark.parametrize(
    ("industry", "ships"),
    [
        ("freightHouse", "boxcar"),
        ("mineTipple", "hopper"),
        ("refinery", "tank"),
        ("packingSheds", "reefer"),
        ("powerPlant", None),
        ("grocersWarehouse", None),
    ],
)
def test_a_facility_is_stocked_only_with_what_it_ships(industry, ships):
    table = agent(spur(industry))
    for kind in ("coach", "boxcar", "hopper", "reefer", "tank", "caboose"):
        assert table.code("freightAgent.stock", at=AT, car=kind) == (None if kind == ships else "WRONG_CAR")


def test_stocking_takes_a_loaded_car_from_the_division_yard():
    table = agent([]).play("freightAgent.stock", at=(0, 0), car="coach")
    assert (table.card_at((0, 0))["green"], table.game.yard["coach:loaded"]) == (["coach:loaded"], 7)


def test_what_stops_stocking():
    table = agent([office(green=["coach:loaded"]), *spur("refinery")], classification={"tank:loaded": 6})
    assert table.code("freightAgent.stock", at=(0, 0), car="coach") == "OUTBOUND_BOX_FULL"
    assert table.code("freightAgent.stock", at=AT, car="tank") == "NOT_IN_YARD"
    assert table.code("freightAgent.stock", at=(1, -1), car="tank") == "NO_FACILITY"
    assert (
        agent(spur("refinery"), office="whistlePost").code("freightAgent.stock", at=(0, 0), car="coach")
        == "NO_FACILITY"
    )


def test_clearing_takes_the_oldest_car_of_a_red_box_and_its_mark_is_lost():
    cards = [*spur("powerPlant", red=["tank:loaded@0", "hopper:loaded"]), card("coalPile", (2, -2), host=AT)]
    table = agent(cards)
    assert table.code("freightAgent.clear", at=(0, 0)) == "NOTHING_TO_DO"
    table.play("freightAgent.clear", at=AT)
    assert (table.card_at(AT)["red"], table.position["classification"]) == (["hopper:loaded"], {"tank:loaded": 1})


def test_unjamming_takes_the_oldest_load_of_any_green_box():
    table = agent([office(green=["coach:loaded@0", "coach:loaded"])], office="station")
    table.play("freightAgent.unjam", at=(0, 0), box="green")
    assert (table.card_at((0, 0))["green"], table.position["classification"]) == (["coach:loaded"], {"coach:loaded": 1})


def test_unjamming_takes_the_load_in_any_sign_box_jammed_or_not():
    table = agent(spur("refinery", sign={"at": {"car": "tank:loaded", "way": "out"}}))
    assert {table.code("freightAgent.unjam", at=AT, box=box) for box in ("green", "men", "work")} == {"NOTHING_TO_DO"}
    table.play("freightAgent.unjam", at=AT, box="at")
    assert "sign" not in table.card_at(AT)
    assert table.position["classification"] == {"tank:loaded": 1}


def test_only_a_facility_is_cleared_or_unjammed():
    table = agent(spur())
    assert table.code("freightAgent.clear", at=AT) == table.code("freightAgent.unjam", at=AT, box="at") == "NO_FACILITY"
