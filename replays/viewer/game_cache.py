"""This process's cache of replayed games. The one least lately watched makes room."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from threading import Lock

from stationmaster.engine.saves import Save
from stationmaster.screen.boards import NO_ROSTER, Roster
from stationmaster.server.connections import release_connection

from .. import offload
from .replayed import ReplayedGame

_MOST_BYTES = 64 * 2**20

_games: OrderedDict[Hashable, ReplayedGame] = OrderedDict()
_building: dict[Hashable, Future[ReplayedGame]] = {}
_lock = Lock()


def get(
    key: Hashable, load: Callable[[], Save | offload.LazySave], asker: Hashable = None, roster: Roster = NO_ROSTER
) -> ReplayedGame:
    """The replayed game, built once however many ask at a time.

    `key` must change whenever the save would. Ask only once the visitor is known to be allowed to watch.
    """
    key, mine = (key, roster), Future[ReplayedGame]()
    with _lock:
        if key in _games:
            _games.move_to_end(key)
            return _games[key]
        building = _building.setdefault(key, mine)
    if building is mine:
        try:
            mine.set_result(_store(key, offload.if_long(asker, ReplayedGame, load(), roster)))
        except BaseException as error:
            mine.set_exception(error)
        with _lock:
            del _building[key]
    release_connection()
    return building.result()


def _store(key: Hashable, replayed: ReplayedGame) -> ReplayedGame:
    with _lock:
        _games[key] = replayed
        while sum(other.size for other in _games.values()) > _MOST_BYTES:
            _games.popitem(last=False)
    return replayed


def clear() -> None:
    with _lock:
        _games.clear()
