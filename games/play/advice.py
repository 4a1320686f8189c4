"""A player asking for a hint, or for the switching planner."""

import re
from typing import Any

from stationmaster.bots.advice import cars_in_district
from stationmaster.bots.planner import CarAt
from stationmaster.engine.refusals import NOT_YOUR_TURN, Reason, Refused
from stationmaster.server.queueing import queue_task

from .live import LiveTable
from .write_path import amending

NO_HINTS = Reason("NO_HINTS", "settings", "Hints are off at this table. The host chooses that when making it.")
NO_PLANNER = Reason(
    "NO_HINTS", "switching", "The planner works in a turn in which you can switch, and not in a lesson or puzzle."
)
NO_SUCH_CAR = Reason("BAD_MOVE", "switching", "Pick a car in your district, and a square to leave it on.")

_CAR = re.compile(r"(-?\d{1,4}),(-?\d{1,4}) (\w{0,3}) (\d)", re.ASCII)
_SQUARE = re.compile(r"(-?\d{1,4}),(-?\d{1,4})", re.ASCII)


def ask(table: LiveTable, player: int, message: dict[str, Any]) -> None:
    if table.actor != player:
        raise Refused(NOT_YOUR_TURN())
    trip = None
    if message["type"] == "hint" and not table.info.hints:
        raise Refused(NO_HINTS())
    if message["type"] == "plan":
        if not table.info.planner or table.board.game.asking not in ("option", "switch"):
            raise Refused(NO_PLANNER())
        trip = _read_trip(table, message)
    aid = "planner" if trip else "hints"
    if aid not in table.info.seats[player].aids:
        with amending(table.info.key) as change:
            change.add_aid(player, aid)
    queue_task("games.tasks.advise", table.info.key, player, table.revision, trip, slow=True)


def _read_trip(table: LiveTable, message: dict[str, Any]) -> list[Any]:
    car, to = _CAR.fullmatch(str(message.get("car"))), _SQUARE.fullmatch(str(message.get("to")))
    if not car or not to:
        raise Refused(NO_SUCH_CAR())
    at, goal = (int(car[1]), int(car[2])), (int(to[1]), int(to[2]))
    game = table.board.game
    if CarAt(at, car[3], int(car[4])) not in cars_in_district(game) or goal not in game.district.layout.cards:
        raise Refused(NO_SUCH_CAR())
    return [*at, car[3], int(car[4]), *goal]
