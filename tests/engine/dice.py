"""Chance as the save format defines it, written apart from the engine's so that one can check the other."""

import hashlib


def roll(*parts):
    return int(hashlib.blake2b("|".join(map(str, parts)).encode("utf-8"), digest_size=8).hexdigest(), 16)


def shuffled(seed, shuffle, cards):
    """Top card first."""
    copies = [(key, cards[: place + 1].count(key)) for place, key in enumerate(cards)]
    return [key for key, _ in sorted(copies, key=lambda copy: roll(seed, "deck", shuffle, *copy))]
