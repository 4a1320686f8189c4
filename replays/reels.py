"""A whole game, replayed once, from which the board after any move comes quickly."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import cached_property
from threading import Lock

from games.boards import Board, Click
from games.panels.reports import revenue_over_time
from stationmaster.engine.moves import read_move
from stationmaster.engine.saves import Save

from .checking import at_move

_CHECKPOINT_MOVES = 32
_KEPT_MOVES = 60_000
# What a reel costs to keep before it has any moves, counted in moves.
_BARE_REEL = 100


class Reel:
    """Raises `Unreadable`, naming the move, unless the whole save replays."""

    def __init__(self, save: Save) -> None:
        self.save = save
        self.last = len(save.moves)
        self.movers: list[int] = []
        # The moves after which a Stage, and a Day, has just begun.
        self.stages, self.days = [0], [0]
        self._clicks: list[Click] = []
        board = Board.start(save)
        self._checkpoints = [board]
        for number, written in enumerate(save.moves, 1):
            before = board.game
            with at_move(number, self.last):
                self._clicks.append(Click(None, (read_move(written),)))
                board = board.after(self._clicks[-1:])
            self.movers.append(before.player)
            if board.game.now != before.now:
                self.stages.append(number)
            if board.game.day != before.day:
                self.days.append(number)
            if number % _CHECKPOINT_MOVES == 0:
                self._checkpoints.append(board)
        self.end = board

    def board(self, move: int) -> Board:
        """A board of the caller's own, with the beats of that one move."""
        earlier = max(move - 1, 0)
        checkpoint = self._checkpoints[earlier // _CHECKPOINT_MOVES]
        before = checkpoint.after(self._clicks[checkpoint.played : earlier])
        return before.after(self._clicks[earlier:move], beats=True)

    def until(self, move: int) -> Save:
        return self.save._replace(moves=self.save.moves[:move])

    @cached_property
    def revenue_chart(self) -> str:
        return revenue_over_time(self.end, marked=True)


_reels: OrderedDict[Hashable, Reel] = OrderedDict()
_lock = Lock()


def kept(key: Hashable, load: Callable[[], Save]) -> Reel:
    """`key` must change whenever the save would. Ask only once the visitor is known to be allowed to watch."""
    reel = _reels.get(key) or Reel(load())
    with _lock:
        _reels[key] = reel
        _reels.move_to_end(key)
        while sum(other.last + _BARE_REEL for other in _reels.values()) > _KEPT_MOVES:
            _reels.popitem(last=False)
    return reel


def forget_all() -> None:
    with _lock:
        _reels.clear()
