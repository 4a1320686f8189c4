"""An edition 2 that exists only in the tests. It changes two numbers, and adds a card, a setting and a move type.

The card is Overtime, a Maneuver that adds `overtimeMoves` Moves to a Switch turn.
Call `register()` to let saves name it, or use `with registered():`. It is then the newest edition.
"""

from contextlib import contextmanager
from dataclasses import replace

from stationmaster.engine import ruleset
from stationmaster.engine.cards.specials import Special
from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.moves import Move
from stationmaster.engine.rules import hand, switching
from stationmaster.engine.rules.rule import MoveType, by_name
from stationmaster.engine.settings import Setting


def _crews(game):
    trains = game.trains_in(game.seat) if "overtime" in game.hand else ()
    return [Move("maneuver.overtime", train=train.id) for train in trains]


def _check(game, move):
    return hand.check_holds(game, "overtime") or switching.check_switchable(game, move.train)


def _work_on(game, move):
    hand.give_up(game, "overtime")
    hand.salvage(game, "overtime")
    game.turn.moves_left += game.settings.value("overtimeMoves")
    game.tell("workedOn", player=game.player, train=move.train, card="overtime")


OVERTIME = MoveType(
    "maneuver.overtime", ("switch",), ("train",), _crews, _check, _work_on, "Keep the crew of {train} on",
    "Play Overtime. ", keeps_turn=True, spends="overtime", events=(("workedOn", "{player} paid {card} on {train}."),),
)  # fmt: skip

EDITION_2 = replace(
    EDITION_1,
    edition=2,
    module=__name__,
    moves=7,
    collision_fine=8,
    maneuvers=EDITION_1.maneuvers
    | {"overtime": Special("Overtime", 12, "Adds Moves", "A Switch turn has more than its {rules.moves} Moves.")},
    settings=EDITION_1.settings
    | {"overtimeMoves": Setting("", "Moves for Overtime", "What each card adds.", span=(1, 3), default=2)},
    move_types=EDITION_1.move_types | by_name(OVERTIME),
)


def register():
    return ruleset.register(EDITION_2)


@contextmanager
def registered():
    try:
        yield register()
    finally:
        ruleset.unregister(EDITION_2)
