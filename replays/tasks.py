"""Work done away from any request. Each task is harmless to run twice."""

from time import monotonic

from celery import shared_task

from stationmaster.server.fairness import fair_task
from stationmaster.server.queueing import queue_task

from .curation import decisions
from .models import Replay, Upload
from .publishing import uploads

# Less than the time between sweeps, so that re-checking keeps one worker busy and no more.
_RECHECK_SECONDS = 10


def queue(name: str, *arguments: object) -> None:
    """If the broker is down, the next sweep finds the work."""
    queue_task(f"{__name__}.{name}", *arguments)


@fair_task(lambda pk: Upload.objects.filter(pk=pk).values_list("owner", flat=True).first())
def check_upload(pk: int) -> None:
    uploads.check(pk)


@fair_task(lambda: None)
def recheck_due() -> None:
    until = monotonic() + _RECHECK_SECONDS
    while monotonic() < until and (replay := Replay.objects.filter(checked=None).with_names().first()):
        decisions.recheck(replay)


@shared_task
def sweep() -> None:
    """Queue again whatever a stopped worker or a restarted broker has lost."""
    for pk in uploads.unattended().values_list("pk", flat=True):
        queue("check_upload", pk)
    if Replay.objects.filter(checked=None).exists():
        queue("recheck_due")
    uploads.clear_old()
