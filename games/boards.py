"""A game at one moment, with the story so far. A board never changes, so any thread may read it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from stationmaster.engine.events import Event
from stationmaster.engine.explain import history
from stationmaster.engine.moves import Move
from stationmaster.engine.play import play
from stationmaster.engine.refusals import NOT_YOUR_TURN, Refused
from stationmaster.engine.saves import Save
from stationmaster.engine.state import Game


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


# One tuple for each Stage, so that adding to a long game copies little.
Log = tuple[tuple[Entry, ...], ...]


class Beat(NamedTuple):
    """An event to be shown by itself, and the game as it then stood."""

    entry: Entry
    game: Game


class Click(NamedTuple):
    """Moves that one player made together."""

    player: int | None
    moves: tuple[Move, ...]
    when: datetime | None = None
    automatic: bool = False


@dataclass(eq=False)
class Board:
    game: Game
    names: tuple[str, ...]
    played: int = 0
    log: Log = ()
    beats: tuple[Beat, ...] = ()
    # Moves up to this one showed something hidden, or were followed by another player's.
    settled: int = 0
    mover: int | None = None
    # What has been drawn from this board, for every socket that shows it.
    drawn: dict[object, Any] = field(default_factory=dict)

    @classmethod
    def start(cls, save: Save) -> "Board":
        """Before the save's first move."""
        events: list[Event] = []
        game = save.start(lambda _, event: events.append(event))
        game.listener = None
        return cls(
            game, save.players, log=_extended((), (Entry(event, 0, None, None, save.players) for event in events))
        )

    def after(self, clicks: Iterable[Click], *, beats: bool = False) -> "Board":
        """Raises `Refused`, or gives the board after all of the moves."""
        game, played, settled, mover, when = self.game.copy(), self.played, self.settled, self.mover, None
        entries: list[Entry] = []
        shown: list[Beat] = []

        def listen(now: Game, event: Event) -> None:
            if event.kind != "chose":
                entries.append(Entry(event, played, mover, when, self.names))
                if beats and event.kind != "revenue":
                    shown.append(Beat(entries[-1], now.copy()))

        game.listener = listen
        for player, moves, when, _ in clicks:  # noqa: B007
            for move in moves:
                if player is not None and game.actor not in (player, None):
                    raise Refused(NOT_YOUR_TURN())
                if game.actor != mover:
                    settled = played
                played, mover, known = played + 1, game.actor, _known(game)
                play(game, move)
                if _known(game) != known:
                    settled = played
        game.listener = None
        return Board(game, self.names, played, _extended(self.log, entries), tuple(shown), settled, mover)

    def entries(self) -> Iterable[Entry]:
        return (entry for stage in self.log for entry in stage)


def _known(game: Game) -> tuple[object, ...]:
    """What changes when a move shows a card or a die. Being asked about Red Flags shows that they are held."""
    return len(game.deck), game.shuffles, len(game.timetable), game.asking == "redFlags"


def _extended(log: Log, entries: Iterable[Entry]) -> Log:
    stages = [list(stage) for stage in log[-1:]]
    for entry in entries:
        if entry.event.kind == "phase":
            last = stages[-1][0].event if stages else None
            if last is None or (last.day, last.stage) != (entry.event.day, entry.event.stage):
                stages.append([entry])
        else:
            stages[-1].append(entry)
    return (*log[:-1], *map(tuple, stages))
