import pytest

from tests.support.boards import board, card, office, train

AT = (1, 1)
EMPTY, LOADED = "boxcar:empty", "boxcar:loaded"
OUT, IN = {"car": LOADED, "way": "out"}, {"car": LOADED, "way": "in"}
FOUR_LABORERS = [card(key, (x, 2), host=AT) for x, key in enumerate(["forklifts", "expressAgency", "teamTrack"])]


def dock(industry="freightHouse", *, modifiers=(), trains=(), position=None, **more):
    """Passengers who could be boarded keep the Cargo turn open whatever the Laborers can do."""
    cards = [card(industry, AT, **more), *modifiers, office(green=["coach:loaded"])]
    trains = [train("8", "coach:empty", "engine", at=(0, 0)), *trains]
    return board(2, phase="cargo", cards=cards, trains=trains, **position or {})


def advance(table, *boxes):
    for box in boxes:
        table.play("laborer.advance", at=AT, box=box)
    return table


def test_four_acts_load_the_westernmost_empty():
    position = {"settings": {"freightPerLoad": 4}}
    table = dock(modifiers=FOUR_LABORERS, green=[LOADED], cars=["tank:empty", EMPTY, EMPTY], position=position)
    assert table.play("laborer.startLoad", at=AT, car="boxcar").card_at(AT)["sign"] == {"men": OUT}
    assert advance(table, "men", "at").position["revenue"] == [0, 0]
    assert advance(table, "work").card_at(AT) == card(
        "freightHouse", [1, 1], cars=["tank:empty", "boxcar:loaded@0", EMPTY]
    )
    assert (table.position["revenue"], table.position["classification"]) == ([4, 0], {EMPTY: 1})


def test_four_acts_unload_the_westernmost_car_not_loaded_here():
    table = dock(modifiers=FOUR_LABORERS, cars=["boxcar:loaded@0", "boxcar:loaded@1", LOADED])
    table.play("laborer.beginUnload", at=AT, car="boxcar")
    assert table.card_at(AT)["sign"] == {"work": {"car": "boxcar:loaded@1", "way": "in"}}
    assert (table.cars(AT), table.game.yard[EMPTY]) == (["boxcar:loaded@0", EMPTY, LOADED], 9)
    assert advance(table, "work", "at", "men").card_at(AT)["red"] == ["boxcar:loaded@1"]
    assert table.position["revenue"] == [1, 0]


def test_a_laborer_does_one_act_a_stage_at_his_own_facility():
    refinery = card("refinery", (2, 1), sign={"men": {"car": "tank:loaded", "way": "out"}})
    table = advance(dock(modifiers=[refinery], sign={"men": OUT}), "men")
    assert table.code("laborer.advance", at=AT, box="at") == "NO_WORKER_LEFT"
    assert table.code("laborer.advance", at=(2, 1), box="men") is None
    assert table.pass_stages().pass_turn().pass_turn().code("laborer.advance", at=AT, box="at") is None


@pytest.mark.parametrize(
    ("state", "code"),
    [
        ({"cars": [EMPTY]}, "NOTHING_TO_DO"),
        ({"green": [LOADED], "cars": ["tank:empty", LOADED]}, "NO_CAR_SPOTTED"),
        ({"green": [LOADED], "cars": [EMPTY], "sign": {"work": OUT}}, "NO_CAR_SPOTTED"),
        ({"green": [LOADED], "cars": [EMPTY] * 2, "sign": {"work": OUT}}, None),
        ({"green": [LOADED], "cars": [EMPTY], "sign": {"at": IN}}, None),
        ({"green": [LOADED], "cars": [EMPTY], "sign": {"men": IN}}, "BOX_OCCUPIED"),
        ({"green": [LOADED], "cars": [EMPTY], "trains": [train("9", at=AT)]}, "TRAIN_ON_TRACK"),
        ({"industry": "grocersWarehouse", "cars": [EMPTY]}, "WRONG_CAR"),
    ],
)
def test_starting_a_load(state, code):
    assert dock(**state).code("laborer.startLoad", at=AT, car="boxcar") == code


