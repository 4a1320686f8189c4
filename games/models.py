import secrets
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string

from accounts.models import NAME_LENGTH
from stationmaster.engine import words
from stationmaster.engine.game_types import full_name
from stationmaster.engine.reading import Unreadable
from stationmaster.engine.ruleset import edition
from stationmaster.engine.saves import MAX_SEED, Save
from stationmaster.engine.settings import Settings, read_settings

from .notify import models as _notify  # noqa: F401 (Django finds an app's models through this module)

CHAT_LENGTH = 500
# The help that a seat can have had, each in the words that follow its player's name.
AIDS = {
    "fork": "taken over from a replay",
    "bot": "partly played by a bot",
    "hints": "with hints",
    "planner": "with the switching planner",
    "orders": "with a bot choosing under standing orders",
    "undo": "with a draw or roll taken back",
}


def new_key() -> str:
    return get_random_string(14, "abcdefghjkmnpqrstuvwxyz23456789")


def new_seed() -> str:
    return secrets.token_hex(10)


def is_sealed(until: datetime | None) -> bool:
    return until is not None and timezone.now() < until


class Table(models.Model):
    """A game is its seed, settings and moves. The fields from `day` on only repeat the board, for lists."""

    class Status(models.TextChoices):
        LOBBY = "lobby"
        PLAYING = "playing"
        FINISHED = "finished"
        ABANDONED = "abandoned"

    class Pace(models.TextChoices):
        LIVE = "live", "Live"
        SLOW = "slow", "A turn a day"

    key = models.CharField(max_length=20, unique=True, default=new_key)
    code = models.CharField(max_length=16, unique=True, null=True, blank=True, help_text="Only while it is a lobby.")
    status = models.CharField(max_length=10, choices=Status, default=Status.LOBBY)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    size = models.PositiveSmallIntegerField()
    rules = models.PositiveSmallIntegerField(default=1, help_text="The edition that it is played by.")
    rule_settings = models.JSONField()
    position = models.JSONField(null=True, blank=True)
    seed = models.CharField(max_length=MAX_SEED, default=new_seed)
    seed_known = models.BooleanField(default=False, help_text="The host chose the seed, or has played this deal.")
    bot_seed = models.CharField(max_length=MAX_SEED, default=new_seed)
    pace = models.CharField(max_length=4, choices=Pace, default=Pace.LIVE, help_text="How its players mean to play.")
    hints = models.BooleanField(default=False)
    listed = models.BooleanField(default=False, help_text="Its lobby is on the list of open tables.")
    spectators = models.BooleanField(default=False)
    proposal = models.JSONField(null=True, blank=True, help_text="What the table is being asked to agree to.")
    finishing = models.BooleanField(default=False, help_text="Bots play on although no person is playing.")
    inherited = models.PositiveIntegerField(default=0, help_text="How many of its moves came from a replay.")
    sealed_until = models.DateTimeField(null=True, blank=True, help_text="Till then: no undo, and the deal is secret.")
    home = models.CharField(max_length=100, blank=True, help_text="The page that it is played on, if not the usual.")
    practice = models.BooleanField(default=False, help_text="A lesson or puzzle, left out of lists and records.")
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    par = models.JSONField(null=True, blank=True, help_text="The strong bot's Revenue and moves on the same deal.")
    created = models.DateTimeField(default=timezone.now)

    # The revision only rises, on an undo too. `rebuilt` is that of the last undo.
    revision = models.PositiveIntegerField(default=0)
    rebuilt = models.PositiveIntegerField(default=0)

    day = models.PositiveSmallIntegerField(default=1)
    stage = models.PositiveSmallIntegerField(default=1)
    actor = models.PositiveSmallIntegerField(null=True, blank=True)
    bot_to_act = models.BooleanField(default=False)
    outcome = models.JSONField(null=True, blank=True)
    updated = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(fields=["updated"], condition=models.Q(bot_to_act=True), name="tables_awaiting_bots"),
            models.Index(fields=["updated"], condition=models.Q(status="lobby"), name="lobbies"),
            models.Index(fields=["id"], condition=models.Q(proposal__isnull=False), name="tables_with_proposals"),
        ]

    def __str__(self) -> str:
        return self.key

    def get_absolute_url(self) -> str:
        return self.home or reverse("table", args=[self.key])

    @property
    def game_settings(self) -> Settings:
        return read_settings(self.rule_settings, self.size, edition(self.rules))

    @property
    def type_name(self) -> str:
        """Its game type, with its level if that has one."""
        try:
            return full_name(self.game_settings, self.size)
        except Unreadable:
            return "Unreadable game"

    @property
    def sealed(self) -> bool:
        return is_sealed(self.sealed_until)

    @property
    def seed_is_secret(self) -> bool:
        return self.sealed or (self.size > 1 and self.status in (Table.Status.LOBBY, Table.Status.PLAYING))

    @property
    def question(self) -> str:
        """What the table is being asked, if anything."""
        return question(self.proposal, [seat.name for seat in self.seats.all()]) if self.proposal else ""

    def to_save(self) -> Save:
        """It holds the seed and the bots' reasons, so it leaves the server only if the seed isn't secret."""
        names = tuple(seat.name for seat in self.seats.all())
        stored = self.moves.filter(undone=False).values_list("move", "note")
        moves = [move | {"note": note} if note else move for move, note in stored]
        return Save(self.seed, names, self.game_settings, moves, self.position)


