"""The Celery application, and its workers."""

from threading import Thread
from typing import Any

from celery import Celery
from celery.app.amqp import AMQP
from celery.beat import EmbeddedService, Scheduler
from django.conf import settings
from kombu import Connection

# A quick bot never waits behind a strong one, and nothing that a table waits for is behind uploads or analysis.
QUICK = "celery"
SLOW = "slow"
BACKGROUND = "background"
_POOLS = {QUICK: ("solo", 1), SLOW: ("threads", 4), BACKGROUND: ("threads", 4)}


class _QuickToReconnect(Connection):
    """Tries the broker every second.

    Celery's own pause was 12 s after half a minute without Redis, and grows to 30 s. No setting shortens it, and every
    bot would stand still for that long after Redis was back.
    """

    def ensure_connection(self, *arguments: Any, **options: Any) -> Any:
        options.update(interval_start=1, interval_step=0, interval_max=1)
        return super().ensure_connection(*arguments, **options)


class _Messaging(AMQP):
    Connection = _QuickToReconnect


def _new_app(**options: Any) -> Celery:
    made = Celery("stationmaster", amqp=_Messaging, **options)
    made.config_from_object("django.conf:settings", namespace="CELERY")
    return made


app = _new_app()
app.autodiscover_tasks()
app.set_default()


def start_workers() -> None:
    """Run every queue and the timer on threads of this process."""
    app.loader.import_default_modules()
    for queue, (pool, size) in _POOLS.items():
        # Each worker needs an app of its own, since an app has one selection of queues.
        worker = _new_app(set_as_current=False).WorkController(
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
