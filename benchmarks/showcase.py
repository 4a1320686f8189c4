"""A crowded board: four players, a district of thirty cards, and four trains at one Office."""

from stationmaster.engine.position.write import card_at
from stationmaster.engine.reading import Json


def _train(id: str, row: str, **place: object) -> Json:
    return {"id": id, "row": row.split(), **place}


_LOADING = {"at": {"car": "hopper:loaded", "way": "out"}}
_UNLOADING = {"work": {"car": "boxcar:loaded@1", "way": "in"}}

_BUSY_DISTRICT = [
    card_at(-3, 0, "turnoutRight", "sw"), card_at(-2, 0, "turnoutLeft", "nw"),
    card_at(-1, 0, "straight", enhancements=["interlocking"]),
    card_at(0, 0, "office", green=["coach:loaded", "coach:loaded"], red=["coach:loaded"]),
    card_at(1, 0, "straight"), card_at(2, 0, "turnoutLeft", "nw"), card_at(3, 0, "turnoutLeft", "se"),
    card_at(-3, -1, "curveRight", "ne"), card_at(-2, -1, "turnoutRight", "sw"),
    card_at(-1, -1, "straight", enhancements=["smallYard"]), card_at(0, -1, "straight", cars=["tank:empty", "caboose"]),
    card_at(1, -1, "turnoutRight", "sw"), card_at(2, -1, "straight"), card_at(3, -1, "curveLeft", "nw"),
    card_at(-2, -2, "curveRight", "ne"), card_at(-1, -2, "refinery", green=["tank:loaded"]),
    card_at(0, -2, "tankFarm", host=[-1, -2]), card_at(1, -2, "curveRight", "ne"),
    card_at(2, -2, "mineTipple", cars=["hopper:empty", "hopper:loaded@0"], sign=_LOADING),
    card_at(3, -2, "prepPlant", host=[2, -2]), card_at(-2, 1, "curveLeft", "se"),
    card_at(-1, 1, "packingSheds", cars=["reefer:empty"]), card_at(0, 1, "restaurant", host=[0, 0]),
    card_at(2, 1, "curveLeft", "se", cars=["boxcar:empty"]),
    card_at(3, 1, "freightHouse", cars=["boxcar:empty"], sign=_UNLOADING), card_at(4, 1, "truckDock", host=[3, 1]),
    card_at(-3, 1, "cityBlocks"), card_at(-4, 1, "hoboJungle"), card_at(-4, -1, "beanery"), card_at(4, -1, "cemetery"),
]  # fmt: skip

LATE_GAME: Json = {
    "day": 4,
    "stage": 7,
    "seating": [1, 0, 2, 3],
    "superintendent": 0,
    "revenue": [14, 11, 9, 12],
    "hands": [["hotel", "train3", "redFlags", "powerPlant"], ["depot"], ["helpers", "hotbox"], ["train1"]],
    "timetable": {"2": "10", "3": "5", "5": "8", "6": "7", "9": "11", "11": "4"},
    "classification": {"coach:empty": 2, "hopper:empty": 3},
    "mainline": [
        {"card": "tunnel"},
        {"card": "trestle"},
        {"card": "heavyGrade", "gradeUp": "west", "modifiers": ["brakeman"]},
        {"card": "doubleTrack"},
        {"card": "hilly"},
    ],
    "districts": [{}, {"office": "terminal", "limits": [-4, 4], "cards": _BUSY_DISTRICT}, {"office": "station"}, {}],
    "trains": [
        _train("5", "engine coach:loaded coach:empty", seat=1, at=[0, 0]),
        _train("10", "caboose hopper:empty reefer:empty engine", seat=1, at=[0, 0]),
        _train("8", "coach:empty tank:empty engine", seat=1, at=[0, 0]),
        _train("X18", "engine boxcar:loaded reefer:loaded coach:loaded caboose", direction="west", seat=1, at=[0, 0]),
        _train("4", "boxcar:loaded boxcar:empty engine", mainline=2, left=2),
        _train("7", "engine coach:loaded hopper:loaded", mainline=4, left=2),
        _train("11", "engine tank:loaded tank:empty caboose"),
    ],
}
