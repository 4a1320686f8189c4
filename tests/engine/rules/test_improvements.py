import pytest

from tests.support.boards import board, train


def holding(*hand, **position):
    return board(hand=hand, **position).choose("draw")


@pytest.mark.parametrize("key", ["helpers", "brakeman"])
def test_a_grade_card_goes_once_on_an_empty_heavy_grade(key):
    table = holding(key, key, mainline=["plains", "heavyGrade"])
    assert table.card_code(key, mainline=0) == "NOT_A_GRADE"
    assert table.card_code(key, mainline=2) == "NO_PLACEMENT"
    assert table.play_card(key, mainline=1).position["mainline"][1]["modifiers"] == [key]
    assert (table.card_code(key, mainline=1), table.game.salvage) == ("NO_PLACEMENT", ())
    occupied = holding(key, mainline=["plains", "heavyGrade"], trains=[train("9", mainline=1)])
    assert occupied.card_code(key, mainline=1) == "TRAIN_ON_CARD"


def test_airbrakes_come_after_the_brakeman():
    table = holding("airbrakes", "brakeman", mainline=["heavyGrade", "plains"])
    assert table.card_code("airbrakes", mainline=0) == "NEEDS_BRAKEMAN"
    table.play_card("brakeman", mainline=0).play_card("airbrakes", mainline=0)
    assert table.position["mainline"][0]["modifiers"] == ["brakeman", "airbrakes"]


@pytest.mark.parametrize(
    ("old", "new"), [("curves", "plains"), ("plains", "doubleTrack"), ("uncontrolledSiding", "doubleTrack")]
)
def test_realignment_converts_and_goes_to_salvage(old, new):
    table = holding("realignment", mainline=[old, "tunnel"]).play_card("realignment", mainline=0)
    assert (table.position["mainline"][0], table.game.salvage) == ({"card": new}, ("realignment",))


@pytest.mark.parametrize("key", ["trestle", "doubleTrack", "tunnel", "hilly", "heavyGrade", "interchange"])
def test_no_other_card_is_realigned(key):
    assert holding("realignment", mainline=[key, key]).card_code("realignment", mainline=0) == "NO_PLACEMENT"


def test_realignment_waits_for_the_card_to_be_clear():
    table = holding("realignment", trains=[train("9", mainline=1)])
    assert table.card_code("realignment", mainline=1) == "TRAIN_ON_CARD"


def test_a_realigned_card_keeps_its_signals_and_may_be_realigned_again():
    table = holding("realignment", "realignment", mainline=[{"card": "curves", "modifiers": ["absSignals"]}, "tunnel"])
    table.play_card("realignment", mainline=0).play_card("realignment", mainline=0)
    assert table.position["mainline"][0] == {"card": "doubleTrack", "modifiers": ["absSignals"]}


def test_abs_signals_go_once_on_any_card_with_or_without_trains():
    table = holding("absSignals", "absSignals", players=2, trains=[train("9", mainline=2)])
    assert table.play_card("absSignals", mainline=2).card_code("absSignals", mainline=2) == "NO_PLACEMENT"
    assert [move["mainline"] for move in table.legal("card.play")] == [0, 1]


def test_red_flags_go_once_on_a_train_on_any_mainline_card():
    table = holding(
        "redFlags",
        "redFlags",
        players=2,
        mainline=["plains", "interchange", "plains"],
        trains=[train("9", mainline=2), train("10", at=(0, 0)), train("8"), train("X21", mainline=1, waiting=True)],
    )
    assert table.legal("maneuver.redFlags") == [{"type": "maneuver.redFlags", "train": "9"}]
    assert table.code("maneuver.redFlags", train="10") == "NO_PLACEMENT"
    assert table.code("maneuver.redFlags", train="1") == "NO_SUCH_TRAIN"
    table.play("maneuver.redFlags", train="9")
    assert (table.code("maneuver.redFlags", train="9"), table.game.salvage) == ("NO_PLACEMENT", ("redFlags",))


def test_maneuvers_are_played_only_by_their_own_moves_and_from_the_hand():
    trains = [train("9", mainline=1)]
    assert holding(trains=trains).code("maneuver.redFlags", train="9") == "NOT_IN_HAND"
    table = holding("redFlags", "flyingSwitch", trains=trains)
    assert table.card_code("redFlags", train="9") == table.card_code("flyingSwitch") == "NO_PLACEMENT"
