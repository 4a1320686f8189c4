"""The hourly clearing."""

from celery import shared_task

from . import clearing


@shared_task
def clear_away() -> None:
    clearing.clear()
