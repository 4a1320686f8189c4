"""Listing, checking and making moves. The menu, the bots and replay all come through here."""

from . import phases
from .moves import Move
from .refusals import GAME_OVER, Reason, Refusal, Refused
from .rules import yards
from .state import AnyGame, Game
from .words import OPTIONS

OPTION_ALREADY_CHOSEN = Reason(
    "OPTION_ALREADY_CHOSEN", "time", "This is {option:a} turn, and a turn has one option. Do that next turn."
)
WRONG_PHASE = Reason("WRONG_PHASE", "time", "That can't be done now. The game is waiting for you to {task}.")


# Each question that the game asks, as what its player must do.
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


def legal_moves(game: Game) -> list[Move]:
    found: list[Move] = []
    for candidates, check_move in () if game.result else game.rules.listers[game.asking]:
        if check_move is None:
            found += candidates(game)
        else:
            for move in candidates(game):
                if check_move(game, move) is None:
                    found.append(move)
    return found


def alphabet(game: Game) -> list[str]:
    """The move types that could answer the open question, as share links number them.

    It is fixed for an edition: a type that comes with a house rule is listed only in games that have that rule on.
    """
    kinds = game.rules.answers[game.asking]
    return sorted(name for name, kind in kinds.items() if not kind.house_rule or game.settings.value(kind.house_rule))


def check(game: Game, move: Move) -> Refusal | None:
    if game.result:
        return GAME_OVER()
    kind = game.rules.move_types.get(move.type)
    if kind and game.asking in kind.questions:
        return kind.check(game, move)
    if game.asking in OPTIONS and kind and (kind.option or move.type == "localOps.choose"):
        return OPTION_ALREADY_CHOSEN(option=game.asking)
    return WRONG_PHASE(task=TASKS[game.asking])


def apply(game: Game, move: Move) -> None:
    """Make a move that is known to be legal."""
    game.rules.move_types[move.type].effect(game, move)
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
