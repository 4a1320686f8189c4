"""Every roll is a hash of the seed and of what is rolled for, so a take-back can't re-roll it."""

from collections import Counter
from collections.abc import Iterable
from hashlib import blake2b


def roll(seed: str, *parts: str | int) -> int:
    return int.from_bytes(_digest("|".join((seed, *map(str, parts)))))


def d12(seed: str, *parts: str | int) -> int:
    return roll(seed, *parts) % 12 + 1


def shuffled(cards: Iterable[str], seed: str, *parts: str | int) -> tuple[str, ...]:
    """The cards in ascending order of `roll(*parts, key, copy)`."""
    prefix = "|".join((seed, *map(str, parts)))
    rolled = [
        (_digest(f"{prefix}|{key}|{copy}"), key)
        for key, copies in Counter(cards).items()
        for copy in range(1, copies + 1)
    ]
    return tuple([key for _, key in sorted(rolled)])


def _digest(text: str) -> bytes:
    return blake2b(text.encode(), digest_size=8).digest()
