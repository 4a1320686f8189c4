"""Trains leaving the Division, at the end of a run or in a collision."""

from typing import Any

from ..state import Game
from ..train import Train
from . import hand, yards


def retire(game: Game, train: Train) -> None:
    game.lift(train)
    yards.put_away(game, train.row)
    if train.card.extra:
        hand.salvage(game, train.card.key)


def collide(game: Game, kind: str, trains: list[Train], at_fault: int, **details: Any) -> None:
    """The first train runs into the second, if there is one."""
    for train in trains:
        retire(game, train)
    game.collisions_today += 1
    game.collisions_total += 1
    fine = game.rules.collision_fine
    game.earn(at_fault, -fine, "collisions")
    game.tell(kind, player=at_fault, train=trains[0].id, other_train=trains[-1].id, amount=fine, **details)
