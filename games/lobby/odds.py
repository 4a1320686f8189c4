"""How often a bot reaches the floor under some settings: known beforehand, or measured once and cached."""

from hashlib import sha256

from django.core.cache import cache

from stationmaster.bots.odds import Odds, known_odds
from stationmaster.engine.settings import Settings
from stationmaster.server.queueing import queue_once, was_queued

_TASK = "games.tasks.work_out_odds"


def cache_key(settings: Settings, players: int) -> str:
    return f"odds-{sha256(repr((settings, players)).encode()).hexdigest()[:24]}"


def odds_for(settings: Settings, players: int) -> Odds | None:
    measured = cache.get(cache_key(settings, players))
    return Odds(*measured) if measured else known_odds(settings, players)


def being_measured(settings: Settings, players: int, asker: int | None = None) -> bool:
    return was_queued(_TASK, settings.to_json(), players, asker)


def measure(settings: Settings, players: int, asker: int | None = None) -> None:
    """Queue the measuring, as the work of the user who asks."""
    queue_once(_TASK, settings.to_json(), players, asker)
