"""Running tables, kept in memory. The database is the truth: anything here can be thrown away."""

from collections import OrderedDict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from threading import Lock
from typing import Any, NamedTuple

from django.db.models import QuerySet

from stationmaster.engine.choiceless import forced_move
from stationmaster.engine.deal import opening_rolls
from stationmaster.engine.moves import read_move
from stationmaster.engine.play import after
from stationmaster.engine.reading import Unreadable
from stationmaster.engine.refusals import Refused
from stationmaster.engine.ruleset import newest
from stationmaster.engine.saves import MAX_MOVES, Save
from stationmaster.engine.state import Game
from stationmaster.screen.boards import Board, Click, Roster
from stationmaster.server.connections import release_connection

from ..models import Seat, Table, is_sealed
from .orders import ORDERS, order_for

_KEPT = 1500


class Broken(Exception):
    """A stored game that doesn't replay. It is left as it is."""


class SeatInfo(NamedTuple):
    """Who has a seat, and who is playing it."""

    user: int | None
    bot: str
    resigned: bool
    orders: tuple[str, ...]
    asked: bool
    aids: tuple[str, ...]


class Rematch(NamedTuple):
    host: int | None
    same_deal: bool
    harder: bool


class TableInfo(NamedTuple):
    """What doesn't change from move to move."""

    id: int
    key: str
    seats: tuple[SeatInfo, ...]
    opening_rolls: Sequence[int]
    bot_seed: str
    hints: bool
    practice: bool
    has_home: bool
    sealed_until: datetime | None
    finishing: bool
    proposal: dict[str, Any] | None
    rematch: Rematch | None
    rebuilt: int

    @property
    def sealed(self) -> bool:
        return is_sealed(self.sealed_until)

    @property
    def planner(self) -> bool:
        return not self.practice and not self.sealed

    @property
    def playing(self) -> set[int]:
        """The players who are people, and are making their own moves."""
        return {player for player, seat in enumerate(self.seats) if seat.user and not seat.bot}

    @property
    def people(self) -> set[int]:
        """The players who are playing, or could take their railroad back."""
        return {player for player, seat in enumerate(self.seats) if seat.user and not seat.resigned}

    @property
    def has_chat(self) -> bool:
        return len({seat.user for seat in self.seats if seat.user}) > 1

    def players_of(self, user_id: int | None) -> list[int]:
        return [player for player, seat in enumerate(self.seats) if user_id and seat.user == user_id]


class StoredMove(NamedTuple):
    """A stored move, at a fraction of the cost of a model."""

    revision: int
    step: int
    player: int
    move: Any
    made: datetime
    automatic: bool
    forced: bool


class LastClick(NamedTuple):
    """A player's latest click of their own: its revision, and how many moves there were before and after it."""

    revision: int
    played: int
    until: int


@dataclass(eq=False)
class LiveTable:
    """A table at one revision. Sockets that are showing it find the next revision in `following`."""

    info: TableInfo
    revision: int
    # The revision of the last move or undo. Those since have left the board as it was.
    board_revision: int
    board: Board
    last_clicks: dict[int, LastClick]
    moved: datetime
    # What this revision added, where it was played in this process and not loaded.
    clicks: tuple[Click, ...] = ()
    following: "LiveTable | None" = None

    @property
    def actor(self) -> int | None:
        return None if self.board.roster.abandoned else self.board.game.actor

    @property
    def paused(self) -> bool:
        """Bots wait while no person is playing, and while their next move would end a request to undo."""
        info = self.info
        undoing = info.proposal is not None and info.proposal["what"] == "undo"
        return undoing or not (info.playing or info.finishing)

    @property
    def order(self) -> str:
        """The standing order that answers for the person who is to act, if one does."""
        if self.actor is None:
            return ""
        return order_for(self.info.seats[self.actor].orders, self.board.game, self.info.sealed)

    @property
    def bot_to_act(self) -> str:
        """The bot that is to move, or `ORDERS` if a standing order answers for a person."""
        if self.actor is None or self.paused:
            return ""
        return self.info.seats[self.actor].bot or ORDERS * bool(self.order)

    def seat_rows(self, players: Sequence[int]) -> QuerySet[Seat]:
        return Seat.objects.filter(table_id=self.info.id, player__in=players)

    def has_board_of(self, revision: int) -> bool:
        return self.board_revision <= revision <= self.revision

    def after(self, click: Click) -> "LiveTable":
        """The table after a click, and after any questions with one answer that follow it, which answer themselves."""
        assert click.player is not None
        assert click.when is not None
        revision, board = self.revision + 1, self.board.after([click], beats=True)
        own = {} if click.automatic else {click.player: LastClick(revision, self.board.played, board.played)}
        # A lesson has its learner make every move.
        forced = [] if self.info.practice else list(_forced_clicks(board.game, click.when))[: MAX_MOVES - board.played]
        if forced:
            board = self.board.after([click, *forced], beats=True)
        return LiveTable(self.info, revision, revision, board, self.last_clicks | own, click.when, (click, *forced))