@pytest.mark.parametrize(
    ("state", "code"),
    [
        ({"cars": [EMPTY, "tank:loaded"]}, "NO_CAR_SPOTTED"),
        ({"cars": ["boxcar:loaded@0"]}, "LOADED_IN_THIS_DISTRICT"),
        ({"cars": [LOADED], "red": [LOADED], "sign": {"men": OUT, "at": OUT}}, None),
        ({"cars": [LOADED], "sign": {"work": IN}}, "BOX_OCCUPIED"),
        ({"cars": [LOADED], "trains": [train("9", at=AT)]}, "TRAIN_ON_TRACK"),
        ({"cars": [LOADED], "position": {"classification": {EMPTY: 10}}}, "NOT_IN_YARD"),
        ({"industry": "powerPlant", "cars": [LOADED]}, "WRONG_CAR"),
    ],
)
def test_beginning_an_unload(state, code):
    assert dock(**state).code("laborer.beginUnload", at=AT, car="boxcar") == code


@pytest.mark.parametrize(
    ("industry", "kinds"),
    [("powerPlant", {"hopper", "tank"}), ("grocersWarehouse", {"boxcar", "reefer"}), ("mineTipple", set())],
)
def test_an_industry_unloads_only_what_it_receives(industry, kinds):
    table = dock(industry, cars=[LOADED, "hopper:loaded", "reefer:loaded", "tank:loaded"])
    assert {move["car"] for move in table.legal("laborer.beginUnload")} == kinds


@pytest.mark.parametrize(
    ("state", "box", "code"),
    [
        ({}, "at", "NOTHING_TO_DO"),
        ({"sign": {"men": OUT, "at": OUT}}, "men", "BOX_OCCUPIED"),
        ({"sign": {"men": OUT, "at": IN}}, "men", "BOX_OCCUPIED"),
        ({"sign": {"men": OUT, "at": IN}}, "at", "BOX_OCCUPIED"),
        ({"sign": {"men": IN}, "red": [LOADED]}, "men", "INBOUND_BOX_FULL"),
        ({"sign": {"work": OUT}, "trains": [train("9", "engine", EMPTY, at=AT)]}, "work", "NO_CAR_SPOTTED"),
        ({"sign": {"work": OUT}, "cars": [EMPTY], "trains": [train("9", at=AT)]}, "work", None),
    ],
)
def test_advancing_a_load(state, box, code):
    assert dock(**state).code("laborer.advance", at=AT, box=box) == code


def test_laborers_work_only_at_an_industry():
    assert {dock().code("laborer.startLoad", at=at, car="coach") for at in [(0, 0), (1, 0), (9, 9)]} == {"NO_FACILITY"}


def test_the_empty_left_by_an_unload_can_be_loaded_at_once():
    table = dock(modifiers=FOUR_LABORERS, green=[LOADED], cars=[LOADED]).play(
        "laborer.beginUnload", at=AT, car="boxcar"
    )
    assert table.code("laborer.startLoad", at=AT, car="boxcar") is None


def test_every_act_open_to_a_laborer_is_listed():
    table = dock(green=[LOADED], cars=[EMPTY, EMPTY, "boxcar:loaded@1"], sign={"at": OUT})
    acts = {move["type"] for move in table.legal()}
    assert acts == {"laborer.startLoad", "laborer.beginUnload", "laborer.advance", "porter.board", "cargo.end"}
    assert advance(table, "at").code("laborer.beginUnload", at=AT, car="boxcar") == "NO_WORKER_LEFT"


def test_an_industry_that_only_ships_does_not_unload_its_own_kind():
    assert dock("refinery", cars=["tank:loaded"]).code("laborer.beginUnload", at=AT, car="tank") == "WRONG_CAR"


@pytest.mark.parametrize(("ahead", "jammed"), [(IN, True), (OUT, False)])
def test_only_loads_going_opposite_ways_are_called_a_jam(ahead, jammed):
    refusal = dock(sign={"men": OUT, "at": ahead}).refusal("laborer.advance", at=AT, box="men")
    assert ("unjam" in refusal.sentence) == jammed
