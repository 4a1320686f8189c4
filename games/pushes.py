"""Telling sockets what has happened, from any thread."""

import asyncio
import logging
from concurrent.futures import Future
from functools import cache
from threading import Thread
from typing import Any

from channels.layers import get_channel_layer
from django.db import transaction

logger = logging.getLogger(__name__)

_sockets_loop: asyncio.AbstractEventLoop | None = None


def group(key: str) -> str:
    return f"table.{key}"


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def serve_from_this_loop() -> None:
    """The in-memory layer wakes a socket at once only if it is called on the socket's own loop."""
    global _sockets_loop
    _sockets_loop = asyncio.get_running_loop()


@cache
def _own_loop() -> asyncio.AbstractEventLoop:
    """A process with no sockets keeps one loop, and so one Redis connection."""
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, name="pushes", daemon=True).start()
    return loop


def _log_failure(sent: Future[None]) -> None:
    if not sent.cancelled() and (error := sent.exception()):
        logger.warning("A push was lost, and its table will catch up by itself: %s", error)


def send(to: str, kind: str, **details: Any) -> None:
    loop = _sockets_loop if _sockets_loop and _sockets_loop.is_running() else _own_loop()
    sending = get_channel_layer().group_send(to, {"type": kind, **details})
    asyncio.run_coroutine_threadsafe(sending, loop).add_done_callback(_log_failure)


def on_commit(key: str, kind: str, **details: Any) -> None:
    transaction.on_commit(lambda: send(group(key), kind, **details))
