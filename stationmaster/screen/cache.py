"""The cache of one game's shared panels, most of which stay the same from move to move."""

from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple

Drawn = TypeVar("Drawn")
Arguments = TypeVarTuple("Arguments")


class PanelCache:
    """The last result of each drawing function. All of a game's boards and seats share it, so it holds no secret.

    It saves about 1 ms a move: 530 µs on the districts' cards, 190 on moves that leave the railroad as it was, 160
    on the Division map, and the rest in smaller parts.
    """

    def __init__(self) -> None:
        self._last: dict[object, tuple[object, Any]] = {}

    def call(self, draw: Callable[[*Arguments], Drawn], *arguments: *Arguments, slot: int = 0) -> Drawn:
        """`draw(*arguments)`, unless its last call in this slot had equal arguments. They must never be changed."""
        last = self._last.get((draw, slot))
        if last is None or last[0] != arguments:
            last = self._last[draw, slot] = arguments, draw(*arguments)
        drawn: Drawn = last[1]
        return drawn
