"""A cache in Redis that falls back on local memory, so that pages and rate limits work while Redis is away."""

import logging
from functools import cache
from time import monotonic
from typing import Any

from django.core.cache import caches
from django.core.cache.backends.base import BaseCache
from redis import RedisError

logger = logging.getLogger(__name__)

# A Redis that has stopped answering costs a timeout for each call, so it is left alone for a while.
_RETRY_SECONDS = 2


@cache
def shared() -> BaseCache:
    """The cache that all processes share. Django would make a backend, and a Redis connection, for every request."""
    return caches["shared"]


class SharedOrLocal(BaseCache):
    """Uses the shared cache, or while that fails the one that its LOCATION names."""

    _retry_at = 0.0

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self._local = location

    def _call(self, method: str, *arguments: Any, **options: Any) -> Any:
        if monotonic() >= self._retry_at:
            try:
                return getattr(shared(), method)(*arguments, **options)
            except RedisError as error:
                logger.warning("Redis didn't answer (%s). This process keeps its own counts.", type(error).__name__)
                SharedOrLocal._retry_at = monotonic() + _RETRY_SECONDS
        return getattr(caches[self._local], method)(*arguments, **options)

    def add(self, *arguments: Any, **options: Any) -> Any:
        return self._call("add", *arguments, **options)

    def get(self, *arguments: Any, **options: Any) -> Any:
        return self._call("get", *arguments, **options)

    def set(self, *arguments: Any, **options: Any) -> None:
        self._call("set", *arguments, **options)

    def incr(self, *arguments: Any, **options: Any) -> Any:
        return self._call("incr", *arguments, **options)

    def delete(self, *arguments: Any, **options: Any) -> Any:
        return self._call("delete", *arguments, **options)
