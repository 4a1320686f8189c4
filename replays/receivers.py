"""Updating replays when a person changes their name or profile, or a guest signs in."""

from collections.abc import Collection

from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import guest_merged, renamed

from .gallery import search
from .models import Decision, Player, Replay, Report, Upload

_NAMING_FIELDS = {"username", "guest_name", "show_name"}


@receiver(post_save, sender=User)
def _index_name(instance: User, created: bool, raw: bool, update_fields: Collection[str] | None, **_: object) -> None:
    if not (created or raw) and _NAMING_FIELDS.intersection(update_fields or _NAMING_FIELDS):
        search.index_name(instance)


@receiver(renamed)
def _index_new_name(user: User, **_: object) -> None:
    search.index_name(user)


@receiver(guest_merged)
def _take_over(guest: User, user: User, **_: object) -> None:
    Replay.objects.filter(owner=guest).update(owner=user)
    Player.objects.filter(user=guest).update(user=user)
    Upload.objects.filter(owner=guest).update(owner=user)
    Report.objects.filter(reporter=guest).update(reporter=user)
    Decision.objects.filter(curator=guest).update(curator=user)
    search.index_name(guest)
    search.index_name(user)
