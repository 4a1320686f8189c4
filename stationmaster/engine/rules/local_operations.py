"""Choosing the turn's option."""

from ..moves import Move
from ..refusals import Reason, Refusal
from ..state import Game, Turn
from ..words import OPTIONS
from . import hand, switching
from .rule import MoveType, always, any_act, by_name

NO_TRAIN_TO_SWITCH = Reason(
    "NOTHING_TO_DO", "switching", "No train is standing in your district. Play a train card, and wait for it to arrive."
)
NO_AGENT_ACT = Reason(
    "NOTHING_TO_DO",
    "freight-agent",
    "Your Freight Agent has nothing to stock, clear or unjam. Build a facility that ships, or wait for cars.",
)

CHOICES = {option: Move("localOps.choose", option=option) for option in OPTIONS}


def check_choose(game: Game, move: Move) -> Refusal | None:
    if move.option == "draw":
        return None
    if refusal := hand.check_hand_limit(game, move):
        return refusal
    if move.option == "switch":
        return None if game.trains_in(game.seat) else NO_TRAIN_TO_SWITCH()
    return None if any_act(game, "freightAgent") else NO_AGENT_ACT()


def legal_choices(game: Game) -> list[Move]:
    found = [CHOICES["draw"]]
    if hand.check_hand_limit(game, found[0]) is None:
        if game.trains_in(game.seat):
            found.append(CHOICES["switch"])
        if any_act(game, "freightAgent"):
            found.append(CHOICES["freightAgent"])
    return found


def choose(game: Game, move: Move) -> None:
    game.asking = move.option
    if move.option == "switch":
        game.turn.moves_left = switching.moves_for_turn(game)
    if game.listener:
        game.tell("chose", player=game.player, option=move.option)


def carry_on(game: Game) -> None:
    if game.turns_taken < len(game.seating):
        game.turn = Turn()
        game.ask("option", game.left_of_superintendent(game.turns_taken))


MOVE_TYPES = by_name(
    MoveType(
        "localOps.choose", ("option",), ("option",), always(*CHOICES.values()), check_choose, choose, "Choose {option}",
        keeps_turn=True, legal=legal_choices,
    )
)  # fmt: skip
