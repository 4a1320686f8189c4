import pytest

from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.moves import read_move
from stationmaster.engine.refusals import Refused


@pytest.mark.parametrize(
    "move",
    [
        {"type": "card.play", "card": "depot"},
        {"type": "card.play", "card": "train9"},
        {"type": "card.play", "card": "straight", "at": [1, 0]},
        {"type": "card.play", "card": "refinery", "at": [-1, -1]},
        {"type": "supply.lay", "card": "curveLeft", "at": [1, 1], "arc": "se"},
        {"type": "card.play", "card": "hotel", "at": [0, 1], "host": [0, 0]},
        {"type": "card.play", "card": "overpass", "at": [1, 0]},
        {"type": "card.play", "card": "absSignals", "mainline": 0},
        {"type": "card.play", "card": "cemetery", "seat": 0, "at": [1, 1]},
        {"type": "card.play", "card": "hotbox", "seat": 1, "train": "9b", "index": 0},
        {"type": "switch.dropCars", "train": "X18", "end": "west", "count": 2},
        {"type": "maneuver.flyingSwitch", "train": "9", "count": 1, "route": [[1, 0], [1, -1]]},
        {"type": "interchange.sort", "train": "9", "order": [0, 2, 1]},
        {"type": "mainline.clearance", "allow": False},
    ],
)
def test_a_move_is_written_as_it_was_read_and_what_it_does_not_need_is_ignored(move):
    spare = {"at": "?", "arc": 7, "seat": None, "train": [], "slot": 9, "note": {"why": "a comment"}, "player": 3}
    assert read_move(spare | move, EDITION_1) == read_move(move, EDITION_1)
    assert read_move(spare | move, EDITION_1).to_json(EDITION_1) == move


@pytest.mark.parametrize("where", [{}, {"seat": 0}, {"mainline": 0}])
def test_an_extra_starts_at_a_seat_a_mainline_card_or_neither(where):
    move = {"type": "newTrain.startExtra", "direction": "west", **where}
    assert read_move(move, EDITION_1).to_json(EDITION_1) == move


@pytest.mark.parametrize(
    ("move", "named"),
    [
        *((move, "a move") for move in (None, "draw.deck", ["draw.deck"])),
        *((move, "type") for move in ({}, {"type": "draw"}, {"type": ["draw.deck"]})),
        ({"type": "localOps.choose", "option": "pass"}, "option"),
        *(({"type": "draw.department", "slot": slot}, "slot") for slot in (None, 3, -1, True, 1.0, "1")),
        *(({"type": "card.play", "card": card}, "card") for card in ("poling", "whistlePost", {})),
        *(({"type": "freightAgent.clear", "at": at}, "at") for at in ([1], [1, 2, 3], [True, 0], [1.0, 0], "1,0")),
        ({"type": "card.play", "card": "curveLeft", "at": [1, 1]}, "arc"),
        ({"type": "card.play", "card": "hotel", "at": [1, 1]}, "host"),
        ({"type": "switch.move", "train": 9, "route": []}, "train"),
        ({"type": "switch.move", "train": "9", "route": [1, 0]}, "route"),
        ({"type": "switch.sortConsist", "train": "9", "order": ["1", "0"]}, "order"),
        ({"type": "laborer.advance", "at": [1, 1], "box": "green"}, "box"),
        ({"type": "freightAgent.stock", "at": [1, 1], "car": "hopper:loaded"}, "car"),
        ({"type": "newTrain.placeCar", "car": "hopper"}, "car"),
        ({"type": "newTrain.startExtra", "direction": "east", "seat": 0, "mainline": 0}, "only one"),
        ({"type": "newTrain.startExtra", "seat": 0}, "direction"),
        ({"type": "mainline.clearance", "allow": 1}, "allow"),
    ],
)
def test_a_malformed_move_is_refused_naming_the_field(move, named):
    with pytest.raises(Refused, match=rf"\b{named}\b") as refused:
        read_move(move, EDITION_1)
    assert refused.value.refusal.code == "BAD_MOVE"
