"""A Cargo turn: the order in which Porters and Laborers act."""

from ...engine.cards.facilities import SIGN_BOXES
from ...engine.moves import Move
from ...engine.play import legal_moves
from ...engine.state import Game
from ..choice import Plan, Step

_END_CARGO = (Move("cargo.end"), "Starting another load now would jam the sign.")
_CARGO_REASONS = {
    "porter.detrain": "Detrain the passengers of {train}.",
    "porter.board": "Board the waiting passengers on {train}.",
    "laborer.advance": "Move the load on at the {other_card}: it pays once it is across the sign.",
    "laborer.startLoad": "Start loading the empty {kind} at the {other_card}.",
    "laborer.beginUnload": "Start unloading the {kind} at the {other_card}.",
}


def plan(game: Game) -> Plan:
    ranked = [(rank, move) for move in legal_moves(game) if (rank := _cargo_rank(game, move)) is not None]
    if not ranked:
        return (_END_CARGO,)
    return (cargo_step(min(ranked)[1]),)


def cargo_step(move: Move) -> Step:
    return move, _CARGO_REASONS[move.type]


def _cargo_rank(game: Game, move: Move) -> int | None:
    """An act's rank, the lowest first: finish what is nearest done, and never send two loads at each other."""
    if move.type in ("porter.detrain", "porter.board"):
        return move.type == "porter.board"
    if move.type == "cargo.end":
        return None
    sign = game.district.boxes_at(move.at).sign
    if move.type == "laborer.advance":
        box = SIGN_BOXES.index(move.box)
        load = sign[box]
        return 2 + (box if load and load.way == "in" else len(SIGN_BOXES) - 1 - box)
    way = "out" if move.type == "laborer.startLoad" else "in"
    if any(load and load.way != way for load in sign):
        return None
    facility, boxes = game.district.layout.facilities[move.at], game.district.boxes_at(move.at)
    return 6 if way == "out" else 5 if len(boxes.red) < facility.red else 7
