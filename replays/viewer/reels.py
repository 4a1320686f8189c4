"""A whole game, replayed once and compressed, from which the board after any move comes quickly."""

import pickle
import zlib
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice
from threading import Lock
from typing import Any

from stationmaster.engine.moves import read_move
from stationmaster.engine.saves import Save
from stationmaster.screen.boards import NO_ROSTER, Board, Click, Roster
from stationmaster.screen.event_log import Packed
from stationmaster.screen.reports import revenue_over_time
from stationmaster.screen.sketches import Sketches
from stationmaster.server.connections import release_connection

from ..publishing.checking import at_move, bare, digest
from . import effort

_CHECKPOINT_MOVES = 32
_KEPT_BYTES = 64 * 2**20
# What has been drawn of a reel that is being watched, and its last board.
_DRAWING_BYTES = 400_000


def _compressed(value: object) -> bytes:
    return zlib.compress(pickle.dumps(value), 1)


def _expanded(packed: bytes) -> Any:
    return pickle.loads(zlib.decompress(packed))


def _rewritten(setup: Save, parts: Sequence[bytes], count: int) -> Save:
    return setup._replace(moves=[move for part in parts for move in _expanded(part)][:count])


class Reel:
    """Raises `Unreadable`, naming the move, unless the whole save replays.

    Nearly all of it is bytes, so it costs little to keep, and little to take over from the process that built it.
    """

    def __init__(self, save: Save, roster: Roster = NO_ROSTER) -> None:
        save = bare(save)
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
        self._story = tuple(map(Packed, board.log))
        self._sketches = Sketches()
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
        log = (*self._story[: stages - 1], tuple(islice(self._story[stages - 1], entries)))
        roster = self.roster if move == self.last else self.roster._replace(abandoned=False)
        checkpoint: Board = replace(untold, log=log, sketches=self._sketches, roster=roster)
        clicks = self._clicks(_expanded(self._moves[part])[: move - checkpoint.played])
        return checkpoint.after(clicks[:place]).after(clicks[place:], beats=True)

    @cached_property
    def end(self) -> Board:
        """Kept, since drawing the result reads the whole story."""
        return self._board(self.last)

    def board(self, move: int) -> Board:
        """The board with the beats of that one move."""
        return self.end if move == self.last else self._board(move)

    def written(self, move: int) -> Any:
        """That move as the save has it, counting from 1."""
        part, place = divmod(move - 1, _CHECKPOINT_MOVES)
        return _expanded(self._moves[part])[place]

    def until(self, move: int) -> Save:
        return _rewritten(self.setup, self._moves[: move // _CHECKPOINT_MOVES + 1], move)

    def unread(self, names: tuple[str, ...] = ()) -> effort.Unread:
        load = partial(_rewritten, self.setup, self._moves, self.last)
        return effort.Unread(self.last, load, names or self.setup.players)


_reels: OrderedDict[Hashable, Reel] = OrderedDict()
_building: dict[Hashable, Future[Reel]] = {}
_lock = Lock()


def kept(
    key: Hashable, load: Callable[[], Save | effort.Unread], asker: Hashable = None, roster: Roster = NO_ROSTER
) -> Reel:
    """The cached reel, built once however many ask at a time.

    `key` must change whenever the save would. Ask only once the visitor is known to be allowed to watch.
    """
    key, mine = (key, roster), Future[Reel]()
    with _lock:
        if key in _reels:
            _reels.move_to_end(key)
            return _reels[key]
        building = _building.setdefault(key, mine)
    if building is mine:
        try:
            mine.set_result(_keep(key, effort.on_game(asker, Reel, load(), roster)))
        except BaseException as error:
            mine.set_exception(error)
        with _lock:
            del _building[key]
    release_connection()
    return building.result()


def _keep(key: Hashable, reel: Reel) -> Reel:
    with _lock:
        _reels[key] = reel
        while sum(other.size for other in _reels.values()) > _KEPT_BYTES:
            _reels.popitem(last=False)
    return reel


def forget_all() -> None:
    with _lock:
        _reels.clear()
