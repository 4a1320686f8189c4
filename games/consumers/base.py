"""What every socket of the site has in common."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from time import monotonic
from typing import Any, TypeVar

from channels.consumer import get_handler_name
from channels.db import DatabaseSyncToAsync
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http.request import split_domain_port, validate_host

from .. import pushes

Answer = TypeVar("Answer")

# Channels would run every socket's database work on one thread, where one slow call stalls all tables.
_THREADS = ThreadPoolExecutor(4, "sockets")


async def in_database(work: Callable[..., Answer], *arguments: object) -> Answer:
    answer: Answer = await DatabaseSyncToAsync(work, thread_sensitive=False, executor=_THREADS)(*arguments)
    return answer


class Allowance:
    """A bucket of messages that refills at a steady rate."""

    def __init__(self, burst: float, a_second: float) -> None:
        self.burst = self.left = burst
        self.a_second = a_second
        self.filled = monotonic()

    def take(self) -> bool:
        now = monotonic()
        self.left = min(self.burst, self.left + (now - self.filled) * self.a_second)
        self.filled = now
        if self.left < 1:
            return False
        self.left -= 1
        return True


class SiteSocket(AsyncWebsocketConsumer):
    """By itself it refuses everyone, which is the answer for an unknown address."""

    async def dispatch(self, message: dict[str, Any]) -> None:
        # A table's group serves its lobby and its game, and each hears only its own news.
        # The stock method also visits the shared thread for every message.
        if handler := getattr(self, get_handler_name(message), None):
            await handler(message)

    @property
    def key(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["key"])

    def _from_this_site(self) -> bool:
        """Browsers send cookies with a socket opened by any page, and say whose page it is."""
        headers = {name: value.decode("latin-1").lower() for name, value in self.scope["headers"]}
        host, origin = headers.get(b"host", ""), headers.get(b"origin")
        if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
            return False
        return origin is None or origin == settings.PUBLIC_URL != "" or origin.partition("://")[2] == host

    async def admit(self) -> bool:
        return False

    async def welcome(self) -> None:
        pass

    async def listen_to(self, group: str) -> None:
        self.groups = [*self.groups, group]
        await self.channel_layer.group_add(group, self.channel_name)

    async def connect(self) -> None:
        pushes.serve_from_this_loop()
        if self._from_this_site() and await self.admit():
            await self.accept()
            await self.welcome()
        else:
            await self.close()
