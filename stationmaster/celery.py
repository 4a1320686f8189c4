"""The Celery application, and its workers."""

from threading import Thread

from celery import Celery
from celery.beat import EmbeddedService, Scheduler
from django.conf import settings

app = Celery("stationmaster")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()

# Quick work has a queue to itself, so that a bot's move never waits behind someone's long think.
QUICK = "celery"
SLOW = "slow"
_POOLS = {QUICK: ("solo", 1), SLOW: ("threads", 4)}


def start_workers() -> None:
    """Run both queues and the timer on threads of this process."""
    app.loader.import_default_modules()
    for queue, (pool, size) in _POOLS.items():
        # Each worker needs an app of its own, since an app has one selection of queues.
        own = Celery("stationmaster", set_as_current=False)
        own.config_from_object("django.conf:settings", namespace="CELERY")
        worker = own.WorkController(
            pool_cls=pool,
            concurrency=size,
            queues=[queue],
            prefetch_multiplier=4 if settings.REDIS_URL else 0,
            use_eventloop=False,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        )
        Thread(target=worker.start, name=f"worker-{queue}", daemon=True).start()
    EmbeddedService(app, thread=True, scheduler_cls=Scheduler).start()  # type: ignore[union-attr]
