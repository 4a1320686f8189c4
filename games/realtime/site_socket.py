"""What every socket of the site has in common."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.db import DatabaseSyncToAsync
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import DatabaseError

from stationmaster.server.origins import socket_is_from_this_site

from ..models import Table
from . import pushes

logger = logging.getLogger(__name__)

MOST_SENT = 16 * 2**20
TRY_AGAIN = 4000
_WATCH_SECONDS, _GRACE_SECONDS = 1.5, 0.25

Answer = TypeVar("Answer")

# Channels would run every socket's database work on one thread, where one slow call stalls all tables.
_THREADS = ThreadPoolExecutor(4, "sockets")


async def in_database(work: Callable[..., Answer], *arguments: object, on: ThreadPoolExecutor = _THREADS) -> Answer:
    answer: Answer = await DatabaseSyncToAsync(work, thread_sensitive=False, executor=on)(*arguments)
    return answer


class TurnedAway(Exception):
    def __init__(self, code: int) -> None:
        self.code = code


async def _watch_for_lost_pushes() -> None:
    """Redis keeps no message for a process that wasn't listening, so one query checks every open table."""
    while True:
        await asyncio.sleep(_WATCH_SECONDS)
        keys = [name.removeprefix(pushes.group("")) for name in pushes.listeners if name.startswith(pushes.group(""))]
        with suppress(DatabaseError):
            revisions: list[tuple[str, int]] = await in_database(
                list, Table.objects.filter(key__in=keys).values_list("key", "revision")
            )
            # Let a push that is merely late arrive first: catching up from the database skips the animation.
            await asyncio.sleep(_GRACE_SECONDS)
            for key, revision in revisions:
                pushes.deliver(pushes.group(key), {"type": "table.changed", "revision": revision})


class SiteSocket(AsyncWebsocketConsumer):
    """By itself it refuses everyone, which is the answer for an unknown address."""

    # Pushes come through `hear`, and not through a channel for each socket.
    channel_layer_alias = ""

    async def __call__(self, *connection: Any) -> None:
        self._one_at_a_time = asyncio.Lock()
        self._listening: list[str] = []
        self._sent = 0
        try:
            await super().__call__(*connection)
        finally:
            for name in self._listening:
                pushes.leave(name, self)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # The stock method also visits a thread that all sockets share, for every message.
        async with self._one_at_a_time:
            try:
                await self.handle(message)
            except DatabaseError as error:
                logger.warning("A socket was told to try again, as the database failed: %s", type(error).__name__)
                await self.close(TRY_AGAIN)

    async def handle(self, message: dict[str, Any]) -> None:
        await getattr(self, get_handler_name(message))(message)

    def hear(self, message: dict[str, Any]) -> None:
        # A table's group serves its lobby and its game, and each hears only its own news.
        if hasattr(self, get_handler_name(message)):
            pushes.run_soon(self.dispatch(message))

    async def show(self, markup: str) -> None:
        """The server can't tell that a socket isn't being read, so each has only so much to buffer."""
        if self._sent <= MOST_SENT:
            self._sent += len(markup)
            # Daphne raises this between a socket's closing and its saying so.
            with suppress(Disconnected):
                await (self.close(TRY_AGAIN) if self._sent > MOST_SENT else self.send(markup))

    @property
    def key(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["key"])

    async def admit(self) -> bool:
        """Or raise `TurnedAway`, where trying again wouldn't help."""
        return False

    async def welcome(self) -> None:
        pass

    def listen_to(self, name: str) -> None:
        self._listening.append(name)
        pushes.listen(name, self)

    async def connect(self) -> None:
        if pushes.start() and settings.REDIS_URL:
            pushes.run_soon(_watch_for_lost_pushes())
        try:
            admitted = socket_is_from_this_site(self.scope["headers"]) and await self.admit()
        except TurnedAway as turned:
            # A page can't tell a refused handshake from a server that is down, and would try for ever.
            await self.accept()
            await self.close(turned.code)
            return
        if admitted:
            await self.accept()
            await self.welcome()
        else:
            await self.close()
