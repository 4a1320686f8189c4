"""Enhancements, Maneuvers and the cards played on an opponent."""

from typing import NamedTuple


class Enhancement(NamedTuple):
    name: str
    copies: int
    track: str = ""
    shapes: tuple[str, ...] = ("straight",)
    on: str = ""
    beside: str = ""
    dispatching: int = 0
    defence: bool = False
    # The few words on its face, and what it does. The second may name the numbers of the `rules`.
    summary: str = ""
    effect: str = ""


class SpaceUse(NamedTuple):
    name: str
    copies: int
    beside: tuple[str, ...]
    running_only: bool = False


class Special(NamedTuple):
    """A Maneuver or an Action."""

    name: str
    copies: int
    summary: str
    effect: str


ENHANCEMENTS = {
    "interlocking": Enhancement(
        "Interlocking", 1, "running", summary="Holds trains at the Limits",
        effect="A train that would hit another as it arrives waits at the Limits instead. It doesn't see cars.",
    ),
    "yardOffice": Enhancement(
        "Yard Office", 1, "secondary", summary="Receives freight trains",
        effect="An arriving train with no coach may be taken straight here, if the way is clear.",
    ),
    "smallYard": Enhancement(
        "Small Yard", 1, "secondary", summary="Sorts a train",
        effect="For one Move, a train standing here is put in any order.",
    ),
    "waterColumn": Enhancement(
        "Water Column", 1, "running", defence=True, summary="Removes Watertowers",
        effect="Every Watertower in your district leaves the game.",
    ),
    "overpass": Enhancement(
        "Overpass", 1, on="railroadCrossing", defence=True, summary="Bridges a crossing",
        effect="Trains may stop on the crossing again.",
    ),
    "absSignals": Enhancement(
        "ABS Signals", 1, "mainline", shapes=(), summary="Protects a Mainline card",
        effect="No train may follow another onto this card, so nothing is hit from behind here.",
    ),
    "facingPointLocks": Enhancement(
        "Facing Point Locks", 0, "running", ("straight", "turnout"), beside="interlocking", summary="Prevents a Derail",
        effect="Derail can't be played on your district.",
    ),
    "telegraph": Enhancement("Telegraph", 0, "running", dispatching=4, summary="Sends trains against traffic"),
    "telephone": Enhancement("Telephone", 0, on="telegraph", dispatching=8, summary="Sends trains against traffic"),
    "radio": Enhancement("Radio", 0, on="telephone", dispatching=12, summary="Sends trains against traffic"),
}  # fmt: skip

MANEUVERS = {
    "redFlags": Special(
        "Red Flags", 3, summary="Stops a collision",
        effect="Protects a train on the Mainline from followers, or stops one that is about to collide at your "
        "Office. While you hold it, you may keep {rules.hand_limit_with_red_flags} cards.",
    ),
    "flyingSwitch": Special(
        "Flying Switch", 0, summary="Rolls cars to an industry",
        effect="In a Switch turn, for one Move, cars roll off one end of a train, over clear track, to an industry.",
    ),
}  # fmt: skip

_TRACK = ("straight", "curve", "turnout")

SPACE_USE = {
    "cityBlocks": SpaceUse("City Blocks", 4, (*_TRACK, "limits")),
    "tenderloin": SpaceUse("Tenderloin", 1, (*_TRACK, "limits")),
    "flopHouse": SpaceUse("Flop House", 1, _TRACK),
    "engineShops": SpaceUse("Engine Shops", 1, _TRACK),
    "beanery": SpaceUse("Beanery", 1, _TRACK),
    "cemetery": SpaceUse("Cemetery", 1, _TRACK),
    "sectionHouse": SpaceUse("Section House", 0, _TRACK),
    "watertower": SpaceUse("Watertower", 1, ("straight", "turnout"), running_only=True),
    "hoboJungle": SpaceUse("Hobo Jungle", 1, ("straight", "turnout", "limits"), running_only=True),
}

ACTIONS = {
    "perDiemInventory": Special(
        "Per Diem Inventory", 1, summary="Fines idle empties",
        effect="An opponent loses 1 Revenue for every {rules.cars_per_fine} empty cars standing on their Secondary "
        "Track.",
    ),
    "demurrageCharge": Special(
        "Demurrage Charge", 1, summary="Fines idle loads",
        effect="An opponent loses 1 Revenue for every {rules.cars_per_fine} loaded freight cars standing on their "
        "Secondary Track.",
    ),
    "customerComplaints": Special(
        "Customer Complaints", 1, summary="Fines waiting passengers",
        effect="An opponent loses 1 Revenue for every {rules.cars_per_fine} coaches waiting in their Office's green "
        "box.",
    ),
    "outlawed": Special(
        "Outlawed", 1, summary="Delays a rival's train",
        effect="A train that has just arrived at an opponent's Office sits out its next step.",
    ),
    "hotbox": Special(
        "Hotbox", 1, summary="Delays a rival's train",
        effect="Name a car of a train that has just arrived at an opponent's Office. The train can't leave with that"
        " car, for {rules.hotbox_steps} steps at most.",
    ),
    "derail": Special(
        "Derail", 2, summary="Delays a rival's train",
        effect="A train standing in an opponent's district can't be switched or leave until the next Stage is over.",
    ),
    "railroadCrossing": Special(
        "Railroad Crossing", 2, summary="No stopping there",
        effect="Stays on a bare straight in an opponent's district. No train may stop there.",
    ),
    "vandalism": Special(
        "Vandalism", 0, summary="Empties a boxcar",
        effect="In an opponent's district with a Hobo Jungle, a train's loaded boxcar is swapped for an empty one.",
    ),
}  # fmt: skip

# The designers named these and left no effect for them, so they have no key and are never dealt.
NAME_ONLY = (
    "Poling", "Cargo Theft", "Civic Improvement", "Civilian Angel", "Delayed Clearance", "Flares", "Robbery",
    "Service Delays", "Shipper Complaints", "Strike", "Union Hall",
)  # fmt: skip
