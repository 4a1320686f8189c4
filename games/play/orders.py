"""Standing orders: the only moves that are ever made for a person."""

from collections.abc import Collection

from stationmaster.bots import Choice, decide
from stationmaster.engine.moves import Move
from stationmaster.engine.play import legal_moves
from stationmaster.engine.rules import clearance, mainline
from stationmaster.engine.state import Game
from stationmaster.engine.view import SeatView

ORDERS = "orders"
# Each is named for the question that it answers.
STANDING_ORDERS = {"clearance": "Always deny a follower", "cargo": "Work all my cargo", "cars": "Pick cars for me"}

# Under these the quick bot chooses.
BOT_CHOOSES = ("cargo", "cars")

_NEVER = ("cargo.end", "newTrain.secondSection")


def covers(orders: Collection[str], game: Game, sealed: bool) -> bool:
    if game.asking not in orders or (sealed and game.asking in BOT_CHOOSES):
        return False
    # A train that would be dispatched against traffic is no follower.
    return game.asking != "clearance" or not clearance.clearance_for(game, mainline.stepping(game)).device


def obey(view: SeatView, seed: str) -> list[Choice]:
    move = (
        Move("mainline.clearance", allow=False) if view.asking == "clearance" else decide("quick", view, seed)[0].move
    )
    if move.type in _NEVER:
        move = next(other for other in legal_moves(view) if other.type not in _NEVER)
    return [Choice(move, f"Standing order: {STANDING_ORDERS[view.asking].lower()}.")]
