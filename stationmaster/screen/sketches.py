"""What was last drawn of one game. Most of a screen stays the same from move to move."""

from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple

Drawn = TypeVar("Drawn")
Arguments = TypeVarTuple("Arguments")


class Sketches(dict[object, tuple[object, Any]]):
    """Shared by all of a game's boards. Each drawing is kept with its source, so any board or thread may ask."""

    def of(self, part: object, source: object, draw: Callable[[*Arguments], Drawn], *arguments: *Arguments) -> Drawn:
        """`source` must hold all that `draw` reads, and never be changed."""
        last = self.get(part)
        if last is None or last[0] != source:
            last = self[part] = source, draw(*arguments)
        drawn: Drawn = last[1]
        return drawn
