"""The order of a Stage. Whatever needs no decision runs by itself."""

from .rules import cargo, local_operations, mainline, make_up, shift, timetable
from .state import PHASES, Game

_ORDER = tuple(PHASES)
_NEXT = dict(zip(_ORDER, _ORDER[1:] + _ORDER[:1], strict=True))
_BEGIN = {"newTrain": timetable.fall_due, "mainline": mainline.begin, "cargo": cargo.begin}
# Each runs until it asks a player something, or its phase is done.
_CARRY_ON = {
    "localOps": local_operations.carry_on,
    "newTrain": make_up.carry_on,
    "mainline": mainline.carry_on,
    "cargo": cargo.carry_on,
    "shift": shift.carry_on,
}


def begin(game: Game, phase: str) -> None:
    game.phase = phase
    game.turns_taken = 0
    if game.listener:
        game.tell("phase", phase=phase)
    if phase in _BEGIN:
        _BEGIN[phase](game)


def run(game: Game) -> None:
    while not game.asking:
        _CARRY_ON[game.phase](game)
        if game.asking or game.result:
            return
        begin(game, _NEXT[game.phase])
