"""Queueing a task by its full name, so that the code that a task calls can queue it without importing it."""

import logging
from hashlib import sha256

from celery import current_app
from django.core.cache import cache
from kombu.exceptions import OperationalError

from stationmaster.celery import SLOW

logger = logging.getLogger(__name__)

# After this, `queue_once` takes the task to be lost, and queues it again.
_PATIENCE_SECONDS = 120


def queue_task(name: str, *arguments: object, slow: bool = False) -> None:
    """Queue a task, or log that the broker is away. Timers and pages ask again for work that is lost."""
    try:
        current_app.send_task(name, arguments, queue=SLOW if slow else None, retry=False)
    except OperationalError as error:
        logger.warning("The task %s wasn't queued: %s", name, error)


def _key(name: str, arguments: tuple[object, ...]) -> str:
    return f"queued-{sha256(repr((name, arguments)).encode()).hexdigest()}"


def queue_once(name: str, *arguments: object) -> None:
    """Queue a task unless the same call was queued lately. It suits a page that polls for the answer."""
    if cache.add(_key(name, arguments), True, _PATIENCE_SECONDS):
        queue_task(name, *arguments)


def was_queued(name: str, *arguments: object) -> bool:
    return bool(cache.get(_key(name, arguments)))
