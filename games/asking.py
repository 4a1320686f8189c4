"""Asking for background work from a page that keeps looking for the answer."""

from hashlib import sha256

from django.core.cache import cache

from .play.write_path import queue_task

# After this, the task is taken to be lost, and the page's next look queues it again.
_PATIENCE_SECONDS = 120


def _key(name: str, arguments: tuple[object, ...]) -> str:
    return f"asked-{sha256(repr((name, arguments)).encode()).hexdigest()}"


def was_asked(name: str, *arguments: object) -> bool:
    return bool(cache.get(_key(name, arguments)))


def queue_once(name: str, *arguments: object) -> None:
    if cache.add(_key(name, arguments), True, _PATIENCE_SECONDS):
        queue_task(name, *arguments)
