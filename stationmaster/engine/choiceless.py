"""Moves that a table may make for a player, since there is nothing to decide."""

from collections.abc import Hashable

from .cards.facilities import SIGN_BOXES
from .layout import Square
from .moves import Move
from .play import legal_moves
from .rules import cargo
from .state import Game
from .vehicles import EMPTY
from .view import SeatView

# However little there is to do in these, the turn is the player's to spend.
_OWN_TURNS = ("option", "draw", "switch", "cargo")
_STARTS = {"laborer.startLoad": "out", "laborer.beginUnload": "in"}


def forced_move(game: Game) -> Move | None:
    """The only answer to the open question, if it has just one.

    What may be done at any point of a turn is no answer, so the result says nothing about the player's hand.
    """
    if game.result or game.asking in _OWN_TURNS:
        return None
    answers = [move for move in legal_moves(game) if game.rules.move_types[move.type].questions == (game.asking,)]
    return answers[0] if len(answers) == 1 else None


def _done(game: Game, act: Move) -> Game:
    """A copy with the act done, and the turn left open."""
    twin = game.copy()
    cargo.ACTS[act.type].effect(twin, act)
    return twin


def _acts(game: Game, at: Square, in_order: bool) -> list[Move]:
    """A facility's acts, but for any that would send two loads at each other."""
    sign = game.district.boxes_at(at).sign
    ways = {load.way for load in sign if load}
    found = [
        act
        for kind in cargo.ACTS.values()
        for act in kind.candidates(game)
        if act.at == at and not (act.type in _STARTS and ways - {_STARTS[act.type]}) and not kind.check(game, act)
    ]
    if in_order and len(ways) == 1 and (pushes := [act for act in found if act.box]):
        return [(max if "out" in ways else min)(pushes, key=lambda act: SIGN_BOXES.index(act.box))]
    return found


def _ends(game: Game, at: Square, in_order: bool, known: dict[Hashable, frozenset[Hashable]]) -> frozenset[Hashable]:
    """Every way that a facility could stand once its workers have done all that they can."""
    district = game.district
    rows = tuple([train.row for train in game.trains_at(game.seat, at)])
    state = district.boxes_at(at), district.cars.get(at), rows, game.turn.acts.get(at)
    if state not in known:
        onward = [_ends(_done(game, act), at, in_order, known) for act in _acts(game, at, in_order)]
        known[state] = frozenset().union(*onward) or frozenset([state])
    return known[state]


def _takes_a_wanted_car(game: Game, act: Move) -> bool:
    """Whether an unload would take an empty that another industry may need."""
    facilities = game.district.layout.facilities.values()
    receivers = [each.workers for each in facilities if each.red and act.car in each.kinds]
    return act.type == "laborer.beginUnload" and len(receivers) > 1 and game.yard[EMPTY[act.car]] < sum(receivers)


def choiceless_work(view: SeatView, *, in_order: bool = False) -> list[Move]:
    """The viewer's Cargo acts that rule out no other use of a worker, load, slot or car, in an order that is legal.

    With `in_order`, a load under way is taken to come before any behind it, and that counts as no choice.
    """
    if not view.my_turn or view.asking != "cargo":
        return []
    game: Game = view
    found = []
    for at in view.district.layout.facilities:
        known: dict[Hashable, frozenset[Hashable]] = {}
        ends = _ends(game, at, in_order, known)
        while act := next(
            (
                act
                for act in _acts(game, at, in_order)
                if not _takes_a_wanted_car(game, act) and _ends(_done(game, act), at, in_order, known) == ends
            ),
            None,
        ):
            found.append(act)
            game = _done(game, act)
    return found