def _forced_clicks(game: Game, when: datetime) -> Iterator[Click]:
    while move := forced_move(game):
        yield Click(game.player, (move,), when, automatic=True, forced=True)
        game = after(game, move)


_tables: OrderedDict[str, LiveTable] = OrderedDict()
_lock = Lock()
_loading = [Lock() for _ in range(64)]


def remembered(key: str) -> LiveTable | None:
    return _tables.get(key)


def remember(live: LiveTable, before: LiveTable | None = None) -> LiveTable:
    """Only ever call this with what the database has committed."""
    key = live.info.key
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


def forget(key: str) -> None:
    with _lock:
        _tables.pop(key, None)


def forget_all() -> None:
    with _lock:
        _tables.clear()


def current(key: str) -> LiveTable:
    """The table as the database has it now. Raises `Table.DoesNotExist` or `Broken`."""
    started = Table.objects.exclude(status=Table.Status.LOBBY)
    while True:
        table = started.get(key=key)
        if (known := remembered(key)) and known.revision >= table.revision:
            return known
        release_connection()
        # After a restart all of a table's sockets come back together, and one replay serves them.
        with _loading[hash(key) % len(_loading)]:
            known = remembered(key)
            if known and known.revision >= table.revision:
                return known
            loaded = load(table, known if known and known.revision >= table.rebuilt else None)
            # An undo between the two reads would have hidden moves that this revision still had.
            if started.filter(pk=table.pk, rebuilt=table.rebuilt).exists():
                return remember(loaded)


def load(table: Table, known: LiveTable | None = None) -> LiveTable:
    """From the deal, or on from an earlier revision."""
    seats = list(table.seats.select_related("user"))
    info, since = _info(table, seats), known.revision + 1 if known else 0
    standing = table.moves.filter(undone=False, revision__range=(since, table.revision))
    rows = [StoredMove(*row) for row in standing.values_list(*StoredMove._fields)]
    if not known:
        release_connection()
    start = known.board.renamed(tuple(seat.name for seat in seats)) if known else _dealt(table, seats)
    last_clicks = dict(known.last_clicks) if known else {}
    for played, row in enumerate(rows, start.played):
        if not row.automatic:
            last_clicks[row.player] = LastClick(row.revision, played - row.step, played + 1)
    board = _replayed(start, rows)
    board.roster = roster(table, seats)
    changed = max(table.rebuilt, rows[-1].revision if rows else known.board_revision if known else 0)
    return LiveTable(info, table.revision, changed, board, last_clicks, table.updated)


def before_last_click(table: LiveTable, player: int) -> LiveTable:
    """The table as it was before this player's last click. It is replayed from the deal, so hold no lock."""
    row = Table.objects.get(pk=table.info.id)
    row.revision = table.last_clicks[player].revision - 1
    return load(row)


def roster(table: Table, seats: Sequence[Seat]) -> Roster:
    return Roster(
        tags=tuple("bot" if seat.bot else "guest" * (seat.kind == "guest") for seat in seats),
        credits=tuple(seat.credit for seat in seats),
        resigned=frozenset(seat.player for seat in seats if seat.resigned),
        practice=table.practice,
        abandoned=table.status == Table.Status.ABANDONED,
    )


def _info(table: Table, seats: list[Seat]) -> TableInfo:
    offered = table.rematch if table.rematch and table.rematch.status == Table.Status.LOBBY else None
    return TableInfo(
        id=table.pk,
        key=table.key,
        seats=tuple(
            SeatInfo(seat.user_id, seat.bot, seat.resigned, tuple(seat.orders), seat.asked, tuple(seat.aids))
            for seat in seats
        ),
        opening_rolls=opening_rolls(table.seed, table.size),
        bot_seed=table.bot_seed,
        hints=table.hints,
        practice=table.practice,
        has_home=bool(table.home),
        sealed_until=table.sealed_until,
        finishing=table.finishing,
        proposal=table.proposal,
        rematch=Rematch(offered.host_id, offered.seed == table.seed, offered.rule_settings != table.rule_settings)
        if offered
        else None,
        rebuilt=table.rebuilt,
    )


def _dealt(table: Table, seats: list[Seat]) -> Board:
    if table.rules > newest().edition:
        raise Broken(f"It is played by edition {table.rules} of the rules, which needs a newer Station Master.")
    try:
        return Board.start(
            Save(table.seed, tuple(seat.name for seat in seats), table.game_settings, (), table.position)
        )
    except Unreadable as problem:
        raise Broken(f"Its set-up can't be read. {problem}") from None


def _replayed(start: Board, rows: list[StoredMove]) -> Board:
    played = start.played

    def clicks() -> Iterator[Click]:
        nonlocal played
        for row in rows:
            played += 1
            yield Click(row.player, (read_move(row.move, start.game.rules),), row.made, forced=row.forced)

    try:
        return start.after(clicks())
    except Refused as refused:
        # Only the code is given, since the sentence could name a card in someone's hand.
        raise Broken(
            f"Move {played} of {start.played + len(rows)} is no longer accepted ({refused.refusal.code})."
        ) from None
