import pytest

from tests.support.boards import board, district, office, train

FOUR_CARDS = ["straight", "straight", "depot", "hotel"]


def choice(table, option):
    return table.code("localOps.choose", option=option)


def test_turns_go_by_seat_from_the_superintendent_leftward():
    table = board(3, seating=[2, 0, 1], superintendent=1)
    actors = []
    for _ in range(4):
        actors.append(table.game.actor)
        table.pass_turn()
    assert actors == [1, 2, 0, 1]
    assert table.position["stage"] == 2


def test_the_only_legal_move_is_not_made_for_the_player():
    assert board(office="whistlePost").legal() == [{"type": "localOps.choose", "option": "draw"}]


def test_a_move_of_an_option_not_chosen():
    table = board(trains=[train("10", at=(0, 0))])
    assert table.code("draw.deck") == table.code("switch.end") == "WRONG_PHASE"
    table.choose("draw")
    assert table.code("switch.end") == table.code("freightAgent.clear", at=(0, 0)) == "OPTION_ALREADY_CHOSEN"
    assert choice(table, "draw") == choice(table, "switch") == "OPTION_ALREADY_CHOSEN"


def test_a_move_of_another_phase_is_the_wrong_phase_even_after_the_choice():
    table = board().choose("draw")
    assert table.code("cargo.end") == table.code("newTrain.secondSection") == "WRONG_PHASE"
    assert table.code("mainline.clearance", allow=True) == "WRONG_PHASE"


def test_a_player_over_the_hand_limit_must_draw():
    table = board(hand=FOUR_CARDS, trains=[train("10", at=(0, 0))])
    assert choice(table, "switch") == choice(table, "freightAgent") == "HAND_LIMIT"
    assert choice(table, "draw") is None


def test_red_flags_let_four_cards_choose_freely():
    assert choice(board(hand=[*FOUR_CARDS[:3], "redFlags"]), "freightAgent") is None


@pytest.mark.parametrize("place", [{}, {"seat": 0, "waiting": True}, {"mainline": 0}, {"seat": 1, "at": (0, 0)}])
def test_switch_needs_a_train_standing_in_the_district(place):
    assert choice(board(2, trains=[train("10", **place)]), "switch") == "NOTHING_TO_DO"


def test_a_train_that_cannot_move_still_permits_switch_and_the_turn_may_end_idle():
    table = board(limits=(-1, 1), trains=[train("10", at=(0, 0)), train("9", at=(1, 0)), train("7", at=(-1, 0))])
    assert table.choose("switch").play("switch.end").position["stage"] == 2


def test_freight_agent_needs_a_possible_act():
    assert choice(board(office="whistlePost"), "freightAgent") == "NOTHING_TO_DO"
    assert choice(board(classification={"coach:loaded": 8}), "freightAgent") == "NOTHING_TO_DO"
    assert choice(board(), "freightAgent") is None


def test_freight_agent_is_exactly_one_act_with_no_way_to_pass():
    table = board(2, districts=[district(office(red=["coach:loaded"])), district()]).choose("freightAgent")
    assert {move["type"] for move in table.legal()} == {"freightAgent.stock", "freightAgent.clear"}
    assert table.play("freightAgent.clear", at=(0, 0)).game.actor == 1


@pytest.mark.parametrize("option", [None, "draw", "switch", "freightAgent"])
def test_red_flags_and_the_interchange_are_open_at_any_point_of_the_turn(option):
    table = board(
        hand=["redFlags"] * (5 if option in (None, "draw") else 1),
        mainline=["interchange", "plains"],
        trains=[train("10", "tank:empty", "boxcar:empty", "engine", mainline=0), train("9", at=(1, 0))],
    )
    if option:
        table.choose(option)
    asking = table.game.asking
    table.play("maneuver.redFlags", train="10").play("interchange.sort", train="10", order=[1, 0, 2])
    assert (table.game.asking, table.position["stage"]) == (asking, 1)
