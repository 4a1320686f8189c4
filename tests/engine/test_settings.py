import pytest

from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.game_types import type_name
from stationmaster.engine.reading import Unreadable
from stationmaster.engine.settings import read_settings
from tests.support.boards import SHORT_LINE

NO_LIMITS = {"minCombinedRevenue": 0, "maxCollisionsPerDay": 0, "maxCollisionsTotal": 0}


def test_the_defaults_are_all_written():
    assert read_settings(None, 3, EDITION_1).to_json() == {
        "mode": "competitive",
        "days": 5,
        "startingHand": "sixRandom",
        "extraStart": "anyOffice",
        "discardTimetabled": True,
        "passengerPerCoach": 1,
        "freightPerLoad": 1,
        "trainPerTransit": 0,
        "minCombinedRevenue": 45,
        "maxCollisionsPerDay": 3,
        "maxCollisionsTotal": 5,
        "pvpCardsAllowed": True,
        "reducedVisibility": False,
        "employeeRotation": False,
        "emergencyToolbox": False,
        "startingOffice": "whistlePost",
        "trackSupply": "deck",
        "yardReturn": "whenBare",
        "deck": {},
    }


def test_defaults_follow_the_table_and_opponents_cards_are_silently_off_outside_competition():
    settings = read_settings({"days": 30, "pvpCardsAllowed": True, "deck": None}, 1, EDITION_1)
    assert (settings.mode, settings.min_combined_revenue, settings.pvp_cards_allowed) == ("solitaire", 90, False)


@pytest.mark.parametrize(
    ("given", "players", "named"),
    [
        ({"colour": "red"}, 1, "colour"),
        ({"mode": "solitaire"}, 2, "mode"),
        ({"mode": "coop"}, 1, "mode"),
        *(({"days": days}, 1, "days") for days in (0, 31, 2.5, "5", True)),
        ({"freightPerLoad": 6}, 1, "freightPerLoad"),
        ({"minCombinedRevenue": -1}, 1, "minCombinedRevenue"),
        *(({"employeeRotation": value}, 1, "employeeRotation") for value in (1, "on")),
        ({"trackSupply": ["deck"]}, 1, "trackSupply"),
        ({"deck": {"straight": 41}}, 1, "straight"),
        ({"deck": {"train1": 2}}, 1, "train1"),
        ({"deck": {"poling": 1}}, 1, "poling"),
        ({"deck": {"whistlePost": 1}}, 1, "whistlePost"),
        ({"deck": []}, 1, "deck"),
        ([], 1, "settings"),
    ],
)
def test_a_bad_setting_is_refused_by_name(given, players, named):
    with pytest.raises(Unreadable, match=named):
        read_settings(given, players, EDITION_1)


@pytest.mark.parametrize(
    ("given", "players", "name"),
    [
        ({"days": 9}, 1, "Solitaire"),
        ({"mode": "coop"}, 3, "Co-op"),
        ({}, 4, "Competitive"),
        (NO_LIMITS, 2, "Cutthroat"),
        (NO_LIMITS | {"mode": "coop"}, 2, "Custom"),
        (SHORT_LINE, 1, "Short Line"),
        (SHORT_LINE | {"mode": "coop"}, 2, "Short Line"),
        (SHORT_LINE | {"days": 4, "minCombinedRevenue": 24}, 3, "Short Line"),
        (SHORT_LINE, 3, "Custom"),
        ({"days": 9, "minCombinedRevenue": 15}, 1, "Custom"),
        ({"deck": {"radio": 1}}, 1, "Custom"),
    ],
)
def test_a_games_type_is_derived_from_its_settings(given, players, name):
    assert type_name(read_settings(given, players, EDITION_1), players) == name
