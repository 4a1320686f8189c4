"""Published games, with their players, notes and search words; uploads; reports; and the curators' log."""

from functools import partial

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.models import new_key
from stationmaster.engine import words
from stationmaster.engine.game_types import GAME_TYPES, with_level
from stationmaster.engine.ruleset import newest
from stationmaster.engine.saves import Save
from stationmaster.screen.boards import Roster

from .offload import LazySave
from .participants import Participant, byline, public_names, roster
from .saves import NOTE_LENGTH, read_stored

TITLE_LENGTH = 100
DESCRIPTION_LENGTH = 1000
SHELF_SIZE = 6
WORD_LENGTH = 30
MODES = newest().settings["mode"].choices or {}
TYPES_OF_ONE_MODE = {kind.name for kind in GAME_TYPES.values() if len(kind.modes) == 1}


class Audience(models.TextChoices):
    """What the owner wants."""

    PUBLIC = "public", "Public"
    LINK = "link", "By link only"
    NOBODY = "nobody", "Withdrawn"


class Status(models.TextChoices):
    """What the curators have said."""

    WAITING = "waiting"
    APPROVED = "approved"
    REJECTED = "rejected"
    HIDDEN = "hidden"


class Origin(models.TextChoices):
    PLAYED = "played", "Played here"
    UPLOAD = "upload", "Upload"
    BOTS = "bots", "Played by bots"


class Outcome(models.TextChoices):
    WON = "won", "Won"
    RESIGNED = "resigned", "Best player resigned"
    FLOOR = "floor", "Short of the floor"
    COLLISIONS = "collisions", "Lost to collisions"
    UNFINISHED = "unfinished", "Unfinished"


def labels(origin: str, finished: bool, from_position: bool) -> list[str]:
    """What anyone should know before taking a game's figures at their word."""
    flags = {
        Origin(origin).label: origin != Origin.PLAYED,
        Outcome.UNFINISHED.label: not finished,
        "From a set position": from_position,
    }
    return [label for label, applies in flags.items() if applies]


class Replays(models.QuerySet["Replay"]):
    def watchable(self) -> "Replays":
        """By anyone who has the link."""
        return self.exclude(audience=Audience.NOBODY).exclude(status=Status.HIDDEN)

    def listed(self) -> "Replays":
        """What the public may find."""
        return self.filter(status=Status.APPROVED, audience=Audience.PUBLIC, broken=False)

    def with_names(self) -> "Replays":
        players = models.Prefetch("players", Player.objects.select_related("user"))
        return self.select_related("owner").prefetch_related(players)


def _gallery_index(name: str, *order: str) -> models.Index:
    """It holds every column that the gallery filters by, so that finding a page never reads the table."""
    filters = ("broken", "ranked", "game_type", "level", "mode", "size", "days", "outcome")
    return models.Index(fields=["status", "audience", *order, "-id", *filters], name=name)


