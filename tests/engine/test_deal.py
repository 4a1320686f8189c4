import itertools

import pytest

from stationmaster.engine.edition1 import EDITION_1
from tests.engine.dice import roll, shuffled
from tests.support.boards import dealt

SEEDS = ["430", "", "駅長 🚂", *map(str, range(12))]
NO_CARDS = dict.fromkeys(EDITION_1.cards, 0)
TRACK = {key for key, card in EDITION_1.cards.items() if card.group == "track"}


def every_card(table):
    """In the order dealt, if the hands came off the top."""
    game = table.game
    return [card for pile in (*game.hands, *game.departments, game.deck[::-1]) for card in pile]


@pytest.mark.parametrize("seed", SEEDS)
def test_seats_go_by_ascending_roll_all_rolling_again_on_a_tie_and_the_easternmost_takes_the_fedora(seed):
    attempts = ([roll(seed, "seat", attempt, player) % 12 + 1 for player in range(4)] for attempt in itertools.count())
    rolls = next(rolls for rolls in attempts if len(set(rolls)) == 4)
    table = dealt(4, seed=seed)
    assert [rolls[player] for player in table.position["seating"]] == sorted(rolls)
    assert table.game.actor == table.position["superintendent"] == rolls.index(max(rolls))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_mainline_is_dealt_from_ten_cards_and_the_grade_is_rolled(seed):
    kinds = "plains trestle doubleTrack curves tunnel hilly heavyGrade uncontrolledSiding interchange"
    ten = sorted([("plains", 2), *((key, 1) for key in kinds.split())], key=lambda card: roll(seed, "mainline", *card))
    grade = {"gradeUp": "east" if roll(seed, "grade") % 2 == 0 else "west"}
    assert dealt(4, seed=seed).position["mainline"] == [
        {"card": key} | (grade if key == "heavyGrade" else {}) for key, _ in ten[:5]
    ]


@pytest.mark.parametrize(("setting", "size"), [("threeRandom", 3), ("sixRandom", 6)])
def test_whole_hands_come_off_the_top_in_player_order_and_then_the_departments(setting, size):
    table = dealt(3, seed="430", settings={"startingHand": setting})
    assert every_card(table) == shuffled("430", 0, sorted(every_card(table)))
    assert [len(hand) for hand in table.position["hands"]] == [size] * 3


def test_changing_one_cards_count_leaves_the_rest_in_order():
    without = every_card(dealt(settings={"deck": {"hotel": 0}}))
    assert [card for card in every_card(dealt(settings={"deck": {"hotel": 9}})) if card != "hotel"] == without


def test_three_track_and_three_other_takes_the_topmost_of_each_in_deck_order():
    deck = every_card(dealt(2))
    for hand in dealt(2, settings={"startingHand": "threeTrackThreeOther"}).position["hands"]:
        places = [[i for i, card in enumerate(deck) if (card in TRACK) == track][:3] for track in (True, False)]
        taken = sorted(places[0] + places[1])
        assert hand == [deck[i] for i in taken]
        deck = [card for i, card in enumerate(deck) if i not in taken]


def test_a_short_group_is_not_topped_up_unless_no_track_is_left():
    settings = {"startingHand": "threeTrackThreeOther", "deck": NO_CARDS | {"straight": 4, "hotel": 20}}
    hands = dealt(3, settings=settings).position["hands"]
    assert [(hand.count("straight"), hand.count("hotel")) for hand in hands] == [(3, 3), (1, 3), (0, 6)]


def test_hands_and_departments_that_the_deck_cannot_fill_stay_short():
    position = dealt(2, settings={"deck": NO_CARDS | {"hotel": 8}}).position
    assert (position["hands"], position["departments"]) == ([["hotel"] * 6, ["hotel"] * 2], [None] * 3)


def test_the_toolbox_adds_red_flags_last_and_not_from_the_deck():
    plain, toolbox = dealt(2).position, dealt(2, settings={"emergencyToolbox": True}).position
    assert toolbox == plain | {"hands": [[*hand, "redFlags"] for hand in plain["hands"]]}


@pytest.mark.parametrize(
    ("players", "settings", "count"),
    [
        (2, {}, 143),
        (1, {}, 121),
        (2, {"mode": "coop", "pvpCardsAllowed": True}, 121),
        (2, {"pvpCardsAllowed": False, "deck": {"derail": 9, "overpass": 9, "waterColumn": 9}}, 121),
        (1, {"deck": {"facingPointLocks": 2, "straight": 15}}, 122),
        (1, {"startingOffice": "depot", "deck": {"depot": 9}}, 117),
        (1, {"trackSupply": "private", "deck": {"sharpCurveLeft": 9}}, 73),
    ],
)
def test_how_many_cards_are_dealt(players, settings, count):
    assert len(every_card(dealt(players, settings=settings))) == count


@pytest.mark.parametrize("tier", ["whistlePost", "depot"])
def test_a_district_starts_as_limits_office_limits(tier):
    start = {"office": tier, "limits": [-1, 1], "cards": [{"at": [0, 0], "card": "office"}]}
    assert dealt(2, settings={"startingOffice": tier}).position["districts"] == [start] * 2
