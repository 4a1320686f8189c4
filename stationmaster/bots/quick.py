"""The `quick` bot: rules of thumb, with no rollouts."""

from ..engine.cards import CARDS
from ..engine.moves import Move
from ..engine.play import check, legal_moves
from ..engine.state import Game
from .choice import Plan

_BUILT = ("office", "modifier", "industry")
_LIKED = {
    "porter.detrain": "Detraining passengers earns Revenue.",
    "porter.board": "Boarding passengers earns Revenue.",
    "laborer.advance": "Move the load on across the sign.",
    "freightAgent.clear": "Clear the red box to make room for the next arrival.",
    "freightAgent.stock": "Stock the green box so that a load is ready.",
    "newTrain.placeCar": "{car:a} suits this train.",
    "draw.deck": "Look for something to build.",
}


def plan(game: Game) -> Plan:
    legal = legal_moves(game)
    if game.asking == "option":
        agent = game.copy()
        agent.asking = "freightAgent"
        busy = any(move.type in _LIKED for move in legal_moves(agent))
        move = Move("localOps.choose", option="freightAgent")
        if busy and move in legal:
            return ((move, "The Freight Agent has work to do."),)
        return ((Move("localOps.choose", option="draw"), "Look for something to build."),)
    if game.asking == "clearance":
        return ((Move("mainline.clearance"), "Hold the train until the line ahead is clear."),)
    for move_type, reason in _LIKED.items():
        for move in legal:
            if move.type == move_type:
                return ((move, reason),)
    if game.asking == "draw":
        for move in legal:
            wanted = move.card in ("train5", "train7", "train8") or move.card.startswith("extra")
            if move.type == "card.play" and (wanted or CARDS[move.card].group in _BUILT):
                return ((move, "{card} helps the district to earn."),)
        if check(game, Move("draw.end")) is None:
            return ((Move("draw.end"), "Nothing else is worth playing."),)
        legal.sort(key=lambda move: move.type != "card.discard")
    if game.asking == "switch":
        return ((Move("switch.end"), "No Move would help."),)
    return ((legal[0], "It keeps the game moving."),)
