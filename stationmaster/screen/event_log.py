"""A game's story: its events, Stage by Stage."""

import pickle
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

from stationmaster.engine.events import Event
from stationmaster.engine.explain import history

_LOOSE_STAGES = 2


@dataclass(eq=False, slots=True)
class Entry:
    """An event, with the number of the move that led to it and the player who made that move."""

    event: Event
    move: int
    mover: int | None
    when: datetime | None
    names: tuple[str, ...]

    def line(self, viewer: int | None) -> str:
        return history.line(self.event.seen_by(viewer), self.names)


class Packed:
    """A past Stage, in a fraction of the memory. The bytes never leave the process."""

    __slots__ = ("_bytes",)

    def __init__(self, entries: Iterable[Entry]) -> None:
        rows = [(*entry.event, entry.move, entry.mover, entry.when, entry.names) for entry in entries]
        self._bytes = zlib.compress(pickle.dumps(rows))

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
    """The same story, with all but its latest Stages packed."""
    first = last = len(log) - _LOOSE_STAGES
    while first > 0 and not isinstance(log[first - 1], Packed):
        first -= 1
    return log if first == last else (*log[:first], *map(Packed, log[first:last]), *log[last:])
