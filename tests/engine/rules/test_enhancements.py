import pytest

from tests.support.boards import board, card, district, spur, train


def holding(*hand, **position):
    return board(hand=hand, **{"limits": (-2, 3)} | position).choose("draw")


def squares(table):
    return {tuple(move["at"]) for move in table.legal("card.play")}


@pytest.mark.parametrize("key", ["interlocking", "waterColumn", "telegraph"])
def test_running_track_enhancements_go_on_its_straights_only(key):
    table = holding(key, cards=spur())
    assert squares(table) == {(-1, 0), (2, 0)}
    assert {table.card_code(key, at=at) for at in [(0, 0), (1, 0), (3, 0), (2, -1), (9, 9)]} == {"NO_PLACEMENT"}


@pytest.mark.parametrize("key", ["yardOffice", "smallYard"])
def test_secondary_track_enhancements_go_on_its_straights_only(key):
    assert squares(holding(key, cards=[*spur(), card("refinery", (3, -1))])) == {(2, -1)}
    assert holding(key).card_code(key, at=(1, 0)) == "NO_PLACEMENT"


def test_a_card_carries_each_once_but_a_district_may_have_several():
    table = holding("interlocking", "interlocking").play_card("interlocking", at=(1, 0))
    assert table.card_code("interlocking", at=(1, 0)) == "NO_PLACEMENT"
    assert table.card_code("interlocking", at=(2, 0)) is None
    assert table.game.salvage == ()


def test_nothing_on_the_card_stops_one_and_they_are_listed_as_played():
    table = holding(
        "telegraph",
        "interlocking",
        cards=[card("straight", (1, 0), cars=["caboose"]), card("straight", (2, 0), enhancements=["railroadCrossing"])],
        trains=[train("10", at=(1, 0))],
    )
    assert table.card_code("telegraph", at=(2, 0)) is None
    table.play_card("telegraph", at=(1, 0)).play_card("interlocking", at=(1, 0))
    assert table.card_at((1, 0))["enhancements"] == ["telegraph", "interlocking"]


def test_the_telephone_goes_on_the_telegraph_and_the_radio_on_the_telephone():
    table = holding("radio", "telephone", cards=[card("straight", (1, 0), enhancements=["telegraph"])])
    assert table.card_code("radio", at=(1, 0)) == table.card_code("telephone", at=(2, 0)) == "NO_PLACEMENT"
    table.play_card("telephone", at=(1, 0)).play_card("radio", at=(1, 0))


def test_facing_point_locks_go_beside_the_interlocking_on_a_straight_or_turnout():
    cards = [*spur(), card("straight", (2, 0), enhancements=["interlocking"])]
    table = holding("facingPointLocks", cards=cards, limits=(-2, 5))
    assert squares(table) == {(1, 0), (3, 0)}
    assert table.card_code("facingPointLocks", at=(2, 0)) == "NO_PLACEMENT"
    assert squares(holding("facingPointLocks", cards=cards)) == {(1, 0)}


def test_a_water_column_removes_every_watertower_once_and_bars_no_later_one():
    table = board(
        2,
        hands=[["waterColumn"], ["watertower"]],
        districts=[district(card("watertower", (1, 1)), card("watertower", (2, -1)), card("beanery", (2, 1)))] * 2,
    )
    table.choose("draw").play_card("waterColumn", at=(-1, 0)).pass_turn()
    assert (table.card_at((1, 1)), table.card_at((2, -1)), table.game.salvage) == (None, None, ())
    assert table.card_at((2, 1))
    assert table.card_at((1, 1), seat=1)
    assert table.choose("draw").play_card("watertower", seat=0, at=(1, 1)).card_at((1, 1))


def test_an_overpass_lets_trains_stop_and_set_out_on_the_crossing():
    crossing = card("straight", (1, 0), enhancements=["railroadCrossing"])
    table = holding("overpass", cards=[crossing], trains=[train("10", "caboose", "engine", at=(-1, 0))])
    assert squares(table) == {(1, 0)}
    assert table.card_code("overpass", at=(2, 0)) == "NO_PLACEMENT"
    table.play_card("overpass", at=(1, 0)).pass_turn().choose("switch").move("10", (0, 0), (1, 0)).drop("10", "west")
    assert table.card_at((1, 0))["enhancements"] == ["railroadCrossing", "overpass"]


def test_no_other_enhancement_removes_a_watertower():
    table = holding("telegraph", cards=[card("watertower", (1, 1))]).play_card("telegraph", at=(1, 0))
    assert table.card_at((1, 1))
