from time import monotonic

from channels.layers import InMemoryChannelLayer

_CLEAN_EVERY = 10


class LocalLayer(InMemoryChannelLayer):
    """The stock layer looks over every socket for each message, and forgets a socket after a day."""

    def __init__(self) -> None:
        super().__init__(capacity=1000, group_expiry=10 * 365 * 86400)
        self._cleaned = monotonic()

    def _clean_expired(self) -> None:
        if monotonic() - self._cleaned > _CLEAN_EVERY:
            self._cleaned = monotonic()
            super()._clean_expired()
