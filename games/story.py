"""A game's story: its events, Stage by Stage."""

import pickle
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from stationmaster.engine.events import Event
from stationmaster.engine.explain import history

RECENT_STAGES = 4


@dataclass(eq=False, slots=True)
class Entry:
    """An event, with the number of the move that led to it and the player who made that move."""

    event: Event
    move: int
    mover: int | None
    when: datetime | None
    names: tuple[str, ...]
    # Its line in the history panel, once drawn, if that is the same for everyone.
    drawn: Any = field(default=None, init=False)

    def line(self, viewer: int | None) -> str:
        return history.line(self.event.seen_by(viewer), self.names)


class Packed:
    """A Stage that has left the screen, in a twentieth of the memory. The bytes never leave the process."""

    __slots__ = ("_bytes",)

    def __init__(self, entries: Iterable[Entry]) -> None:
        rows = [(*entry.event, entry.move, entry.mover, entry.when, entry.names) for entry in entries]
        self._bytes = zlib.compress(pickle.dumps(rows), 1)

    def __iter__(self) -> Iterator[Entry]:
        return (Entry(Event(*row[:-4]), *row[-4:]) for row in pickle.loads(zlib.decompress(self._bytes)))

    def __reversed__(self) -> Iterator[Entry]:
        return reversed(list(self))


Stage = tuple[Entry, ...] | Packed
Log = tuple[Stage, ...]


def extended(log: Log, entries: list[Entry]) -> Log:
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


def packed(log: Log) -> Log:
    """The same story, with all but its recent Stages packed."""
    first = last = len(log) - RECENT_STAGES
    while first > 0 and not isinstance(log[first - 1], Packed):
        first -= 1
    return log if first == last else (*log[:first], *map(Packed, log[first:last]), *log[last:])
