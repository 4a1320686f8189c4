"""The Timetabled trains and the Extras."""

from typing import NamedTuple


class TrainCard(NamedTuple):
    number: int
    title: str
    fast: bool = False
    freight: int = 0
    coaches: int = 0
    caboose: bool = False
    freight_kind: str = ""
    freight_state: str = ""
    no_switching: bool = False
    drop_only: bool = False
    empties_only: bool = False
    one_freight: bool = False
    coach_stays: bool = False
    expedited: bool = False
    speeches: bool = False
    terminals_only: bool = False
    no_passenger_work: bool = False
    designers_name: bool = True
    extra: bool = False
    copies: int = 1

    @property
    def key(self) -> str:
        return f"extra{self.number}" if self.extra else f"train{self.number}"

    @property
    def id(self) -> str:
        return f"X{self.number}" if self.extra else str(self.number)

    @property
    def name(self) -> str:
        return f"Extra {self.number}" if self.extra else f"Train {self.number}"

    @property
    def direction(self) -> str:
        """The way that a Timetabled train runs."""
        return "west" if self.number % 2 else "east"


_WESTBOUND = (
    TrainCard(1, "Limited", fast=True, coaches=3, terminals_only=True, no_switching=True, expedited=True,
              designers_name=False),
    TrainCard(3, "Express", fast=True, freight=2, one_freight=True, expedited=True),
    TrainCard(5, "Sparrow", fast=True, coaches=2, no_switching=True, expedited=True),
    TrainCard(7, "Local", freight=1, coaches=1, coach_stays=True),
    TrainCard(9, "Heavy Freight", freight=3, caboose=True, designers_name=False),
    TrainCard(11, "Drag Freight", freight=2, caboose=True, designers_name=False),
)  # fmt: skip
_EXTRAS = (
    TrainCard(13, "Empties Extra", freight=3, freight_state="empty", caboose=True, drop_only=True,
              designers_name=False),
    TrainCard(14, "Reefer Block", fast=True, freight=2, freight_kind="reefer", freight_state="loaded", caboose=True,
              expedited=True, designers_name=False),
    TrainCard(15, "Yard Transfer", freight=2, caboose=True, designers_name=False),
    TrainCard(16, "Light Engine", fast=True, no_switching=True),
    TrainCard(17, "Campaign Train", fast=True, coaches=1, no_switching=True, speeches=True),
    TrainCard(18, "Circus Train", freight=2, coaches=1, caboose=True, no_switching=True),
    TrainCard(19, "Military Train", freight=1, coaches=2, no_switching=True, no_passenger_work=True, expedited=True),
    TrainCard(20, "Mixed Extra", freight=2, coaches=1, designers_name=False),
    TrainCard(21, "Freight Extra", freight=3, caboose=True, designers_name=False),
    TrainCard(22, "Pee-Dee", caboose=True, empties_only=True),
)  # fmt: skip
_TIMETABLED = tuple(card._replace(number=card.number + eastbound) for card in _WESTBOUND for eastbound in (0, 1))

TRAINS = {card.key: card for card in (*_TIMETABLED, *(card._replace(extra=True) for card in _EXTRAS))}
