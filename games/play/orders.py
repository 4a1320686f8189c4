"""Standing orders: the only choices that are ever made for a person."""

from collections.abc import Collection

from stationmaster.bots import Choice, decide
from stationmaster.engine.choiceless import choiceless_work
from stationmaster.engine.moves import Move
from stationmaster.engine.play import legal_moves
from stationmaster.engine.rules import clearance, mainline
from stationmaster.engine.state import Game
from stationmaster.engine.view import SeatView, seat_view

ORDERS = "orders"
PLAIN_WORK = "plainWork"
# The others are each named for the question that they answer.
STANDING_ORDERS = {
    "clearance": "Always deny a follower",
    PLAIN_WORK: "Do the work that needs no choice",
    "cargo": "Work all my cargo",
    "cars": "Pick cars for me",
}
# Under these the quick bot chooses.
BOT_CHOOSES = ("cargo", "cars")

_NEVER = ("cargo.end", "newTrain.secondSection")


def order_for(orders: Collection[str], game: Game, sealed: bool) -> str:
    """Which of the acting player's orders answers the open question, if any."""
    plain = PLAIN_WORK in orders and game.asking == "cargo"
    if plain and choiceless_work(seat_view(game, game.player, shared=True), in_order=True):
        return PLAIN_WORK
    if game.asking not in orders or (sealed and game.asking in BOT_CHOOSES):
        return ""
    # A train that would be dispatched against traffic is no follower.
    dispatched = game.asking == "clearance" and clearance.clearance_for(game, mainline.stepping(game)).device
    return "" if dispatched else game.asking


def obey(order: str, view: SeatView, seed: str) -> list[Choice]:
    if order == PLAIN_WORK:
        moves = choiceless_work(view, in_order=True)
    elif order == "clearance":
        moves = [Move("mainline.clearance", allow=False)]
    else:
        chosen = decide("quick", view, seed)[0].move
        moves = [next(move for move in (chosen, *legal_moves(view)) if move.type not in _NEVER)]
    return [Choice(move, f"Standing order: {STANDING_ORDERS[order].lower()}.") for move in moves]
