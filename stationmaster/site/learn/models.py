"""What each person has learned and left halfway, the daily deals and their tries, and debriefs."""

from datetime import UTC, datetime, time, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.models import Seat, Table, new_seed
from stationmaster.engine.ruleset import edition
from stationmaster.engine.saves import MAX_SEED
from stationmaster.engine.settings import Settings, read_settings

# How long a daily game that is under way at midnight has to finish.
GRACE = timedelta(hours=3)


class Achievement(models.Model):
    """A lesson passed, or a puzzle solved."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="achievements")
    exercise = models.CharField(max_length=40, help_text="Such as lesson:track or puzzle:12.")
    moves = models.PositiveSmallIntegerField(default=0, help_text="For a puzzle, the fewest Moves so far.")
    first_done = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "exercise"], name="one_achievement_an_exercise")]

    def __str__(self) -> str:
        return self.exercise


class Bookmark(models.Model):
    """The table at which a person left a lesson or puzzle halfway."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="bookmarks")
    exercise = models.CharField(max_length=40)
    table = models.ForeignKey(Table, models.CASCADE, related_name="bookmarks")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "exercise"], name="one_bookmark_an_exercise")]

    def __str__(self) -> str:
        return self.exercise


class Notebook(models.Model):
    """The first-time notes that a person has been shown."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notebook")
    wanted = models.BooleanField(default=True)
    seen = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"{len(self.seen)} seen"


class DailyDeal(models.Model):
    """One day's deal. A game on it can begin until it `closes`, and counts, in secret, until it `unseals`."""

    day = models.DateField(unique=True)
    seed = models.CharField(max_length=MAX_SEED, default=new_seed)
    rules = models.PositiveSmallIntegerField(default=1, help_text="The edition of the rules.")
    rule_settings = models.JSONField()
    par = models.IntegerField(null=True, blank=True)
    par_moves = models.JSONField(default=list, blank=True)

    def __str__(self) -> str:
        return self.day.isoformat()

    def get_absolute_url(self) -> str:
        return reverse("daily-on", args=[self.day])

    @property
    def game_settings(self) -> Settings:
        return read_settings(self.rule_settings, 1, edition(self.rules))

    @property
    def closes(self) -> datetime:
        return datetime.combine(self.day + timedelta(days=1), time(), UTC)

    @property
    def is_open(self) -> bool:
        return timezone.now() < self.closes

    @property
    def unseals(self) -> datetime:
        return self.closes + GRACE

    @property
    def sealed(self) -> bool:
        return timezone.now() < self.unseals


class DailyGame(models.Model):
    """A person's one try at a deal. It outlives its table, so that losing the table gives no second try."""

    deal = models.ForeignKey(DailyDeal, models.CASCADE, related_name="games")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="daily_games")
    table = models.OneToOneField(Table, models.SET_NULL, null=True, related_name="daily_game")
    begun = models.DateTimeField(default=timezone.now)
    extra = models.BooleanField(default=False, help_text="A later try, from before a guest signed in. It never counts.")
    # Set only for a game that ended in time and unassisted, and kept whatever becomes of its table.
    revenue = models.IntegerField(null=True, blank=True)
    finished = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["deal", "user"], condition=models.Q(extra=False), name="one_try_a_deal")
        ]

    def __str__(self) -> str:
        return str(self.deal)


class Debrief(models.Model):
    """The cached review of one seat's game, at one revision of its table."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="debriefs")
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="+")
    revision = models.PositiveIntegerField()
    report = models.JSONField(help_text="Empty if the game doesn't replay.")

    def __str__(self) -> str:
        return f"{self.seat} at {self.revision}"
