"""Running tables, kept in memory. The database is the truth: anything here can be thrown away."""

from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass
from threading import Lock
from typing import NamedTuple

from stationmaster.engine.moves import read_move
from stationmaster.engine.reading import Unreadable
from stationmaster.engine.refusals import Refused
from stationmaster.engine.saves import Save

from .boards import Board, Click
from .models import PlayedMove, Table

_KEPT = 1500


class Broken(Exception):
    """A stored game that doesn't replay. It is left as it is."""


class Sitting(NamedTuple):
    """What doesn't change from move to move."""

    id: int
    key: str
    users: tuple[int | None, ...]
    bots: tuple[str, ...]
    bot_seed: str
    hints: bool
    sealed: bool

    @property
    def people(self) -> list[int]:
        return [player for player, bot in enumerate(self.bots) if not bot]

    def player_of(self, user_id: int | None) -> int | None:
        return self.users.index(user_id) if user_id is not None and user_id in self.users else None


@dataclass(eq=False)
class Live:
    """A table at one revision. Sockets that are showing it find the next revision in `following`."""

    sitting: Sitting
    revision: int
    board: Board
    has_moved: frozenset[int] = frozenset()
    following: "Live | None" = None

    @property
    def bot_to_act(self) -> str:
        actor = self.board.game.actor
        return "" if actor is None else self.sitting.bots[actor]

    def after(self, click: Click) -> "Live":
        assert click.player is not None
        return Live(
            self.sitting, self.revision + 1, self.board.after([click], beats=True), self.has_moved | {click.player}
        )


_tables: OrderedDict[str, Live] = OrderedDict()
_lock = Lock()


def remembered(key: str) -> Live | None:
    return _tables.get(key)


def remember(live: Live, before: Live | None = None) -> Live:
    """Only ever call this with what the database has committed."""
    key = live.sitting.key
    with _lock:
        known = _tables.get(key)
        if known and known.revision == live.revision and (known.board.beats or not live.board.beats):
            live = known
        if before:
            before.following = live
        if known is None or known.revision <= live.revision:
            _tables[key] = live
            _tables.move_to_end(key)
        if len(_tables) > _KEPT:
            _tables.popitem(last=False)
    return live


def forget_all() -> None:
    with _lock:
        _tables.clear()


def current(key: str) -> Live:
    """The table as the database has it now. Raises `Table.DoesNotExist` or `Broken`."""
    started = Table.objects.exclude(status=Table.Status.LOBBY)
    while True:
        known = remembered(key)
        table = started.get(key=key)
        if known and known.revision >= table.revision:
            return known
        loaded = load(table, known if known and known.revision >= table.rebuilt else None)
        # An undo between the two reads would have hidden moves that this revision still had.
        if started.filter(pk=table.pk, rebuilt=table.rebuilt).exists():
            return remember(loaded)


def load(table: Table, known: Live | None = None) -> Live:
    since = known.revision + 1 if known else 0
    rows = list(table.moves.filter(undone=False, revision__range=(since, table.revision)))
    return _caught_up(table, known or _dealt(table), rows)


def _dealt(table: Table) -> Live:
    seats = list(table.seats.all())
    users, bots = tuple(seat.user_id for seat in seats), tuple(seat.bot for seat in seats)
    try:
        board = Board.start(
            Save(table.seed, tuple(seat.name for seat in seats), table.game_settings, (), table.position)
        )
    except Unreadable as problem:
        raise Broken(f"Its set-up can't be read. {problem}") from None
    return Live(
        Sitting(table.pk, table.key, users, bots, table.bot_seed, table.hints, table.sealed_until is not None), 0, board
    )


def _caught_up(table: Table, live: Live, rows: list[PlayedMove]) -> Live:
    played = live.board.played

    def clicks() -> Iterator[Click]:
        nonlocal played
        for row in rows:
            played += 1
            yield Click(row.player, (read_move(row.move),), row.made)

    try:
        board = live.board.after(clicks())
    except Refused as refused:
        total = live.board.played + len(rows)
        raise Broken(f"Move {played} of {total} is no longer accepted ({refused.refusal.code}).") from None
    return Live(live.sitting, table.revision, board, live.has_moved | {row.player for row in rows})
