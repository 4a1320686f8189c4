import json

import pytest

from stationmaster.bots import odds
from stationmaster.bots.odds import Odds, known_odds, measure_odds, odds_from
from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.game_types import GAME_TYPES, LEVELS, modes_for, preset
from stationmaster.lab.odds import write_data

SOLITAIRE = preset("solitaire", "solitaire", 1, 5, EDITION_1)


def test_a_fair_floor_is_reached_about_two_times_in_three():
    assert odds_from(range(1, 21), 16) == Odds(games=20, reached=0.25, fair_floor=8)


def test_a_game_ended_by_collisions_reaches_no_floor():
    assert odds_from([None, 9, -3, 4], 0).reached == 0.75
    assert odds_from([None, 9, -3, 4], 4).reached == 0.5


def test_where_nothing_is_earned_the_fair_floor_is_none():
    assert odds_from([0, 0, 0, -5], 3) == Odds(4, 0, 0)


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_every_named_type_has_been_measured(players):
    for game_type in GAME_TYPES:
        for days, games in odds.games_by_days(game_type).items():
            for mode in modes_for(game_type, players):
                assert known_odds(preset(game_type, mode, players, days, EDITION_1), players).games == games


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_quick_nearly_always_reaches_the_first_level_and_the_second_half_the_time(players):
    for mode in modes_for("wayFreight", players):
        for days in odds.games_by_days("wayFreight"):
            easy, even, hard = (
                known_odds(preset("wayFreight", mode, players, days, EDITION_1, level), players).reached
                for level in LEVELS
            )
            assert easy >= 0.95
            assert hard < 0.4 <= even <= 0.65


def test_only_the_floor_may_differ_from_a_named_type():
    fair = known_odds(SOLITAIRE, 1).fair_floor
    assert 0.55 <= known_odds(SOLITAIRE._replace(min_combined_revenue=fair), 1).reached <= 0.75
    assert known_odds(SOLITAIRE._replace(min_combined_revenue=500), 1).reached == 0
    assert known_odds(SOLITAIRE._replace(freight_per_load=2), 1) is None
    assert known_odds(SOLITAIRE._replace(days=7), 1) is None


def test_the_data_file_is_what_the_bot_earns_today(monkeypatch, tmp_path):
    """After a change to `quick`, run `python -m stationmaster.lab.odds`."""
    monkeypatch.setattr(odds, "games_by_days", lambda _: {3: 2})
    write_data(tmp_path / "odds.json", jobs=1)
    fresh, stored = json.loads((tmp_path / "odds.json").read_bytes()), json.loads(odds.DATA.read_bytes())
    assert len(fresh) == 24
    assert fresh == {key: stored[key][:2] for key in fresh}


def test_other_settings_are_measured_within_a_budget(monkeypatch):
    monkeypatch.setattr(odds, "PLAYER_DAYS", 20)
    assert measure_odds(SOLITAIRE._replace(passenger_per_coach=0, freight_per_load=0), 1) == Odds(4, 0, 0)
    monkeypatch.setattr(odds, "MOST_SECONDS", -1)
    assert measure_odds(SOLITAIRE._replace(min_combined_revenue=0), 1)[:2] == (1, 1)
