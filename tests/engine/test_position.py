import re

import pytest

from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.reading import Unreadable
from stationmaster.engine.saves import Save
from stationmaster.engine.settings import read_settings
from tests.engine.dice import roll
from tests.support.boards import NAMES, Table, board, card, dealt, district, office, plain, spur, train
from tests.support.busy_board import busy_board

BOX, LOAD = "boxcar:empty", "boxcar:loaded"


def over_the_deal(position, players=2, **settings):
    return Table(Save("test", NAMES[:players], read_settings(settings, players, EDITION_1), (), plain(position)))


def test_an_empty_position_is_the_deal():
    assert over_the_deal({"departments": ["hotel"], "deck": 1}).position == dealt(2).position


def test_a_written_position_reads_back_the_same():
    position = busy_board().position
    assert over_the_deal(position, days=2, trackSupply="private").position == position


def test_how_a_position_is_written():
    sign = {"men": {"car": "hopper:loaded", "way": "out"}}
    cards = [card("prepPlant", (3, -2), host=(2, -1)), *spur("mineTipple", cars=["caboose"], sign=sign)]
    trains = [train("10", at=(0, 0)), train("7", mainline=1), train("9", seat=0, waiting=True), train("8")]
    position = board(cards=cards, limits=(-2, 2), trains=trains, classification={BOX: 0, LOAD: 1}).position
    assert position["districts"][0]["cards"] == [
        {"at": [-1, 0], "card": "straight"},
        {"at": [0, 0], "card": "office"},
        {"at": [1, -1], "card": "curveRight", "arc": "ne", "cars": ["caboose"]},
        {"at": [1, 0], "card": "turnoutRight", "arc": "sw"},
        {"at": [2, -1], "card": "mineTipple", "sign": sign},
        {"at": [3, -2], "card": "prepPlant", "host": [2, -1]},
    ]
    assert position["trains"] == [
        {"id": "10", "direction": "east", "row": ["engine"], "seat": 0, "at": [0, 0]},
        {"id": "7", "direction": "west", "row": ["engine"], "mainline": 1, "left": 1},
        {"id": "9", "direction": "west", "row": ["engine"], "seat": 0, "waiting": True},
        {"id": "8", "direction": "east", "row": ["engine"]},
    ]
    assert (position["classification"], position["mainline"]) == ({LOAD: 1}, [{"card": "plains"}] * 2)


def test_trains_are_listed_in_the_order_in_which_they_came_and_an_advance_does_not_count():
    trains = [train("7", mainline=1, left=1), train("12", mainline=0, left=2), train("10", at=(-1, 0))]
    assert list(board(phase="mainline", mainline=["curves"] * 2, trains=trains).game.trains) == ["12", "10", "7"]


def test_named_cars_come_out_of_the_yard_and_named_cards_leave_the_deck_alone():
    table = over_the_deal(
        {"hands": [["terminal"] * 3, []], "classification": {BOX: 3}, "trains": [train("9", "engine", BOX)]}
    )
    assert table.game.yard[BOX] == 6
    assert (table.game.deck, table.game.departments) == (dealt(2).game.deck, dealt(2).game.departments)


def test_the_defaults():
    position = over_the_deal(
        {
            "seating": dealt(2).position["seating"][::-1],
            "collisions": {"today": 2},
            "mainline": [{"card": "heavyGrade"}, {"card": "plains", "gradeUp": "east"}, {"card": "hilly"}],
            "districts": [{}, {}],
            "trains": [train("9", mainline=0), train("1", mainline=2)],
        },
        startingOffice="depot",
    ).position
    assert position["superintendent"] == dealt(2).position["superintendent"]
    assert position["collisions"] == {"today": 2, "total": 2}
    assert [entry.get("gradeUp") for entry in position["mainline"]] == [
        ("east", "west")[roll("test", "grade") % 2],
        None,
        None,
    ]
    assert [(entry["office"], entry["limits"]) for entry in position["districts"]] == [("depot", [-1, 1])] * 2
    assert [entry["left"] for entry in position["trains"]] == [3, 1]


def test_cars_lie_west_only_of_a_train():
    assert "carsWest" not in board(cards=[card("straight", (1, 0), cars=[BOX], carsWest=1)]).card_at((1, 0))


@pytest.mark.parametrize(
    ("phase", "due"), [("localOps", True), ("newTrain", True), ("mainline", False), ("cargo", False)]
)
def test_the_stages_train_falls_due_only_if_its_phase_is_still_to_come(phase, due):
    assert (board(phase=phase, timetable={"1": "9"}).pass_stages().game.asking == "cars") == due


def test_an_extra_from_a_position_goes_to_salvage_even_as_a_second_copy():
    assert board(phase="mainline", hand=["extra16"], trains=[train("X16", mainline=1)]).game.salvage == ("extra16",)


def test_unjoined_track_any_consist_two_trains_in_a_region_and_extra_copies_are_allowed():
    trains = [train("2", BOX, "caboose", "engine", mainline=0), train("4", mainline=0)]
    table = board(cards=[card("curveLeft", (2, 9), "se")], hand=["terminal"] * 5, trains=trains)
    assert table.place("2") == table.place("4")


def out(car):
    return {"car": car, "way": "out"}


