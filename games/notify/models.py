"""What is stored about a table's chat channel, and about mail that is owed."""

from typing import Any

from django.conf import settings
from django.db import models
from django.dispatch import receiver
from django.utils import timezone

from accounts.signals import guest_merged

ADDRESS_LENGTH = 500
PROBLEM_LENGTH = 300


class Channel(models.Model):
    """The chat channel that a table posts to, and how far it has been told."""

    table = models.OneToOneField("games.Table", models.CASCADE, related_name="channel")
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    address = models.CharField(max_length=ADDRESS_LENGTH)

    # The last move told. Undone moves keep their revisions, so an undo leaves this true.
    revision = models.PositiveIntegerField(default=0)
    step = models.PositiveSmallIntegerField(default=0)
    notice = models.PositiveBigIntegerField(default=0, help_text="The last of the table's notices that was told.")
    posted = models.DateTimeField(default=timezone.now)

    failures = models.PositiveSmallIntegerField(default=0, help_text="In a row.")
    problem = models.CharField(max_length=PROBLEM_LENGTH, blank=True, help_text="Why the last post failed.")
    next_try = models.DateTimeField(null=True, default=timezone.now, help_text="Empty once the table has given up.")

    def __str__(self) -> str:
        return f"Channel {self.pk}"

    @property
    def stopped(self) -> bool:
        return self.next_try is None


class Reminder(models.Model):
    """A mail that is owed to a player. One about a question is kept until that is settled, so as to be the only one."""

    seat = models.ForeignKey("games.Seat", models.CASCADE, related_name="+", db_index=False)
    question = models.PositiveIntegerField(default=0, help_text="The proposal's id, or 0 for their turn.")
    failures = models.PositiveSmallIntegerField(default=0)
    due = models.DateTimeField(null=True, help_text="Empty once it is sent or given up.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "question"], name="one_reminder_a_question")]

    def __str__(self) -> str:
        return f"Reminder {self.pk}"


@receiver(guest_merged)
def _bring_channels(guest: Any, user: Any, **_: Any) -> None:
    Channel.objects.filter(owner=guest).update(owner=user)
