"""A cache that outlasts Redis, so that pages still work, and are still rate-limited, while it is away."""

import logging
from functools import cache
from time import monotonic
from typing import Any

from django.core.cache import caches
from django.core.cache.backends.base import BaseCache
from redis import RedisError

logger = logging.getLogger(__name__)

# A Redis that has stopped answering costs a timeout for each call, so it is left alone for a while.
_REST_SECONDS = 2


@cache
def shared() -> BaseCache:
    """Django would make a backend, and with it a Redis connection, for every request."""
    return caches["shared"]


class SharedOrLocal(BaseCache):
    """Its location is the name of the cache to use meanwhile."""

    _resting_until = 0.0

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self._local = location

    def _ask(self, method: str, *arguments: Any, **options: Any) -> Any:
        if monotonic() >= self._resting_until:
            try:
                return getattr(shared(), method)(*arguments, **options)
            except RedisError as error:
                logger.warning("Redis didn't answer (%s). This process keeps its own counts.", type(error).__name__)
                SharedOrLocal._resting_until = monotonic() + _REST_SECONDS
        return getattr(caches[self._local], method)(*arguments, **options)

    def add(self, *arguments: Any, **options: Any) -> Any:
        return self._ask("add", *arguments, **options)

    def get(self, *arguments: Any, **options: Any) -> Any:
        return self._ask("get", *arguments, **options)

    def set(self, *arguments: Any, **options: Any) -> None:
        self._ask("set", *arguments, **options)

    def incr(self, *arguments: Any, **options: Any) -> Any:
        return self._ask("incr", *arguments, **options)

    def delete(self, *arguments: Any, **options: Any) -> Any:
        return self._ask("delete", *arguments, **options)