IMPOSSIBLE = [
    ("weather", {"weather": "fair"}),
    ("day", {"day": 6}),
    ("stage", {"stage": 13}),
    ("phase", {"phase": "shift"}),
    ("seating", {"players": 2, "seating": [0, 0]}),
    ("seating", {"players": 2, "seating": [0]}),
    ("superintendent", {"superintendent": 1}),
    ("revenue", {"revenue": [1, 2]}),
    ("revenue", {"revenue": [1.5]}),
    ("hands", {"hands": []}),
    ("hands", {"hand": ["poling"]}),
    ("collisions", {"collisions": {"today": -1}}),
    *(("timetable", {"timetable": given}) for given in ({"13": "9"}, {"1": "X13"}, {"1": "9b"}, {"1": "9", "2": "9"})),
    *(("classification", {"classification": given}) for given in ({BOX: 11}, {"caboose": 1}, {BOX: -1})),
    ("mainline", {"mainline": ["plains"]}),
    ("mainline[1].card", {"mainline": ["plains", "desert"]}),
    ("modifiers", {"mainline": ["plains", {"card": "plains", "modifiers": ["helpers"]}]}),
    ("modifiers", {"mainline": ["plains", {"card": "plains", "modifiers": ["absSignals"] * 2}]}),
    ("modifiers", {"mainline": ["plains", {"card": "heavyGrade", "modifiers": ["airbrakes"]}]}),
    ("districts", {"districts": [district()] * 2}),
    ("office", {"office": "palace"}),
    ("limits", {"limits": (0, 1)}),
    *(
        ("cards[0]", {"cards": [entry]})
        for entry in [
            card("straight", (0, 0)),
            card("office", (1, 0)),
            card("straight", (3, 0)),
            card("straight", (4, 1)),
            card("curveLeft", (1, 0), "se"),
            card("refinery", (1, 0)),
            card("curveLeft", (1, 1), "sw"),
            card("train9", (1, 1)),
            card("hotel", (1, 1)),
            card("hotel", (2, 1), host=(0, 0)),
            card("pipeline", (1, 1), host=(0, 0)),
            card("straight", (1, 0), colour="red"),
            card("straight", (1, 0), cars=[BOX] * 5),
            card("straight", (1, 0), cars=["engine"]),
            card("straight", (1, 0), cars=["boxcar:loaded@1"]),
            card("straight", (1, 0), cars=[BOX], carsWest=2),
            card("straight", (1, 0), cars=[BOX], enhancements=["railroadCrossing"]),
            card("turnoutLeft", (1, 0), "se", cars=[BOX]),
            card("turnoutLeft", (1, 0), "se", enhancements=["railroadCrossing"]),
            card("cemetery", (1, 1), cars=[BOX]),
            card("straight", (1, 0), enhancements=["smallYard"]),
            card("straight", (1, 0), enhancements=["telegraph"] * 2),
            card("straight", (1, 0), green=[LOAD]),
            office(cars=[BOX]),
            office(green=["coach:loaded"] * 2),
            office(red=["coach:empty"]),
            office(sign={"men": out("coach:loaded")}),
            card("refinery", (1, 1), green=[LOAD]),
            card("refinery", (1, 1), red=["tank:loaded"]),
            card("powerPlant", (1, 1), sign={"men": out("tank:loaded")}),
            card("refinery", (1, 1), sign={"men": {"car": "tank:loaded", "way": "up"}}),
        ]
    ),
    ("cards[1]", {"cards": [card("straight", (1, 1))] * 2}),
    ("cards[1]", {"cards": [card("refinery", (1, 1)), card("refinery", (2, 1))]}),
    ("cards[1]", {"cards": [card("refinery", (1, 1)), card("powerPlant", (2, 1))]}),
    ("cards[1]", {"cards": [card("hotel", (x, 1), host=(0, 0)) for x in (0, 1)]}),
    *(
        ("trains[0]", {"cards": [*spur(), card("cemetery", (1, 1))], "trains": [entry]})
        for entry in [
            train("13"),
            train("X13b"),
            train("9", direction="east"),
            train("X13", direction=None),
            train("9", BOX),
            train("9", "engine", "engine"),
            train("9", "engine", *[BOX] * 5),
            train("9", at=(1, 0)),
            train("9", at=(1, 1)),
            train("9", at=(5, 5)),
            train("9", seat=1, at=(0, 0)),
            train("9", seat=0),
            train("9", at=(0, 0), mainline=0),
            train("9", mainline=2),
            train("9", mainline=0, left=2),
            train("9", mainline=0, left=0),
            train("X13", mainline=0, waiting=True),
        ]
    ),
    ("trains[1]", {"trains": [train("9"), train("9")]}),
    ("trains[1]", {"trains": [train("9", at=(1, 0)), train("7", at=(1, 0))]}),
    ("trains[1]", {"trains": [train("9", at=(0, 0)), train("7", at=(0, 0))], "office": "whistlePost"}),
    ("trains[1]", {"trains": [train(id, "engine", *["caboose"] * 4) for id in "79"]}),
    ("trains[2]", {"trains": [train(id, mainline=0) for id in "123"], "mainline": ["doubleTrack"] * 2}),
    ("trains[4]", {"trains": [train(id) for id in "12345"]}),
]


@pytest.mark.parametrize(("key", "position"), IMPOSSIBLE)
def test_an_impossible_position_is_refused_in_one_sentence_naming_the_key(key, position):
    with pytest.raises(Unreadable, match=re.escape(key)) as refused:
        board(**position)
    assert re.fullmatch(r"position(?!.*\. ).*\.", str(refused.value))
