"""The dealt opening, and the levels."""

import json
from hashlib import sha256

import pytest

from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.game_types import LEVELS, level_of, modes_for, next_level, preset, type_name
from stationmaster.engine.saves import Save, read_save
from tests.support.boards import NAMES, Table, dealt, district, plain, train
from tests.support.invariants import EVERY_CAR, cars_in

TABLES = [(mode, players) for players in (1, 2, 3, 4) for mode in modes_for("wayFreight", players)]
ONE_STEP = {"plains", "trestle", "doubleTrack", "uncontrolledSiding", "interchange"}


def way_freight(players=1, seed="test", position=None):
    settings = preset("wayFreight", modes_for("wayFreight", players)[0], players, 2, EDITION_1)
    return Table(Save(seed, NAMES[:players], settings, (), position and plain(position)))


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_every_seat_opens_with_as_much_as_any_other(players):
    for seed in range(15):
        game = way_freight(players, str(seed)).game
        assert cars_in(game) == EVERY_CAR
        assert len(game.timetable) == (4 if players == 1 else 6)
        assert {card.card for card in game.mainline} <= ONE_STEP
        for seat, each in enumerate(game.districts):
            built = [facility.card for facility in each.layout.facilities.values()]
            assert (built[:2], len(built), len(each.layout.cards)) == (["depot", "freightHouse"], 4, 16)
            assert sorted(car.mark == seat for (car,) in each.cars.values()) == [False, True]
            (standing,) = game.trains_in(seat)
            assert (standing.at, len(standing.row), standing.made_up) == ((0, 0), 4, True)


def test_openings_differ():
    assert len({json.dumps(way_freight(seed=str(seed)).position["districts"]) for seed in range(20)}) >= 18


def test_no_card_is_dealt_that_the_opening_has_made_useless():
    for seed in range(15):
        game = way_freight(seed=str(seed)).game
        cards = {*game.deck, *game.hand, *(card for pile in game.departments for card in pile)}
        built = game.district.layout.squares_with
        assert cards.isdisjoint([*built, *(f"train{number}" for number in range(7, 13))])
        assert ("coalPile" in cards) == ("powerPlant" in built) != ("prepPlant" in cards)


def test_the_opening_leaves_other_settings_their_say():
    copies = dealt(2, settings={"dealtOpening": True, "deck": {"hotel": 2}}).game.settings.copies()
    assert [copies[key] for key in ("hotel", "straight", "depot", "derail", "forklifts", "train1")] == [
        2,
        16,
        4,
        2,
        3,
        0,
    ]


def test_a_position_replaces_only_the_parts_that_it_gives():
    usual = way_freight().position
    parts = {"districts": [district()], "trains": [train("5")], "timetable": {"2": "9"}}
    for key, part in parts.items():
        found = way_freight(position={key: part}).position
        assert found[key] != usual[key]
        assert len(found[key]) == 1
        assert all(found[other] == usual[other] for other in parts.keys() - {key, "trains"})
    assert way_freight(position=usual).position == usual


def test_a_game_of_way_freight_plays_as_it_was_released():
    boards = [way_freight(players).play_randomly(players).position for players in (1, 2, 3, 4)]
    assert sha256(json.dumps(boards, sort_keys=True).encode()).hexdigest()[:16] == "abbd8eaaf2b1d7ae"


@pytest.mark.parametrize(("mode", "players"), TABLES)
def test_the_level_is_derived_from_the_settings(mode, players):
    floors = []
    for days in (1, 2, 3, 30):
        for level in LEVELS:
            save = Save("", NAMES[:players], preset("wayFreight", mode, players, days, EDITION_1, level))
            settings = read_save(json.dumps(save.to_json())).settings
            assert (type_name(settings, players), level_of(settings, players)) == ("Way Freight", level)
            floors.append(settings.min_combined_revenue)
    assert all(floors[n] < floors[n + 3] for n in range(9))
    assert all(floors[n] < floors[n + 1] < floors[n + 2] for n in range(0, 12, 3))
    other = settings._replace(min_combined_revenue=1)
    assert (type_name(other, players), level_of(other, players)) == ("Custom", "")


def test_each_level_leads_to_the_next():
    assert [next_level(level) for level in (*LEVELS, "")] == ["conductor", "trainmaster", "", ""]
    assert level_of(preset("shortLine", "solitaire", 1, 5, EDITION_1), 1) == ""
