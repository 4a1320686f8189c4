"""Telling sockets what has happened, from any thread.

A process's own sockets are told directly, so they play on while Redis is away. The channel layer carries each
message once to every other process, and not once for each socket.
"""

import asyncio
import logging
import secrets
from collections.abc import Coroutine
from functools import cache
from threading import Thread
from typing import Any, Protocol

from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction
from redis import RedisError

logger = logging.getLogger(__name__)

Message = dict[str, Any]

_PROCESSES = "processes"
_THIS_PROCESS = secrets.token_hex(8)
# Other processes draw their screens while this one draws its own: a move reaches four in 8.8 ms, and not 10.0.
_HEAD_START_SECONDS = 0.002


class Listener(Protocol):
    def hear(self, message: Message) -> None: ...


# Touched only on the sockets' own loop.
listeners: dict[str, set[Listener]] = {}
_loop: asyncio.AbstractEventLoop | None = None
_running: set[asyncio.Task[None]] = set()
_outgoing: list[tuple[str, Message]] = []


def group(key: str) -> str:
    return f"table.{key}"


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def run_soon(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """Start a task and keep it alive, since a loop holds its tasks only weakly."""
    task = asyncio.create_task(work)
    _running.add(task)
    task.add_done_callback(_running.discard)
    return task


def start() -> bool:
    """Deliver on this loop from now on. True the first time."""
    global _loop
    first, _loop = _loop is None, asyncio.get_running_loop()
    if first and settings.REDIS_URL:
        run_soon(_hear_other_processes())
    return first


def listen(to: str, listener: Listener) -> None:
    listeners.setdefault(to, set()).add(listener)


def leave(to: str, listener: Listener) -> None:
    listeners[to].discard(listener)
    if not listeners[to]:
        del listeners[to]


def deliver(to: str, message: Message) -> None:
    for listener in listeners.get(to, ()):
        listener.hear(message)


async def _hear_other_processes() -> None:
    layer = get_channel_layer()
    while True:
        try:
            channel = await layer.new_channel()
            await layer.group_add(_PROCESSES, channel)
        except (RedisError, OSError):
            await asyncio.sleep(1)
            continue
        # Once subscribed, the layer mends its own connection.
        while True:
            parcel = await layer.receive(channel)
            if parcel["from"] != _THIS_PROCESS:
                for to, message in parcel["messages"]:
                    deliver(to, message)


async def _tell_other_processes(messages: list[tuple[str, Message]]) -> None:
    try:
        # Sends take turns, so without a limit they would pile up behind a Redis that has stopped answering.
        async with asyncio.timeout(1):
            await get_channel_layer().group_send(_PROCESSES, {"from": _THIS_PROCESS, "messages": messages})
    except (RedisError, OSError) as error:
        logger.warning("Redis took no push (%s). Tables catch up from the database.", type(error).__name__)


async def _tell_every_process() -> None:
    """Send all that has come up since the last time: to other processes, and then to this one's sockets."""
    messages = _outgoing[:]
    _outgoing.clear()
    await asyncio.wait([run_soon(_tell_other_processes(messages))], timeout=_HEAD_START_SECONDS)
    for to, message in messages:
        deliver(to, message)


def _send(to: str, message: Message) -> None:
    if not settings.REDIS_URL:
        return deliver(to, message)
    if not _outgoing:
        run_soon(_tell_every_process())
    return _outgoing.append((to, message))


@cache
def _own_loop() -> asyncio.AbstractEventLoop:
    """The loop on which a process with no sockets sends its pushes, over one Redis connection."""
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, name="pushes", daemon=True).start()
    return loop


def send(to: str, kind: str, **details: Any) -> None:
    if _loop or settings.REDIS_URL:
        (_loop or _own_loop()).call_soon_threadsafe(_send, to, {"type": kind, **details})


def on_commit(key: str, kind: str, **details: Any) -> None:
    transaction.on_commit(lambda: send(group(key), kind, **details))
