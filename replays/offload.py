"""Running a visitor's slow work so that it keeps neither the GIL nor a pooled connection from people's moves."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import partial
from threading import Lock
from typing import NamedTuple, TypeVar

from django.http import HttpRequest

from stationmaster.engine.saves import Save
from stationmaster.server.connections import release_connection
from stationmaster.server.limits import address_of
from stationmaster.server.processes import run_for_request

Answer = TypeVar("Answer")

# A game of up to this many moves replays in about the time that two frames take to draw.
SHORT_GAME = 500

_working = Lock()


class LazySave(NamedTuple):
    """A save that is read only where it is needed, since reading a long one holds the GIL for too long."""

    length: int
    # It must pickle.
    load: Callable[[], Save]
    names: tuple[str, ...]

    def read(self) -> Save:
        return self.load()._replace(players=self.names)


def visitor_id(request: HttpRequest) -> Hashable:
    """Whom the work is for, so that the worker processes can share their time fairly."""
    return request.user.pk or address_of(request)


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Hold the one lock for brief work in this process. More threads would finish no sooner, and delay moves."""
    release_connection()
    with _working:
        yield


def always(
    asker: Hashable, work: Callable[..., Answer], game: Save | LazySave, *arguments: object, **named: object
) -> Answer:
    """Call `work` with the game's save in another process, which has not started Django."""
    return run_for_request(asker, partial(_on_save, work, game, *arguments, **named))


def _on_save(work: Callable[..., Answer], game: Save | LazySave, *arguments: object, **named: object) -> Answer:
    return work(game if isinstance(game, Save) else game.read(), *arguments, **named)


def if_long(asker: Hashable, work: Callable[..., Answer], game: Save | LazySave, *arguments: object) -> Answer:
    """Call `work` with the game's save: here if the game is short, and otherwise elsewhere."""
    if (len(game.moves) if isinstance(game, Save) else game.length) > SHORT_GAME:
        return always(asker, work, game, *arguments)
    with one_at_a_time():
        return _on_save(work, game, *arguments)
