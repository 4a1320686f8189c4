"""A board that uses every key of a position, and on which nearly every move and card is soon legal."""

from tests.support.boards import board, card, district, office, siding, spur, train


def busy_board(**changes):
    west = district(
        office(green=["coach:loaded"], cars=["coach:empty"], carsWest=1),
        card("straight", (-1, 0), enhancements=["interlocking", "telegraph"]),
        *siding(-4, enhancements=["smallYard", "yardOffice"]),
        *spur("freightHouse", green=["boxcar:loaded"]),
        card("straight", (3, -1), cars=["boxcar:empty", "tank:loaded@1"]),
        card("forklifts", (3, -2), host=(2, -1)),
        card("hotel", (0, 1), host=(0, 0)),
        office="station",
        limits=(-5, 3),
    )
    east = district(
        office(red=["coach:loaded@0"]),
        card("straight", (-1, 0), enhancements=["railroadCrossing"]),
        card("turnoutLeft", (1, 0), "nw"),
        card("sharpCurveLeft", (1, 1), "se"),
        card("powerPlant", (2, 1), cars=["hopper:loaded"], sign={"at": {"car": "tank:loaded", "way": "in"}}),
        card("hoboJungle", (2, -1)),
        card("watertower", (-1, 1)),
    )
    position = {
        "day": 1,
        "stage": 2,
        "phase": "localOps",
        "revenue": [3, -1],
        "hands": [["flyingSwitch", "redFlags", "vandalism", "extra17"], ["hotbox", "derail", "turnoutRight"]],
        "collisions": {"today": 0, "total": 1},
        "timetable": {"3": "3", "5": "8"},
        "classification": {"coach:empty": 2},
        "mainline": ["interchange", {"card": "heavyGrade", "gradeUp": "west", "modifiers": ["helpers"]}, "curves"],
        "districts": [west, east],
        "trains": [
            train("10", "caboose", "coach:loaded", "engine", "boxcar:empty", at=(0, 0)),
            train("X21", "caboose", "hopper:empty", "boxcar:loaded", "engine", mainline=0, left=2),
            train("7", "engine", "boxcar:loaded", "coach:empty", seat=1, waiting=True),
        ],
    }
    return board(2, **{"settings": {"days": 2, "trackSupply": "private"}} | position | changes)
