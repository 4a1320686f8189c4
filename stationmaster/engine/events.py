"""What happened. History lines, sounds and animation all come from events."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from .state import Game


class Event(NamedTuple):
    kind: str
    day: int
    stage: int
    details: dict[str, Any]
    # Details that only `details["player"]` may see.
    secret: dict[str, Any] | None = None

    def seen_by(self, player: int | None) -> "Event":
        if self.secret is None:
            return self
        shown = self.details | self.secret if player == self.details["player"] else self.details
        return Event(self.kind, self.day, self.stage, shown)


Listener = Callable[["Game", Event], None]
