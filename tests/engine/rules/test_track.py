import pytest

from tests.support.boards import board, card, district, spur, train

TRACK = ["straight", "curveRight", "curveLeft", "turnoutRight", "turnoutLeft", "sharpCurveRight", "sharpCurveLeft"]
HANDS = {"sw": "Right", "ne": "Right", "se": "Left", "nw": "Left"}


def laying(**position):
    return board(hand=TRACK, **position).choose("draw")


@pytest.mark.parametrize(("x", "limits"), [(1, [-1, 2]), (-1, [-2, 1])])
def test_running_track_is_laid_on_a_limits_sign_which_moves_outward(x, limits):
    table = laying(limits=(-1, 1)).play_card("turnoutLeft", at=(x, 0), arc="nw")
    assert table.position["districts"][0]["limits"] == limits
    assert table.card_at((x, 0)) == {"at": [x, 0], "card": "turnoutLeft", "arc": "nw"}


def test_the_running_track_takes_nothing_else_anywhere_else():
    table = laying(trains=[train("10", at=(3, 0))])
    assert table.card_code("straight", at=(3, 0)) == "SQUARE_OCCUPIED"
    assert table.card_code("straight", at=(1, 0)) == table.card_code("straight", at=(0, 0)) == "SQUARE_OCCUPIED"
    assert table.card_code("turnoutLeft", at=(0, 0), arc="se") == "SQUARE_OCCUPIED"
    assert table.card_code("straight", at=(4, 0)) == "OUTSIDE_LIMITS"
    assert table.card_code("curveLeft", at=(-3, 0), arc="se") == "BREAKS_RUNNING_TRACK"
    assert table.card_code("sharpCurveLeft", at=(-3, 0), arc="se") == "BREAKS_RUNNING_TRACK"


@pytest.mark.parametrize("shape", ["curve", "sharpCurve", "turnout"])
@pytest.mark.parametrize("new", HANDS)
@pytest.mark.parametrize("old", HANDS)
def test_legs_join_only_legs_of_the_same_hand(old, new, shape):
    table = laying(cards=[card(f"turnout{HANDS[old]}", (1, 0), old)])
    joins = {old, new} in ({"sw", "ne"}, {"se", "nw"})
    at = (1, -1 if old.startswith("s") else 1)
    assert table.card_code(shape + HANDS[new], at=at, arc=new) == (None if joins else "NOT_CONNECTED")


def test_secondary_track_needs_an_empty_square_and_one_joined_neighbour():
    table = laying(cards=[*spur(), card("cityBlocks", (2, 1))])
    assert table.card_code("straight", at=(3, -1)) is None
    assert table.card_code("straight", at=(2, -1)) == table.card_code("straight", at=(2, 1)) == "SQUARE_OCCUPIED"
    assert table.card_code("straight", at=(0, -1)) == table.card_code("straight", at=(2, -2)) == "NOT_CONNECTED"
    assert table.card_code("curveRight", at=(3, -1), arc="ne") == "NOT_CONNECTED"


def test_the_limits_columns_are_inside_and_the_next_are_not():
    table = laying(cards=[*spur(), card("straight", (3, -1))])
    assert table.card_code("straight", at=(4, -1)) == "OUTSIDE_LIMITS"
    assert table.play_card("turnoutLeft", at=(3, 0), arc="nw").card_code("straight", at=(4, -1)) is None


def test_other_rails_may_end_at_a_building_or_a_blank_edge():
    table = laying(cards=[*spur()[:2], card("cityBlocks", (3, -1))])
    assert table.card_code("turnoutLeft", at=(2, -1), arc="nw") is None


def test_an_arc_of_the_other_hand_is_no_move_at_all():
    assert laying().card_code("turnoutRight", at=(3, 0), arc="se") == "BAD_MOVE"


@pytest.mark.parametrize("at", [(2, 0), (2, -1)])
@pytest.mark.parametrize("arc", HANDS)
def test_a_turnout_replaces_any_straight_and_the_old_card_leaves_the_game(at, arc):
    table = laying(cards=spur()).play_card(f"turnout{HANDS[arc]}", at=at, arc=arc)
    assert table.card_at(at)["arc"] == arc
    assert (table.game.salvage, table.position["districts"][0]["limits"]) == ((), [-3, 3])


