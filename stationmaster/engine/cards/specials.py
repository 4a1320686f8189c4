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


class SpaceUse(NamedTuple):
    name: str
    copies: int
    beside: tuple[str, ...]
    running_only: bool = False


class Special(NamedTuple):
    name: str
    copies: int


ENHANCEMENTS = {
    "interlocking": Enhancement("Interlocking", 1, "running"),
    "yardOffice": Enhancement("Yard Office", 1, "secondary"),
    "smallYard": Enhancement("Small Yard", 1, "secondary"),
    "waterColumn": Enhancement("Water Column", 1, "running", defence=True),
    "overpass": Enhancement("Overpass", 1, on="railroadCrossing", defence=True),
    "absSignals": Enhancement("ABS Signals", 1, "mainline", shapes=()),
    "facingPointLocks": Enhancement("Facing Point Locks", 0, "running", ("straight", "turnout"), beside="interlocking"),
    "telegraph": Enhancement("Telegraph", 0, "running", dispatching=4),
    "telephone": Enhancement("Telephone", 0, on="telegraph", dispatching=8),
    "radio": Enhancement("Radio", 0, on="telephone", dispatching=12),
}

MANEUVERS = {
    "redFlags": Special("Red Flags", 3),
    "flyingSwitch": Special("Flying Switch", 0),
}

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
    "perDiemInventory": Special("Per Diem Inventory", 1),
    "demurrageCharge": Special("Demurrage Charge", 1),
    "customerComplaints": Special("Customer Complaints", 1),
    "outlawed": Special("Outlawed", 1),
    "hotbox": Special("Hotbox", 1),
    "derail": Special("Derail", 2),
    "railroadCrossing": Special("Railroad Crossing", 2),
    "vandalism": Special("Vandalism", 0),
}

# The designers named these and left no effect for them, so they have no key and are never dealt.
NAME_ONLY = (
    "Poling", "Cargo Theft", "Civic Improvement", "Civilian Angel", "Delayed Clearance", "Flares", "Robbery",
    "Service Delays", "Shipper Complaints", "Strike", "Union Hall",
)  # fmt: skip
