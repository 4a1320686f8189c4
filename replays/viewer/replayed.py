"""A whole game, replayed once and compressed, from which the board after any move comes quickly."""

import pickle
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice
from typing import Any, cast

from stationmaster.engine.moves import read_move
from stationmaster.engine.saves import Save
from stationmaster.screen.boards import NO_ROSTER, Board, Click, Roster
from stationmaster.screen.cache import PanelCache
from stationmaster.screen.event_log import Entry, Log
from stationmaster.screen.reports import revenue_over_time

from .. import offload
from ..saves import at_move, digest, trimmed

_CHECKPOINT_MOVES = 32
# What has been drawn of a game that is being watched, and its last board.
_DRAWING_BYTES = 400_000


def _compressed(value: object) -> bytes:
    return zlib.compress(pickle.dumps(value), 1)


def _expanded(packed: bytes) -> Any:
    return pickle.loads(zlib.decompress(packed))


def _with_moves(setup: Save, parts: Sequence[bytes], count: int) -> Save:
    return setup._replace(moves=[move for part in parts for move in _expanded(part)][:count])


class _CompressedStage(Sequence[Entry]):
    """One Stage of a game's log, expanded whenever it is read. A frame reads only the last few."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._bytes = _compressed(tuple(entries))

    def __len__(self) -> int:
        return len(_expanded(self._bytes))

    def __getitem__(self, place: Any) -> Any:
        return _expanded(self._bytes)[place]

    def __iter__(self) -> Iterator[Entry]:
        yield from _expanded(self._bytes)

    def __reversed__(self) -> Iterator[Entry]:
        yield from reversed(_expanded(self._bytes))


class ReplayedGame:
    """A game that can be shown at any move. Raises `Unreadable` unless the whole save replays.

    Nearly all of it is bytes, so it costs little to keep, and little to take over from the process that built it.
    """

    def __init__(self, save: Save, roster: Roster = NO_ROSTER) -> None:
        save = trimmed(save)
        self.setup = save._replace(moves=())
        self.roster = roster
        self.last = len(save.moves)
        self.movers = bytearray()
        # The moves after which a Stage, and a Day, has just begun.
        self.stages, self.days = [0], [0]
        self._checkpoints: list[bytes] = []
        self._moves: list[bytes] = []
        board = Board.start(save)
        for first in range(0, max(self.last, 1), _CHECKPOINT_MOVES):
            moves = save.moves[first : first + _CHECKPOINT_MOVES]
            told = len(board.log), len(tuple(board.log[-1]))
            self._checkpoints.append(_compressed((replace(board, log=()), *told)))
            self._moves.append(_compressed(moves))
            for move in moves:
                board = self._step(board, move)
        self._log = cast(Log, tuple(map(_CompressedStage, board.log)))
        self._cache = PanelCache()
        self.last_game = board.game
        self.digest = digest(save)
        self.revenue_chart = revenue_over_time(board, marked=True)
        self.size = len(pickle.dumps(self)) + _DRAWING_BYTES

    def _clicks(self, moves: Sequence[Any]) -> list[Click]:
        return [Click(None, (read_move(move, self.setup.rules),)) for move in moves]

    def _step(self, before: Board, move: Any) -> Board:
        with at_move(before.played + 1, self.last):
            board = before.after(self._clicks([move]))
        self.movers.append(before.game.player)
        if board.game.now != before.game.now:
            self.stages.append(board.played)
        if board.game.day != before.game.day:
            self.days.append(board.played)
        return board

    def _board(self, move: int) -> Board:
        part, place = divmod(max(move - 1, 0), _CHECKPOINT_MOVES)
        untold, stages, entries = _expanded(self._checkpoints[part])
        log = (*self._log[: stages - 1], tuple(islice(self._log[stages - 1], entries)))
        roster = self.roster if move == self.last else self.roster._replace(abandoned=False)
        checkpoint: Board = replace(untold, log=log, cache=self._cache, roster=roster)
        clicks = self._clicks(_expanded(self._moves[part])[: move - checkpoint.played])
        return checkpoint.after(clicks[:place]).after(clicks[place:], beats=True)

    @cached_property
    def end(self) -> Board:
        """The last board. It is kept, since drawing its result reads the whole log."""
        return self._board(self.last)

    def board(self, move: int) -> Board:
        """The board with the beats of that one move."""
        return self.end if move == self.last else self._board(move)

    def written(self, move: int) -> Any:
        """That move as the save has it, counting from 1."""
        part, place = divmod(move - 1, _CHECKPOINT_MOVES)
        return _expanded(self._moves[part])[place]

    def until(self, move: int) -> Save:
        """The save, cut off after that move."""
        return _with_moves(self.setup, self._moves[: move // _CHECKPOINT_MOVES + 1], move)

    def lazy_save(self, names: tuple[str, ...] = ()) -> offload.LazySave:
        load = partial(_with_moves, self.setup, self._moves, self.last)
        return offload.LazySave(self.last, load, names or self.setup.players)