@pytest.mark.parametrize("curve", ["curveRight", "sharpCurveRight"])
def test_a_turnout_replaces_only_a_curve_of_its_own_arc(curve):
    table = laying(cards=[spur()[0], card(curve, (1, -1), "ne")])
    assert table.card_code("turnoutRight", at=(1, -1), arc="ne") is None
    assert table.card_code("turnoutRight", at=(1, -1), arc="sw") == "SQUARE_OCCUPIED"
    assert table.card_code("turnoutRight", at=(1, 0), arc="sw") == "SQUARE_OCCUPIED"


@pytest.mark.parametrize(
    ("on_it", "trains", "code"),
    [
        ({"cars": ["caboose"]}, [], "UPGRADE_OCCUPIED"),
        ({}, [train("10", at=(1, 0))], "UPGRADE_OCCUPIED"),
        ({"enhancements": ["interlocking"]}, [], "UPGRADE_ENHANCED"),
        ({"enhancements": ["railroadCrossing"]}, [], "UPGRADE_ENHANCED"),
        ({"enhancements": ["railroadCrossing", "overpass"]}, [], "UPGRADE_ENHANCED"),
    ],
)
def test_track_in_use_is_not_replaced(on_it, trains, code):
    table = laying(cards=[card("straight", (1, 0), **on_it)], trains=trains)
    assert table.card_code("turnoutLeft", at=(1, 0), arc="se") == code


def test_track_goes_in_the_players_own_district():
    table = board(2, seating=[1, 0], hand=["straight"]).choose("draw").play_card("straight", at=(3, 0), seat=0)
    assert [entry["limits"] for entry in table.position["districts"]] == [[-3, 3], [-3, 4]]


def test_the_legal_list_has_every_square_and_arc():
    table = board(hand=["turnoutRight"], limits=(-1, 2), cards=spur()[:2]).choose("draw")
    assert {(*move["at"], move["arc"]) for move in table.legal("card.play")} == {
        *((x, y, arc) for x, y in [(-1, 0), (2, 0), (2, -1)] for arc in ("sw", "ne")),
        (1, -1, "ne"),
    }


def supplied(**position):
    return board(settings={"trackSupply": "private"} | position.pop("settings", {}), **position).choose("draw")


def test_one_piece_of_a_private_supply_is_laid_in_a_turn_and_cards_in_hand_are_not_counted():
    table = supplied(hand=["straight"]).play("supply.lay", card="turnoutLeft", at=(1, 0), arc="se")
    assert table.code("supply.lay", card="straight", at=(3, 0)) == "ALREADY_LAID"
    assert table.legal("supply.lay") == []
    assert table.card_code("straight", at=(3, 0)) is None


def test_a_supply_has_four_straights_and_two_of_the_rest_and_a_lifted_card_does_not_return():
    table = supplied()
    assert table.game.district.supply == {"straight": 4} | dict.fromkeys(TRACK[1:5], 2)
    for x in range(3, 7):
        table.play("supply.lay", card="straight", at=(x, 0)).pass_turn().choose("draw")
    table.play("supply.lay", card="turnoutLeft", at=(3, 0), arc="se").pass_turn().choose("draw")
    assert table.code("supply.lay", card="straight", at=(7, 0)) == "NOT_IN_SUPPLY"


def test_what_no_supply_holds():
    assert supplied(cards=spur()).code("supply.lay", card="sharpCurveRight", at=(3, -1), arc="sw") == "NOT_IN_SUPPLY"
    assert supplied().code("supply.lay", card="station") == "NOT_IN_SUPPLY"
    assert laying().code("supply.lay", card="straight", at=(3, 0)) == "NOT_IN_SUPPLY"


def test_a_supply_stays_with_the_seat_under_rotation():
    table = supplied(players=2, stage=12, settings={"employeeRotation": True}, districts=[district(), district()])
    table.play("supply.lay", card="straight", at=(3, 0)).pass_stages()
    assert table.position["seating"] == [1, 0]
    assert [seat.supply["straight"] for seat in table.game.districts] == [3, 4]


def test_the_supply_is_listed_like_cards_in_hand():
    table = supplied(hand=TRACK[:5], cards=spur())
    assert [move | {"type": "card.play"} for move in table.legal("supply.lay")] == table.legal("card.play") != []
