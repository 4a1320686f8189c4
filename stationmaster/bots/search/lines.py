"""A line of play in a Switch turn: the moves so far, and the board that they leave."""

from typing import NamedTuple

from ...engine.moves import Move
from ...engine.play import apply, check
from ...engine.state import Game
from ..choice import Plan, Step
from ..judging.survey import Trip
from .trying import after_if_legal

_ON_THE_WAY = "Run {train} to {at}, where it can reverse."


class Line(NamedTuple):
    game: Game
    plan: Plan = ()
    value: float = 0

    def then(self, move: Move, reason: str) -> "Line | None":
        """This line with one more move, unless it is refused."""
        twin = after_if_legal(self.game, move)
        return Line(twin, (*self.plan, (move, reason))) if twin else None

    def travel(self, id: str, trip: Trip, reason: str) -> "Line | None":
        game = self.game
        if len(trip.routes) > game.turn.moves_left:
            return None
        steps: list[Step] = []
        for route in trip.routes:
            move = Move("switch.move", train=id, route=route)
            if check(game, move):
                return None
            if game is self.game:
                game = game.copy()
            apply(game, move)
            steps.append((move, reason if route is trip.routes[-1] else _ON_THE_WAY))
        return Line(game, (*self.plan, *steps))
