"""An argument for a cached function that can't be hashed."""

from collections.abc import Hashable
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Given(Generic[Value]):
    """`key` must hold all that the function reads from the value."""

    __slots__ = ("_held", "key")

    def __init__(self, value: Value, key: Hashable) -> None:
        self._held, self.key = [value], key

    def take(self) -> Value:
        """Once only, so that the cache doesn't keep a whole game alive."""
        return self._held.pop()

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Given) and self.key == other.key