def wish(proposal: dict[str, Any], whose: str) -> str:
    """What a proposal would do. `whose` names the seat that it would give to a bot."""
    if proposal["what"] == "undo":
        return f"to take back {words.counted(proposal['moves'], 'move')}"
    return "to abandon the game" if proposal["what"] == "abandon" else f"to give {whose} seat to a bot"


def question(proposal: dict[str, Any], names: Sequence[str]) -> str:
    whose = f"{names[proposal['about']]}'s" if proposal["what"] == "replace" else ""
    return f"{names[proposal['by']]} asks {wish(proposal, whose)}."


def credit(kind: str, resigned: bool, aids: Sequence[str]) -> str:
    return ", ".join(filter(None, [kind, "resigned" * resigned, *(told for aid, told in AIDS.items() if aid in aids)]))


class Seats(models.QuerySet["Seat"]):
    def unassisted(self) -> "Seats":
        return self.filter(resigned=False, aids=[]).exclude(user=None, bot__gt="")


class Seat(models.Model):
    """A place at a table. `player` is the engine's number for whoever has it; the dice decide their district."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    player = models.PositiveSmallIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="seats")
    bot = models.CharField(max_length=10, blank=True, help_text="With a user too, the seat is lent to the bot.")
    resigned = models.BooleanField(default=False)
    left = models.BooleanField(default=False, help_text="They took a game that won't replay off their list.")
    shared = models.BooleanField(default=False, help_text="Someone else, playing on the user's device.")
    orders = models.JSONField(default=list, blank=True, help_text="The questions that are answered for this player.")
    mailed = models.PositiveIntegerField(null=True, blank=True, help_text="The revision at the last your-turn mail.")
    name = models.CharField(max_length=NAME_LENGTH + 10)
    joined = models.DateTimeField(default=timezone.now)
    seen = models.PositiveIntegerField(default=0, help_text="How many of the moves this player has been shown.")
    chat_seen = models.PositiveBigIntegerField(default=0, help_text="The last chat line that they have read.")
    visited = models.DateTimeField(default=timezone.now, help_text="When they last had the table in view.")
    asked = models.BooleanField(default=False, help_text="The table's proposal is waiting for their answer.")
    aids = models.JSONField(default=list, blank=True, help_text="The help that this player has had.")

    objects = Seats.as_manager()

    class Meta:
        ordering = ["player"]
        constraints = [
            models.UniqueConstraint(fields=["table", "player"], name="one_player_a_seat"),
            models.UniqueConstraint(
                fields=["table", "user"], condition=models.Q(shared=False), name="one_seat_a_person"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_bot(self) -> bool:
        """A bot's own seat, and not one that it has from a person."""
        return bool(self.bot) and self.user_id is None and not self.resigned

    @property
    def kind(self) -> str:
        """A word for anyone but a member in their own seat."""
        if self.user is None:
            return "bot" if self.is_bot else ""
        return "shared device" if self.shared else "guest" if self.user.is_guest else ""

    @property
    def unassisted(self) -> bool:
        return not (self.is_bot or self.resigned or self.aids)

    @property
    def credit(self) -> str:
        """Who really played the seat and with what help. Standing orders are secret until the game is over."""
        secret = ["orders"] * (self.table.status == Table.Status.PLAYING)
        return credit(self.kind, self.resigned, [aid for aid in self.aids if aid not in secret])

    @property
    def result(self) -> str:
        """Empty until the seat's part in the game is settled."""
        if self.resigned or not self.table.outcome:
            return "Resigned" * self.resigned
        return "Won" if self.player in self.table.outcome["winners"] else "Lost"


class PlayedMove(models.Model):
    """The moves of one click share a revision."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="moves", db_index=False)
    revision = models.PositiveIntegerField()
    step = models.PositiveSmallIntegerField()
    player = models.PositiveSmallIntegerField()
    move = models.JSONField()
    note = models.TextField(blank=True)
    made = models.DateTimeField()
    automatic = models.BooleanField(default=False, help_text="Not made by a person's click.")
    forced = models.BooleanField(default=False, help_text="The only answer to a question, which nobody was asked.")
    undone = models.BooleanField(default=False)

    class Meta:
        ordering = ["revision", "step"]
        constraints = [models.UniqueConstraint(fields=["table", "revision", "step"], name="one_move_a_step")]

    def __str__(self) -> str:
        return f"{self.revision}.{self.step}"


class ChatLine(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="chat")
    player = models.PositiveSmallIntegerField()
    text = models.CharField(max_length=CHAT_LENGTH)
    notice = models.BooleanField(default=False, help_text="The table's own record of what this player did.")
    tell = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The player whose request this ends, until they have read it."
    )
    said = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.text
