"""Offices, industries and the Modifiers that serve them."""

from typing import NamedTuple


class Office(NamedTuple):
    name: str
    copies: int
    tracks: int
    porters: int
    green: int
    red: int
    control_point: bool = True


class Industry(NamedTuple):
    name: str
    copies: int
    cars: tuple[str, ...]
    green: int
    red: int
    locked_out_by: tuple[str, ...]
    laborers: int = 1


class Modifier(NamedTuple):
    name: str
    copies: int
    hosts: tuple[str, ...]
    green: int = 0
    red: int = 0
    workers: int = 0
    designers_name: bool = False


class Facility(NamedTuple):
    """An Office or industry, with what its Modifiers add."""

    card: str
    kinds: tuple[str, ...]
    green: int
    red: int
    workers: int
    modifiers: tuple[str, ...] = ()

    def served_by(self, key: str, modifier: Modifier) -> "Facility":
        return Facility(
            self.card,
            self.kinds,
            self.green and self.green + modifier.green,
            self.red and self.red + modifier.red,
            self.workers and self.workers + modifier.workers,
            (*self.modifiers, key),
        )


OFFICES = {
    "whistlePost": Office("Whistle Post", 0, tracks=1, porters=0, green=0, red=0, control_point=False),
    "depot": Office("Depot", 4, tracks=2, porters=1, green=1, red=1),
    "station": Office("Station", 2, tracks=3, porters=2, green=2, red=2),
    "terminal": Office("Terminal", 1, tracks=4, porters=3, green=3, red=3),
}

INDUSTRIES = {
    "freightHouse": Industry("Freight House", 2, ("boxcar",), 1, 1, ("grocersWarehouse",)),
    "mineTipple": Industry("Mine Tipple", 2, ("hopper",), 1, 0, ("powerPlant",)),
    "refinery": Industry("Refinery", 1, ("tank",), 1, 0, ("powerPlant",)),
    "powerPlant": Industry("Power Plant", 2, ("hopper", "tank"), 0, 1, ("mineTipple", "refinery")),
    "packingSheds": Industry("Packing Sheds", 1, ("reefer",), 1, 0, ("grocersWarehouse",)),
    "grocersWarehouse": Industry("Grocer's Warehouse", 1, ("boxcar", "reefer"), 0, 1, ("packingSheds", "freightHouse")),
}

_DOCKS = ("freightHouse", "packingSheds", "grocersWarehouse")
_COLD_STORES = ("packingSheds", "grocersWarehouse")

MODIFIERS = {
    "waitingArea": Modifier("Waiting Area", 3, ("office",), green=1, workers=1, designers_name=True),
    "restaurant": Modifier("Restaurant", 2, ("office",), green=1, workers=1, designers_name=True),
    "hotel": Modifier("Hotel", 1, ("office",), green=1, workers=1, designers_name=True),
    "iceHouse": Modifier("Ice House", 2, _COLD_STORES, green=1, workers=1, designers_name=True),
    "truckDock": Modifier("Truck Dock", 2, _DOCKS, red=1, designers_name=True),
    "forklifts": Modifier("Forklifts", 2, _DOCKS, green=1, workers=1, designers_name=True),
    "localSmallGroceries": Modifier("Local Small Groceries", 1, ("grocersWarehouse",), workers=1, designers_name=True),
    "expressAgency": Modifier("Express Agency", 1, ("freightHouse",), green=1, workers=1),
    "teamTrack": Modifier("Team Track", 1, ("freightHouse",), red=1, workers=1),
    "prepPlant": Modifier("Prep Plant", 1, ("mineTipple",), green=1, workers=1),
    "coalConveyor": Modifier("Coal Conveyor", 1, ("mineTipple",), workers=1),
    "coalPile": Modifier("Coal Pile", 1, ("powerPlant",), red=1, workers=1),
    "rotaryDumper": Modifier("Rotary Dumper", 1, ("powerPlant",), workers=1),
    "transmissionLines": Modifier("Transmission Lines", 1, ("powerPlant",), workers=1),
    "tankFarm": Modifier("Tank Farm", 1, ("refinery",), green=1, workers=1),
    "pipeline": Modifier("Pipeline", 1, ("refinery",), green=1),
    "orchards": Modifier("Orchards", 1, ("packingSheds",), green=1, workers=1),
}

SIGN_BOXES = ("men", "at", "work")
