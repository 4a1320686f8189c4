"""Putting a train in another order, on a Small Yard or an Interchange."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import permutations

from ..moves import Move
from ..refusals import Reason, Refusal
from ..state import Game
from ..train import NOWHERE, Train
from ..vehicles import CABOOSE, ENGINE, Row
from . import switching
from .rule import ANY_POINT, MoveType, by_name

NO_SMALL_YARD = Reason("NO_SMALL_YARD", "switching", "{train} isn't on a Small Yard. Move it onto one to sort it.")
BAD_ORDER = Reason(
    "BAD_ORDER", "switching", "An order must use each vehicle of {train} exactly once. Give all {count}."
)
SAME_ORDER = Reason("NOTHING_TO_DO", "switching", "That order leaves {train} as it is. Pick a different one.")
ENDS_STAY = Reason(
    "BAD_ORDER",
    "enhancements",
    "At an Interchange the engine and caboose keep their places. Reorder only the other cars.",
)
NOT_AT_INTERCHANGE = Reason(
    "NO_SUCH_TRAIN",
    "enhancements",
    "You may sort only a train that is on an Interchange and will reach your Office next. Wait for one.",
)
ALREADY_SORTED = Reason(
    "ALREADY_SORTED", "enhancements", "You have sorted at the Interchange this turn. Wait for the next."
)


@lru_cache(maxsize=256)
def _orders(move_type: str, id: str, row: Row) -> list[Move]:
    """The lowest order that gives each row."""
    fixed = (ENGINE, CABOOSE) if move_type == "interchange.sort" else ()
    free = [place for place, car in enumerate(row) if car not in fixed]
    order = list(range(len(row)))
    first: dict[Row, tuple[int, ...]] = {}
    for chosen in permutations(free):
        for place, taken_from in zip(free, chosen, strict=True):
            order[place] = taken_from
        first.setdefault(tuple([row[place] for place in order]), tuple(order))
    return [Move(move_type, train=id, order=order) for order in first.values()]


def _ends_stay(row: Row, reordered: Row) -> bool:
    return all(old is new for old, new in zip(row, reordered, strict=True) if old is ENGINE or old is CABOOSE)


def _check_order(train: Train, order: tuple[int, ...]) -> Refusal | None:
    if train.card.no_switching:
        return switching.NO_SWITCHING(train=train.id)
    if sorted(order) != list(range(len(train.row))):
        return BAD_ORDER(train=train.id, count=len(train.row))
    return SAME_ORDER(train=train.id) if train.reordered(order) == train.row else None


def _sort(game: Game, move: Move) -> None:
    train = game.trains[move.train]
    train.reorder(move.order)
    game.tell("sorted", player=game.player, train=train.id, row=train.row)


def _on_small_yard(game: Game, train: Train) -> bool:
    return train.at in game.district.layout.enhanced.get("smallYard", ())


def yard_orders(game: Game) -> Iterable[Move]:
    if "smallYard" not in game.districts[game.seat].layout.enhanced:
        return ()
    trains = [train for train in game.trains_in(game.seat) if _on_small_yard(game, train)]
    return [move for train in trains for move in _orders("switch.sortConsist", train.id, train.row)]


def check_yard_sort(game: Game, move: Move) -> Refusal | None:
    if refusal := switching.check_switchable(game, move.train) or switching.check_moves_left(game):
        return refusal
    train = game.trains[move.train]
    return _check_order(train, move.order) if _on_small_yard(game, train) else NO_SMALL_YARD(train=train.id)


def yard_sort(game: Game, move: Move) -> None:
    game.turn.moves_left -= 1
    _sort(game, move)


def _coming_over_interchange(game: Game, train: Train) -> bool:
    return (
        train.mainline != NOWHERE
        and game.mainline[train.mainline].card == "interchange"
        and train.next_seat == game.seat
    )


def interchange_orders(game: Game) -> Iterable[Move]:
    """The legal sorts. A train's first order leaves it as it is, and the rest stand or fall together."""
    found: list[Move] = []
    for train in game.trains.values():
        if train.left and game.mainline[train.mainline].card == "interchange" and train.next_seat == game.seat:
            orders = _orders("interchange.sort", train.id, train.row)[1:]
            if orders and check_interchange_sort(game, orders[0]) is None:
                found += orders
    return found


def check_interchange_sort(game: Game, move: Move) -> Refusal | None:
    train = game.trains.get(move.train)
    if train is None or not _coming_over_interchange(game, train):
        return NOT_AT_INTERCHANGE()
    if game.turn.sorted:
        return ALREADY_SORTED()
    if refusal := _check_order(train, move.order):
        return refusal
    return None if _ends_stay(train.row, train.reordered(move.order)) else ENDS_STAY()


def interchange_sort(game: Game, move: Move) -> None:
    game.turn.sorted = True
    _sort(game, move)


MOVE_TYPES = by_name(
    MoveType(
        "switch.sortConsist", ("switch",), ("train", "order"), yard_orders, check_yard_sort, yard_sort, "Sort {train}",
        keeps_turn=True,
    ),
    MoveType(
        "interchange.sort", ANY_POINT, ("train", "order"), interchange_orders, check_interchange_sort, interchange_sort,
        "Sort {train}", keeps_turn=True, legal=interchange_orders,
    ),
)  # fmt: skip
