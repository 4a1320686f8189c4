import secrets
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string

from accounts.models import NAME_LENGTH
from stationmaster.engine.game_types import type_name
from stationmaster.engine.reading import Unreadable
from stationmaster.engine.saves import MAX_SEED, RULES_EDITION, Save
from stationmaster.engine.settings import Settings, read_settings

CHAT_LENGTH = 500


def new_key() -> str:
    return get_random_string(14, "abcdefghjkmnpqrstuvwxyz23456789")


def new_seed() -> str:
    return secrets.token_hex(10)


class Table(models.Model):
    """A game is its seed, settings and moves. The fields from `day` on only repeat the board, for lists."""

    class Status(models.TextChoices):
        LOBBY = "lobby"
        PLAYING = "playing"
        FINISHED = "finished"
        ABANDONED = "abandoned"

    key = models.CharField(max_length=20, unique=True, default=new_key)
    code = models.CharField(max_length=16, unique=True, null=True, blank=True, help_text="Only while it is a lobby.")
    status = models.CharField(max_length=10, choices=Status, default=Status.LOBBY)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    size = models.PositiveSmallIntegerField()
    rules = models.PositiveSmallIntegerField(default=RULES_EDITION)
    rule_settings = models.JSONField()
    position = models.JSONField(null=True, blank=True)
    seed = models.CharField(max_length=MAX_SEED, default=new_seed)
    seed_known = models.BooleanField(default=False, help_text="The host chose the seed, or has played this deal.")
    bot_seed = models.CharField(max_length=MAX_SEED, default=new_seed)
    hints = models.BooleanField(default=False)
    listed = models.BooleanField(default=False, help_text="Its lobby is on the list of open tables.")
    spectators = models.BooleanField(default=False)
    proposal = models.JSONField(null=True, blank=True, help_text="What the table is being asked to agree to.")
    webhook = models.CharField(max_length=500, blank=True)
    webhook_posted = models.PositiveIntegerField(default=0, help_text="How many moves the channel has been told of.")
    webhook_nudged = models.DateTimeField(null=True, blank=True)
    sealed_until = models.DateTimeField(null=True, blank=True, help_text="Till then: no undo, and the deal is secret.")
    home = models.CharField(max_length=100, blank=True, help_text="The page that it is played on, if not the usual.")
    practice = models.BooleanField(default=False, help_text="A lesson or puzzle, left out of lists and records.")
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    par = models.JSONField(null=True, blank=True, help_text="The strong bot's Revenue and moves on the same deal.")
    created = models.DateTimeField(default=timezone.now)

    # The revision only rises, on an undo too. `rebuilt` is the last one that did more than add moves.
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
            models.Index(fields=["id"], condition=~models.Q(webhook=""), name="tables_with_webhooks"),
        ]

    def __str__(self) -> str:
        return self.key

    def get_absolute_url(self) -> str:
        return self.home or reverse("table", args=[self.key])

    @property
    def game_settings(self) -> Settings:
        return read_settings(self.rule_settings, self.size)

    @property
    def type_name(self) -> str:
        try:
            return type_name(self.game_settings, self.size)
        except Unreadable:
            return "Unreadable game"

    @property
    def sealed(self) -> bool:
        return self.sealed_until is not None and timezone.now() < self.sealed_until

    @property
    def seed_is_secret(self) -> bool:
        return self.sealed or (self.size > 1 and self.status in (Table.Status.LOBBY, Table.Status.PLAYING))

    def to_save(self) -> Save:
        """It holds the seed and the bots' reasons, so it leaves the server only if the seed isn't secret."""
        names = tuple(seat.name for seat in self.seats.all())
        moves = [move.to_json() for move in self.moves.filter(undone=False)]
        return Save(self.seed, names, self.game_settings, moves, self.position)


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


class PlayedMove(models.Model):
    """The moves of one click share a revision."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="moves", db_index=False)
    revision = models.PositiveIntegerField()
    step = models.PositiveSmallIntegerField()
    player = models.PositiveSmallIntegerField()
    move = models.JSONField()
    note = models.TextField(blank=True)
    made = models.DateTimeField()
    automatic = models.BooleanField(default=False, help_text="Made by a bot or a standing order.")
    undone = models.BooleanField(default=False)

    class Meta:
        ordering = ["revision", "step"]
        constraints = [models.UniqueConstraint(fields=["table", "revision", "step"], name="one_move_a_step")]

    def __str__(self) -> str:
        return f"{self.revision}.{self.step}"

    def to_json(self) -> dict[str, Any]:
        return {**self.move, "note": self.note} if self.note else dict(self.move)


class ChatLine(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="chat")
    player = models.PositiveSmallIntegerField()
    text = models.CharField(max_length=CHAT_LENGTH)
    notice = models.BooleanField(default=False, help_text="The table's own record of what this player did.")
    said = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.text
