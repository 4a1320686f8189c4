"""A game's log: its events, Stage by Stage."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any

from stationmaster.engine.events import Event
from stationmaster.engine.explain import history
from stationmaster.engine.ruleset import Ruleset


@dataclass(eq=False, slots=True)
class Entry:
    """An event, with the number of the move that led to it and the player who made that move."""

    event: Event
    move: int
    mover: int | None
    when: datetime | None
    # It is the first line of a move that was made for a player who had no other.
    forced: bool = False

    def line(self, viewer: int | None, names: Sequence[str], rules: Ruleset) -> str:
        return history.line(self.event.seen_by(viewer), names, rules) + " (No other choice.)" * self.forced


Stage = tuple[Entry, ...]
Log = tuple[Stage, ...]


@lru_cache(maxsize=8192)  # A table's log has hundreds of events, and most have the details of some other.
def _details(items: tuple[tuple[str, Any], ...]) -> dict[str, Any]:
    return dict(items)


def compact(event: Event) -> Event:
    """An equal event, whose details are one object with those of others like it."""
    kind, day, stage, details, secret = event
    return Event(kind, day, stage, _details(tuple(details.items())), secret and _details(tuple(secret.items())))


def extended(log: Log, entries: list[Entry]) -> Log:
    """The log with these entries after it."""
    if not entries:
        return log
    stages = [list(stage) for stage in log[-1:]]
    for entry in entries:
        if entry.event.kind == "phase":
            last = stages[-1][0].event if stages else None
            if last is None or (last.day, last.stage) != (entry.event.day, entry.event.stage):
                stages.append([entry])
        else:
            stages[-1].append(entry)
    return log[:-1] + tuple(map(tuple, stages))
