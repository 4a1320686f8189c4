import pytest

from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.explain import attempts, cards, forecast, idle
from stationmaster.engine.view import seat_view
from tests.support.boards import board, card, district, office, spur, train
from tests.support.invariants import assert_well_worded


def view(table, player=0):
    return seat_view(table.game, player)


def idle_list(table):
    found = idle.held_trains(table.game) + idle.trains_not_made_up(table.game) + idle.idle_facilities(table.game, 0)
    for item in found:
        for cause in item.causes:
            assert_well_worded(cause.sentence)
    return {item.name: ("stuck" if item.stuck else "waiting", *(cause.code for cause in item.causes)) for item in found}


@pytest.mark.parametrize("key", sorted(EDITION_1.names.keys() - {"office"}))
def test_every_card_says_what_it_does(key):
    assert_well_worded(f"It: {cards.describe(key, EDITION_1)}")


def test_a_held_train_is_waiting_or_stuck():
    trains = [
        train("9", "tank:empty", "engine", "tank:empty", at=(0, 0)),
        train("10"),
        train("7", mainline=0),
        train("12", at=(2, -1)),
    ]
    found = idle_list(board(cards=spur(), trains=trains))
    assert found["Train 9"] == ("stuck", "NOT_MADE_UP")
    assert found["Train 10"] == ("waiting", "OPPOSING_TRAIN")
    assert found["Train 12"] == ("stuck", "OFF_THE_OFFICE")
    assert "Train 7" not in found


def test_trains_that_hold_each_other_at_whistle_posts_are_stuck():
    posts = [district(office="whistlePost")] * 2
    table = board(2, districts=posts, trains=[train("10", at=(0, 0)), train("9", at=(0, 0), seat=1)])
    assert idle_list(table)["Train 10"] == ("stuck", "OPPOSING_TRAIN")
    assert "Whistle Post to be upgraded" in idle.why_held(table.game, table.game.trains["9"]).sentence


def test_a_train_without_a_crew_is_listed():
    out = [train(id, mainline=0) for id in ("2", "4", "6", "8")]
    table = board(hand=["extra20"], trains=out).choose("draw").play_card("extra20")
    assert idle_list(table)["Extra 20"] == ("waiting", "NO_FREE_TRAY")


@pytest.mark.parametrize(
    ("state", "causes"),
    [
        ({}, ("stuck", "NOTHING_TO_DO", "NO_CAR_SPOTTED")),
        (
            {"green": ["boxcar:loaded"], "cars": ["boxcar:loaded@0"]},
            ("stuck", "NO_CAR_SPOTTED", "LOADED_IN_THIS_DISTRICT"),
        ),
        (
            {"sign": {"men": {"car": "boxcar:loaded", "way": "in"}}, "red": ["boxcar:loaded"]},
            ("stuck", "INBOUND_BOX_FULL"),
        ),
        ({"cars": ["boxcar:loaded"]}, None),
    ],
)
def test_an_idle_industry_gives_the_refusals_of_its_own_acts(state, causes):
    table = board(cards=[*spur()[:2], card("freightHouse", (2, -1), **state)])
    assert idle_list(table).get("Freight House") == causes


def test_a_coach_shortage_says_how_many_are_in_classification_and_what_brings_them_back():
    table = board(
        cards=[office()], classification={"coach:empty": 8}, trains=[train("5", "engine", "coach:loaded", at=(0, 0))]
    )
    said = " ".join(cause.sentence for cause in idle.why_idle(table.game, 0, (0, 0)))
    assert "Classification holds 8" in said
    assert "runs out of every kind of car" in said


FULL_OFFICE = [train(id, "tank:empty", "engine", "tank:empty", at=(0, 0)) for id in ("7", "9")] + [
    train("10", mainline=0)
]


@pytest.mark.parametrize(
    ("setup", "codes"),
    [
        ({"trains": FULL_OFFICE}, ["COLLISION"]),
        ({"trains": FULL_OFFICE, "hand": ["redFlags"]}, ["COLLISION", "RED_FLAGS"]),
        ({"trains": FULL_OFFICE, "cards": [card("straight", (1, 0), enhancements=["interlocking"])]}, []),
        (
            {
                "trains": [train("7", at=(0, 0)), train("8", at=(0, 0)), train("12", mainline=0)],
                "mainline": ["doubleTrack"] * 2,
            },
            [],
        ),
        ({"trains": [train("4", at=(1, 0))]}, ["EXPEDITE_FAULT"]),
    ],
)
def test_a_forecast_agrees_with_what_then_happens(setup, codes):
    table = board(**setup)
    found = forecast.dangers(view(table))
    assert [danger.code for danger in found] == codes
    table.pass_turn()
    if table.game.asking == "redFlags":
        table.play("mainline.redFlags", allow=False)
    assert table.game.revenue[0] == -sum(danger.details.get("amount", 0) for danger in found)


def test_a_forecast_is_only_of_the_players_own_losses():
    fouled = district(card("straight", (-1, 0), cars=["tank:empty"]))
    table = board(2, districts=[district(), fouled], trains=[train("10", mainline=1)])
    assert forecast.dangers(view(table)) == []
    assert [danger.blocker for danger in forecast.dangers(view(table.pass_turn(), 1))] == [(-1, 0)]


def test_switching_that_strands_a_train_or_fouls_the_main_is_pointed_out():
    table = board(trains=[train("10", "tank:empty", "engine", at=(0, 0))]).choose("switch")
    assert forecast.stranded(view(table)) == []
    table.move("10", (1, 0)).drop("10", "west")
    assert [danger.code for danger in forecast.stranded(view(table))] == ["OFF_THE_OFFICE", "TRACK_FOULED"]


@pytest.mark.parametrize(("follower", "risk"), [("8", "on the Tunnel at once"), ("12", None)])
def test_the_risk_of_a_clearance_depends_on_who_steps_first(follower, risk):
    table = board(
        phase="mainline", mainline=["tunnel", "doubleTrack"], trains=[train(follower), train("10", mainline=0)]
    )
    said = forecast.risk_of_allowing(view(table))
    assert risk in said if risk else said is None


@pytest.mark.parametrize(
    ("key", "says"),
    [
        ("mineTipple", "no open rail end"),
        ("terminal", "one tier at a time"),
        ("prepPlant", "must touch the Mine Tipple"),
        ("smallYard", "Secondary Track straight"),
        ("helpers", "Heavy Grade"),
        ("redFlags", "protect a train on a Mainline card"),
        ("flyingSwitch", "No train is standing"),
        ("derail", "another player's district"),
    ],
)
def test_a_card_that_cannot_be_played_says_why(key, says):
    assert says in attempts.why_unplayable(view(board(hand=[key])), "card.play", key).sentence


def test_a_card_that_can_be_played_has_no_reason_against_it():
    assert attempts.why_unplayable(view(board(hand=["hotel"])), "card.play", "hotel") is None
