"""Where a visitor's work is done, so that it never keeps the GIL or a pooled connection from people's moves."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from threading import Lock
from typing import TypeVar

from django.http import HttpRequest

from games.thinking import think_for
from stationmaster.engine.saves import Save
from stationmaster.server.connections import give_back
from stationmaster.server.limits import address_of

Answer = TypeVar("Answer")

# A game of up to this many moves replays in about the time that two frames take to draw.
SHORT_GAME = 500

_working = Lock()


def whose(request: HttpRequest) -> Hashable:
    return request.user.pk or address_of(request)


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """For brief work in this process. More threads would finish no sooner, and a move would wait behind each."""
    give_back()
    with _working:
        yield


def elsewhere(asker: Hashable, work: Callable[..., Answer], *arguments: object, **named: object) -> Answer:
    """Do long work in another process, which has not started Django."""
    return think_for(asker, work, *arguments, **named)


def on_game(asker: Hashable, work: Callable[..., Answer], save: Save, *arguments: object) -> Answer:
    """Do work that takes as long as the game is: here if it is short, and otherwise elsewhere."""
    if len(save.moves) > SHORT_GAME:
        return elsewhere(asker, work, save, *arguments)
    with one_at_a_time():
        return work(save, *arguments)
