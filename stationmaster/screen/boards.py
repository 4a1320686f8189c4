"""A game at one moment, with its log so far. A board never changes, so any thread may read it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import takewhile
from typing import Any, NamedTuple

from stationmaster.engine.events import Event
from stationmaster.engine.explain import history
from stationmaster.engine.moves import Move
from stationmaster.engine.play import play
from stationmaster.engine.refusals import NOT_YOUR_TURN, Refused
from stationmaster.engine.saves import Save
from stationmaster.engine.state import Game
from stationmaster.engine.view import SeatView, seat_view

from . import event_log
from .cache import PanelCache
from .event_log import Entry, Log

Names = tuple[str, ...]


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
    # The only answer to a question, made for the player.
    forced: bool = False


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
    """A game after `played` moves, with all else that its panels show."""

    game: Game
    names: Names
    played: int = 0
    log: Log = ()
    beats: tuple[Beat, ...] = ()
    # Moves up to this one showed something hidden, or were followed by another player's.
    settled: int = 0
    mover: int | None = None
    roster: Roster = NO_ROSTER
    cache: PanelCache = field(default_factory=PanelCache)
    # This board's shared panels, once `panels` has drawn them. A copy starts without.
    drawn: Any = field(default=None, init=False)

    @classmethod
    def start(cls, save: Save, roster: Roster = NO_ROSTER) -> "Board":
        """The board before the save's first move."""
        events: list[Event] = []
        game = save.start(lambda _, event: events.append(event))
        game.listener = None
        entries = [Entry(event, 0, None, None) for event in events]
        return cls(game, save.players, log=event_log.extended((), entries), roster=roster)

    def after(self, clicks: Iterable[Click], *, beats: bool = False) -> "Board":
        """The board after all of these moves. Raises `Refused` if one of them is."""
        game, played, settled, mover = self.game.copy(), self.played, self.settled, self.mover
        actor, when, unmarked = mover, None, False
        entries: list[Entry] = []
        shown: list[Beat] = []

        def listen(now: Game, event: Event) -> None:
            nonlocal unmarked
            if event.kind != "chose":
                forced = unmarked and event.kind in history.lines(now.rules)
                unmarked = unmarked and not forced
                entries.append(Entry(event_log.compact(event), played, actor, when, forced))
                if beats and event.kind != "revenue":
                    shown.append(Beat(entries[-1], now.copy()))

        game.listener = listen
        for click in clicks:
            for move in click.moves:
                if click.player is not None and game.actor not in (click.player, None):
                    raise Refused(NOT_YOUR_TURN())
                actor, when, unmarked, known = game.actor, click.when, click.forced, _known(game)
                if actor != mover and not click.forced:
                    settled, mover = played, actor
                played += 1
                play(game, move)
                if _known(game) != known:
                    settled = played
        game.listener = None
        log = event_log.extended(self.log, entries)
        return Board(game, self.names, played, log, tuple(shown), settled, mover, self.roster, self.cache)

    def renamed(self, names: Names) -> "Board":
        return replace(self, names=names)

    def line(self, entry: Entry, viewer: int | None) -> str:
        """An entry's line in this player's history. It is empty if the event has none."""
        return entry.line(viewer, self.names, self.game.rules)

    def view(self, viewer: int | None) -> SeatView:
        """The game as this player knows it, for reading only."""
        return seat_view(self.game, viewer, shared=True)

    def entries(self) -> Iterable[Entry]:
        return (entry for stage in self.log for entry in stage)

    def entries_after(self, move: int) -> list[Entry]:
        newest_first = (entry for stage in reversed(self.log) for entry in reversed(stage))
        return list(takewhile(lambda entry: entry.move > move, newest_first))[::-1]


def _known(game: Game) -> tuple[object, ...]:
    """What changes when a move shows a card or a die. Being asked about Red Flags shows that they are held."""
    return len(game.deck), game.shuffles, len(game.timetable), game.asking == "redFlags"
