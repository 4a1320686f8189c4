"""The card tables against the rulebook's own figures."""

from collections import Counter

import pytest

from stationmaster.engine.edition1 import EDITION_1
from tests.support.boards import board

COPIES = {
    16: "straight",
    8: "curveRight curveLeft turnoutRight turnoutLeft",
    4: "depot cityBlocks",
    3: "waitingArea redFlags",
    2: "station freightHouse mineTipple powerPlant restaurant iceHouse truckDock forklifts realignment derail "
    "railroadCrossing",
    0: "sharpCurveRight sharpCurveLeft facingPointLocks telegraph telephone radio flyingSwitch sectionHouse vandalism",
}
DOCKS = "freightHouse packingSheds grocersWarehouse"


def test_copies_of_each_card_and_of_each_group():
    listed = {key: copies for copies, keys in COPIES.items() for key in keys.split()}
    assert {key: card.copies for key, card in EDITION_1.cards.items() if card.copies != 1} == listed
    groups = Counter(card.group for card in EDITION_1.cards.values() for _ in range(card.copies))
    assert list(groups.values()) == [48, 7, 9, 23, 22, 6, 5, 3, 11, 9]


def test_offices():
    assert [
        (office.tracks, office.porters, office.green, office.red, office.control_point)
        for office in EDITION_1.offices.values()
    ] == [
        (1, 0, 0, 0, False),
        (2, 1, 1, 1, True),
        (3, 2, 2, 2, True),
        (4, 3, 3, 3, True),
    ]


def test_industries():
    assert {
        key: (" ".join(card.cars), card.green, card.red, card.laborers) for key, card in EDITION_1.industries.items()
    } == {
        "freightHouse": ("boxcar", 1, 1, 1),
        "mineTipple": ("hopper", 1, 0, 1),
        "refinery": ("tank", 1, 0, 1),
        "powerPlant": ("hopper tank", 0, 1, 1),
        "packingSheds": ("reefer", 1, 0, 1),
        "grocersWarehouse": ("boxcar reefer", 0, 1, 1),
    }


def test_modifiers():
    assert {
        key: (" ".join(card.hosts), card.green, card.red, card.workers) for key, card in EDITION_1.modifiers.items()
    } == {
        **dict.fromkeys(["waitingArea", "restaurant", "hotel"], ("office", 1, 0, 1)),
        "iceHouse": ("packingSheds grocersWarehouse", 1, 0, 1),
        "truckDock": (DOCKS, 0, 1, 0),
        "forklifts": (DOCKS, 1, 0, 1),
        "localSmallGroceries": ("grocersWarehouse", 0, 0, 1),
        "expressAgency": ("freightHouse", 1, 0, 1),
        "teamTrack": ("freightHouse", 0, 1, 1),
        "prepPlant": ("mineTipple", 1, 0, 1),
        "coalConveyor": ("mineTipple", 0, 0, 1),
        "coalPile": ("powerPlant", 0, 1, 1),
        **dict.fromkeys(["rotaryDumper", "transmissionLines"], ("powerPlant", 0, 0, 1)),
        "tankFarm": ("refinery", 1, 0, 1),
        "pipeline": ("refinery", 1, 0, 0),
        "orchards": ("packingSheds", 1, 0, 1),
    }


@pytest.mark.parametrize(
    ("ids", "fast", "freight", "coaches", "cabooses"),
    [
        ("1 2", True, 0, 3, 0),
        ("3 4", True, 2, 0, 0),
        ("5 6", True, 0, 2, 0),
        ("7 8", False, 1, 1, 0),
        ("9 10 X13 X21", False, 3, 0, 1),
        ("11 12 X15", False, 2, 0, 1),
        ("X14", True, 2, 0, 1),
        ("X16", True, 0, 0, 0),
        ("X17", True, 0, 1, 0),
        ("X18", False, 2, 1, 1),
        ("X19", False, 1, 2, 0),
        ("X20", False, 2, 1, 0),
        ("X22", False, 0, 0, 1),
    ],
)
def test_each_trains_speed_and_consist(ids, fast, freight, coaches, cabooses):
    for id in ids.split():
        if id.startswith("X"):
            key = f"extra{id[1:]}"
            table = board(hand=[key], mainline=["hilly"] * 2).choose("draw").play_card(key).pass_turn()
        else:
            table = board(phase="newTrain", timetable={"1": id}, mainline=["hilly"] * 2)
        while table.position["phase"] == "newTrain":
            move = table.legal()[0]
            table.play(move.pop("type"), **move)
        kinds = Counter("freight" if car.freight else car.kind for car in table.row(id))
        assert kinds == Counter(engine=1, freight=freight, coach=coaches, caboose=cabooses)
        assert table.place(id)["left"] == (1 if fast else 2)


@pytest.mark.parametrize(
    ("rule", "ids"),
    [
        ("no_switching", "1 2 5 6 X16 X17 X18 X19"),
        ("expedited", "1 2 3 4 5 6 X14 X19"),
        ("terminals_only", "1 2"),
        ("one_freight", "3 4"),
        ("coach_stays", "7 8"),
        ("drop_only", "X13"),
        ("speeches", "X17"),
        ("no_passenger_work", "X19"),
        ("empties_only", "X22"),
    ],
)
def test_no_other_train_has_a_special_rule(rule, ids):
    assert {card.id for card in EDITION_1.trains_by_id.values() if getattr(card, rule)} == set(ids.split())
