from datetime import timedelta

from django.core.cache import cache
from django.utils import timezone


def rounds_of(work, monkeypatch):
    """A function that moves the clock on, by half a minute unless told, and then does the timer's work."""
    real, ahead = timezone.now, [timedelta()]
    monkeypatch.setattr(timezone, "now", lambda: real() + ahead[0])

    def later(**how_long):
        ahead[0] += timedelta(**how_long or {"seconds": 30})
        cache.clear()
        work()

    return later
