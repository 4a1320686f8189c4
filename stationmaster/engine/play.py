"""Listing, checking and making moves. The menu, the bots and replay all come through here."""

from . import phases
from .moves import Move
from .refusals import GAME_OVER, Reason, Refusal, Refused
from .rules import (
    cargo,
    flying_switch,
    freight_agent,
    hand,
    improvements,
    local_operations,
    mainline,
    make_up,
    playing,
    sorting,
    switching,
    track,
    yards,
)
from .rules.rule import Rule
from .state import AnyGame, Game
from .words import OPTIONS

OPTION_ALREADY_CHOSEN = Reason(
    "OPTION_ALREADY_CHOSEN", "time", "This is {option:a} turn, and a turn has one option. Do that next turn."
)
WRONG_PHASE = Reason("WRONG_PHASE", "time", "That can't be done now. The game is waiting for you to {task}.")

RULES: dict[str, Rule] = {
    move_type: rule
    for mechanic in (
        local_operations, hand, playing, track, improvements, switching, sorting, flying_switch, freight_agent,
        make_up, mainline, cargo,
    )
    for move_type, rule in mechanic.RULES.items()
}  # fmt: skip

_AT_ANY_POINT = ("maneuver.redFlags", "interchange.sort")
# The move types that answer each question.
ANSWERS = {
    "option": ("localOps.choose", *_AT_ANY_POINT),
    "draw": (*hand.RULES, "card.play", "supply.lay", *_AT_ANY_POINT),
    "switch": (*switching.RULES, "switch.sortConsist", "maneuver.flyingSwitch", *_AT_ANY_POINT),
    "freightAgent": (*freight_agent.RULES, *_AT_ANY_POINT),
    "extraStart": ("newTrain.startExtra",),
    "cars": ("newTrain.placeCar", "newTrain.secondSection"),
    "clearance": ("mainline.clearance",),
    "yardOffice": ("mainline.yardOffice",),
    "redFlags": ("mainline.redFlags",),
    "cargo": tuple(cargo.RULES),
}
TASKS = {
    "option": "choose Draw, Switch or Freight Agent",
    "draw": "finish a Draw turn",
    "switch": "finish switching",
    "freightAgent": "direct the Freight Agent",
    "extraStart": "say where an Extra starts",
    "cars": "place a car on a new train",
    "clearance": "rule on a clearance",
    "yardOffice": "say whether a train takes the Yard Office",
    "redFlags": "say whether to play Red Flags",
    "cargo": "finish Cargo",
}
# The option that a move belongs to, if it belongs to one.
OPTION_OF = {move_type: option for option in OPTIONS for move_type in ANSWERS[option] if move_type not in _AT_ANY_POINT}

_ASKED = {question: {move_type: RULES[move_type] for move_type in types} for question, types in ANSWERS.items()}
_LISTED = {question: [rule[:2] for rule in rules.values()] for question, rules in _ASKED.items()}


def legal_moves(game: Game) -> list[Move]:
    if game.result:
        return []
    return [
        move
        for candidates, check_move in _LISTED[game.asking]
        for move in candidates(game)
        if check_move(game, move) is None
    ]


def check(game: Game, move: Move) -> Refusal | None:
    if game.result:
        return GAME_OVER()
    if rule := _ASKED[game.asking].get(move.type):
        return rule.check(game, move)
    if game.asking in OPTIONS and (move.type in OPTION_OF or move.type == "localOps.choose"):
        return OPTION_ALREADY_CHOSEN(option=game.asking)
    return WRONG_PHASE(task=TASKS[game.asking])


def apply(game: Game, move: Move) -> None:
    """Make a move that is known to be legal."""
    RULES[move.type].effect(game, move)
    yards.return_if_bare(game)
    if not game.asking:
        phases.run(game)


def play(game: Game, move: Move) -> None:
    """Make a move, or raise `Refused` and change nothing."""
    if refusal := check(game, move):
        raise Refused(refusal)
    apply(game, move)


def after(game: AnyGame, *moves: Move) -> AnyGame:
    """A copy of the game with these legal moves made."""
    twin = game.copy()
    for move in moves:
        apply(twin, move)
    return twin
