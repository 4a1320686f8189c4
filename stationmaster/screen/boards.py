"""A game at one moment, with the story so far. A board never changes, so any thread may read it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import takewhile
from typing import Any, NamedTuple

from stationmaster.engine.events import Event
from stationmaster.engine.moves import Move
from stationmaster.engine.play import play
from stationmaster.engine.refusals import NOT_YOUR_TURN, Refused
from stationmaster.engine.saves import Save
from stationmaster.engine.state import Game
from stationmaster.engine.view import SeatView, seat_view

from . import event_log
from .event_log import Entry, Log
from .sketches import Sketches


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


class Roster(NamedTuple):
    """What is told of the players beside the game itself."""

    # For each player, a word to go by their name, and all that is to be said of who played the seat.
    tags: tuple[str, ...] = ()
    credits: tuple[str, ...] = ()
    resigned: frozenset[int] = frozenset()
    abandoned: bool = False
    # A lesson or puzzle has an outcome of its own, and the game's isn't told.
    practice: bool = False


NO_ROSTER = Roster()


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
    sketches: Sketches = field(default_factory=Sketches)
    roster: Roster = NO_ROSTER
    # What has been drawn from this board, for every socket that shows it.
    drawn: dict[object, Any] = field(default_factory=dict)

    @classmethod
    def start(cls, save: Save, roster: Roster = NO_ROSTER) -> "Board":
        """Before the save's first move."""
        events: list[Event] = []
        game = save.start(lambda _, event: events.append(event))
        game.listener = None
        entries = [Entry(event, 0, None, None, save.players) for event in events]
        return cls(game, save.players, log=event_log.extended((), entries), roster=roster)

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
        log = event_log.extended(self.log, entries)
        return Board(game, self.names, played, log, tuple(shown), settled, mover, self.sketches, self.roster)

    def renamed(self, names: tuple[str, ...]) -> "Board":
        if names == self.names:
            return self
        log = tuple(tuple(replace(entry, names=names) for entry in stage) for stage in self.log)
        return replace(self, names=names, log=log, sketches=Sketches(), drawn={})

    def packed(self) -> "Board":
        """For keeping: a long game's story is most of its memory."""
        log = event_log.packed(self.log)
        return self if log is self.log else replace(self, log=log)

    def view(self, viewer: int | None) -> SeatView:
        """For reading only."""
        return seat_view(self.game, viewer, shared=True)

    def entries(self) -> Iterable[Entry]:
        return (entry for stage in self.log for entry in stage)

    def entries_after(self, move: int) -> list[Entry]:
        newest_first = (entry for stage in reversed(self.log) for entry in reversed(stage))
        return list(takewhile(lambda entry: entry.move > move, newest_first))[::-1]


def _known(game: Game) -> tuple[object, ...]:
    """What changes when a move shows a card or a die. Being asked about Red Flags shows that they are held."""
    return len(game.deck), game.shuffles, len(game.timetable), game.asking == "redFlags"