class Replay(models.Model):
    """A published game. The fields from `game_type` on come from replaying it, and are kept for lists."""

    key = models.CharField(max_length=20, unique=True, default=new_key)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="replays")
    title = models.CharField(max_length=TITLE_LENGTH)
    description = models.TextField(max_length=DESCRIPTION_LENGTH, blank=True)
    audience = models.CharField(max_length=10, choices=Audience, default=Audience.PUBLIC)
    origin = models.CharField(max_length=10, choices=Origin)
    published = models.DateTimeField(default=timezone.now)
    watched = models.PositiveIntegerField(default=0)
    digest = models.CharField(max_length=64, db_index=True, help_text="Equal for equal games.")
    ranked = models.BooleanField(default=False, help_text="Earned here by people alone, on a fresh deal.")

    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    reason = models.CharField(max_length=NOTE_LENGTH, blank=True, help_text="The owner sees this.")
    changed = models.DateTimeField(default=timezone.now, help_text="When its words or its status last changed.")
    featured = models.PositiveSmallIntegerField(
        null=True, blank=True, db_index=True, help_text="Its place on the shelf."
    )
    checked = models.DateTimeField(null=True, default=timezone.now, db_index=True, help_text="Empty while one is due.")
    broken = models.BooleanField("no longer replays", default=False)
    fault = models.TextField(blank=True)

    game_type = models.CharField("type", max_length=20)
    level = models.CharField(max_length=20, blank=True, default="")
    mode = models.CharField(max_length=12, default="")
    size = models.PositiveSmallIntegerField("players")
    days = models.PositiveSmallIntegerField()
    outcome = models.CharField(max_length=10, choices=Outcome)
    revenue = models.IntegerField(help_text="The table's in a co-op game, and otherwise the best player's.")
    moves = models.PositiveIntegerField()
    from_position = models.BooleanField()

    objects = Replays.as_manager()

    class Meta:
        indexes = [
            _gallery_index("replays_by_new"),
            _gallery_index("replays_by_watched", "-watched"),
            _gallery_index("replays_by_revenue", "-revenue"),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("replay", args=[self.key])

    @property
    def names(self) -> tuple[str, ...]:
        return public_names(self.participants, self.owner_id)

    @property
    def participants(self) -> list[Participant]:
        return [Participant(one.user, one.bot, one.shared, one.resigned, one.aids) for one in self.players.all()]

    @property
    def roster(self) -> Roster:
        return roster(self.participants, uploaded=self.origin == Origin.UPLOAD)

    @property
    def byline(self) -> str:
        return byline(self.names, self.roster)

    @property
    def caveats(self) -> str:
        """The labels and the players' credits, without anything that a person wrote."""
        credits = [credit.capitalize() for credit in self.roster.credits if credit not in ("", "bot", "guest")]
        return " · ".join(dict.fromkeys(self.labels + credits))

    @property
    def summary(self) -> str:
        kind = with_level(self.game_type, self.level)
        if self.size > 1 and self.game_type not in TYPES_OF_ONE_MODE:
            kind += f" {MODES.get(self.mode, '').lower()}"
        return " · ".join((kind, words.counted(self.size, "player"), words.counted(self.days, "Day")))

    @property
    def result(self) -> str:
        return f"{self.get_outcome_display()} · {self.revenue} Revenue"

    @property
    def labels(self) -> list[str]:
        return labels(self.origin, self.outcome != Outcome.UNFINISHED, self.from_position)

    @property
    def picture(self) -> str:
        return Recording.objects.values_list("picture", flat=True).get(replay=self)

    @property
    def is_watchable(self) -> bool:
        return self.audience != Audience.NOBODY and self.status != Status.HIDDEN

    def lazy_save(self) -> LazySave:
        return LazySave(self.moves, partial(read_stored, self.recording.save_text), self.names)

    def to_save(self) -> Save:
        return self.lazy_save().read()


class Recording(models.Model):
    """The bulk of a replay, kept apart so that lists stay quick. It holds nobody's name."""

    replay = models.OneToOneField(Replay, models.CASCADE, primary_key=True)
    picture = models.TextField(help_text="The last board, as SVG.")
    save_text = models.TextField()

    def __str__(self) -> str:
        return str(self.pk)


class Player(models.Model):
    """A person's name is never copied, so that it follows their profile and goes with their account."""

    replay = models.ForeignKey(Replay, models.CASCADE, related_name="players")
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    bot = models.CharField(max_length=40, blank=True)
    shared = models.BooleanField(default=False, help_text="They played on someone else's device.")
    resigned = models.BooleanField(default=False)
    aids = models.JSONField(default=list, blank=True, help_text="The help that they had, as their seat recorded it.")

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return str(self.number)


class Note(models.Model):
    """The publisher's, on one move."""

    replay = models.ForeignKey(Replay, models.CASCADE, related_name="notes", db_index=False)
    move = models.PositiveIntegerField()
    text = models.TextField(max_length=NOTE_LENGTH)

    class Meta:
        ordering = ["move"]
        constraints = [models.UniqueConstraint(fields=["replay", "move"], name="one_note_a_move")]

    def __str__(self) -> str:
        return self.text


class Word(models.Model):
    """The search index: each word of a title, a description or a name that is shown."""

    replay = models.ForeignKey(Replay, models.CASCADE, related_name="words", db_index=False)
    word = models.CharField(max_length=WORD_LENGTH, db_index=True)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+", help_text="Whose name it is part of."
    )

    class Meta:
        indexes = [models.Index(fields=["replay", "word"], name="words_by_replay")]

    def __str__(self) -> str:
        return self.word


class Upload(models.Model):
    """A save on its way to being a replay. It is stored before any worker hears of it."""

    class State(models.TextChoices):
        CHECKING = "checking"
        FAILED = "failed"
        DUPLICATE = "duplicate"
        PUBLISHED = "published"

    key = models.CharField(max_length=20, unique=True, default=new_key)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="uploads")
    title = models.CharField(max_length=TITLE_LENGTH)
    description = models.TextField(max_length=DESCRIPTION_LENGTH, blank=True)
    audience = models.CharField(max_length=10, choices=Audience)
    state = models.CharField(max_length=10, choices=State, default=State.CHECKING)
    played = models.PositiveIntegerField(default=0)
    moves = models.PositiveIntegerField()
    problem = models.TextField(blank=True)
    replay = models.ForeignKey(Replay, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(default=timezone.now, db_index=True)
    heartbeat = models.DateTimeField(null=True, help_text="When a worker last got further with it.")
    save_text = models.TextField()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("upload", args=[self.key])


class Report(models.Model):
    replay = models.ForeignKey(Replay, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    complaint = models.TextField(max_length=NOTE_LENGTH)
    made = models.DateTimeField(default=timezone.now)
    handled = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Report {self.pk}"


class Decision(models.Model):
    """The curators' log. It outlives the replay, of which it keeps only the key."""

    curator = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    action = models.CharField(max_length=30)
    replay = models.ForeignKey(Replay, models.SET_NULL, null=True, related_name="decisions")
    replay_key = models.CharField(max_length=20, blank=True)
    detail = models.TextField(blank=True)
    made = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = "log entry"
        verbose_name_plural = "log"

    def __str__(self) -> str:
        return f"{self.action} {self.replay_key}"
