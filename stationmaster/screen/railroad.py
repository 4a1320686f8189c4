"""A game without its cards, scores and turn, as a value that a cache can compare."""

from operator import attrgetter

from stationmaster.engine.district import District
from stationmaster.engine.state import Game, Turn
from stationmaster.engine.train import Train

_LEFT_OUT = {
    "seed": "", "deck": (), "departments": [], "salvage": (), "shuffles": 0, "revenue": [], "result": None,
    "phase": "", "asking": "", "seat": 0, "turn": Turn(), "turns_taken": 0, "steps": (),
}  # fmt: skip
_OF_GAME = attrgetter(*(name for name in Game.__slots__ if name not in ("trains", "districts")))
_OF_TRAIN, _OF_DISTRICT = attrgetter(*Train.__slots__), attrgetter(*District.__slots__)


class Railroad(Game):
    """Track, trains, yards and the clock, for reading only. Two are equal when every field is."""

    __slots__ = ("_fields",)
    _fields: tuple[object, ...]

    @classmethod
    def of(cls, game: Game) -> "Railroad":
        railroad = game.share_as(cls)
        railroad.hands = [()] * game.players
        for name, blank in _LEFT_OUT.items():
            setattr(railroad, name, blank)
        trains, districts = map(_OF_TRAIN, game.trains.values()), map(_OF_DISTRICT, game.districts)
        railroad._fields = _OF_GAME(railroad), list(trains), list(districts)
        return railroad

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Railroad) and self._fields == other._fields
