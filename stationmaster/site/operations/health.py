"""/healthz: the state of the database, Redis and the worker."""

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from redis import RedisError

from games.tasks import WORKER_ALIVE
from stationmaster.server import writable
from stationmaster.server.cache import shared


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    parts = {"database": "ok", "redis": "ok" if settings.REDIS_URL else "not used", "worker": "down"}
    try:
        parts["database"] = writable.state()
    except DatabaseError:
        parts["database"] = "down"
    try:
        # A task sets this, so it shows that the timer, the broker and a worker are all running.
        parts["worker"] = "ok" if shared().get(WORKER_ALIVE) else "down"
    except RedisError:
        parts |= {"redis": "down", "worker": "unknown"}
    return JsonResponse(parts, status=503 if {"down", "full"} & set(parts.values()) else 200)
