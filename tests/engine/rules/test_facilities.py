import itertools

import pytest

from tests.support.boards import board, card, office, spur, train

INDUSTRIES = ["freightHouse", "mineTipple", "refinery", "powerPlant", "packingSheds", "grocersWarehouse"]
LOCKED = [
    {"freightHouse", "grocersWarehouse"},
    {"packingSheds", "grocersWarehouse"},
    {"mineTipple", "powerPlant"},
    {"refinery", "powerPlant"},
]


def holding(*hand, **position):
    return board(hand=hand, **position).choose("draw")


def slots(table, at):
    facility = table.game.district.layout.facilities[at]
    return facility.green, facility.red, facility.workers


@pytest.mark.parametrize(
    ("tier", "next_tier"), [("whistlePost", "depot"), ("depot", "station"), ("station", "terminal"), ("terminal", None)]
)
def test_an_office_is_upgraded_one_tier_at_a_time(tier, next_tier):
    table = holding("depot", "station", "terminal", office=tier)
    for key in ("depot", "station", "terminal"):
        assert table.card_code(key) == (None if key == next_tier else "WRONG_TIER")


def test_an_upgrade_keeps_everything_and_its_card_goes_to_salvage():
    held = office(green=["coach:loaded"], red=["coach:loaded"], cars=["coach:empty"], carsWest=1)
    table = holding("station", cards=[held], trains=[train("10", at=(0, 0))])
    before = table.position
    before["districts"][0]["office"] = "station"
    assert table.play_card("station").position == before | {"hands": [[]]}
    assert table.game.salvage == ("station",)


def test_an_industry_is_laid_as_secondary_track():
    table = holding("refinery", cards=[*spur(), card("straight", (3, -1)), card("straight", (-2, 3))])
    assert table.card_code("refinery", at=(3, 0)) == "BREAKS_RUNNING_TRACK"
    assert table.card_code("refinery", at=(2, -1)) == "SQUARE_OCCUPIED"
    assert table.card_code("refinery", at=(4, -1)) == "OUTSIDE_LIMITS"
    assert table.card_code("refinery", at=(0, 1)) == "NOT_CONNECTED"
    # It need not be reachable from the Running Track.
    assert table.legal("card.play") == [{"type": "card.play", "card": "refinery", "at": [x, 3]} for x in (-3, -1)]
    assert table.play_card("refinery", at=(-1, 3)).card_at((-1, 3)) == {"at": [-1, 3], "card": "refinery"}


@pytest.mark.parametrize(("built", "new"), list(itertools.product(INDUSTRIES, repeat=2)))
def test_industries_are_one_of_a_kind_and_lock_each_other_out(built, new):
    locked = built == new or {built, new} in LOCKED
    assert holding(new, cards=spur(built)).card_code(new, at=(3, -1)) == ("FACILITY_LOCKED" if locked else None)


def test_a_modifier_touches_its_host_at_a_side_or_corner_inside_the_limits_or_not():
    table = holding("pipeline", cards=spur("refinery"), limits=(-1, 2))
    assert {tuple(move["at"]) for move in table.legal("card.play")} == {(1, -2), (2, -2), (3, -2), (3, -1)}
    assert table.card_code("pipeline", at=(4, -1), host=(2, -1)) == "NO_HOST"
    assert table.card_code("pipeline", at=(0, 1), host=(0, 0)) == "NO_HOST"
    assert table.card_code("pipeline", at=(3, -1), host=(3, -2)) == "NO_HOST"
    assert table.card_code("pipeline", at=(3, 0), host=(2, -1)) == "BREAKS_RUNNING_TRACK"
    assert table.card_code("pipeline", at=(1, -1), host=(2, -1)) == "SQUARE_OCCUPIED"


def test_a_modifier_serves_only_the_host_named_and_a_district_has_one_of_a_kind():
    table = holding("forklifts", "forklifts", cards=[*spur("freightHouse"), card("packingSheds", (3, -1))])
    assert [move["host"] for move in table.legal("card.play") if move["at"] == [2, -2]] == [[2, -1], [3, -1]]
    table.play_card("forklifts", at=(2, -2), host=(3, -1))
    assert (slots(table, (2, -1)), slots(table, (3, -1))) == ((1, 1, 1), (2, 0, 2))
    assert table.card_code("forklifts", at=(1, -2), host=(2, -1)) == "DUPLICATE_MODIFIER"


@pytest.mark.parametrize(
    ("host", "modifier", "green_red_workers"),
    [("grocersWarehouse", "iceHouse", (0, 1, 2)), ("packingSheds", "truckDock", (1, 0, 1))],
)
def test_a_slot_that_the_host_does_not_work_is_suppressed_but_its_workers_count(host, modifier, green_red_workers):
    table = holding(modifier, cards=spur(host)).play_card(modifier, at=(2, -2), host=(2, -1))
    assert slots(table, (2, -1)) == green_red_workers


def test_a_modifier_on_a_whistle_post_is_suppressed_until_the_upgrade():
    table = holding("hotel", "depot", office="whistlePost").play_card("hotel", at=(1, 1), host=(0, 0))
    assert slots(table, (0, 0)) == (0, 0, 0)
    assert slots(table.play_card("depot"), (0, 0)) == (2, 1, 2)


def test_an_industrys_modifier_works_in_a_district_with_a_whistle_post():
    table = board(office="whistlePost", cards=[*spur("refinery"), card("tankFarm", (2, -2), host=(2, -1))])
    assert slots(table, (2, -1)) == (2, 0, 2)


def test_a_modifier_two_rows_from_its_host_does_not_touch_it():
    assert holding("hotel").card_code("hotel", at=(0, 2), host=(0, 0)) == "NO_HOST"
