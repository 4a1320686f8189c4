import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Table",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(default=games.models.new_key, max_length=20, unique=True)),
                (
                    "code",
                    models.CharField(
                        blank=True, help_text="Only while it is a lobby.", max_length=16, null=True, unique=True
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("lobby", "Lobby"),
                            ("playing", "Playing"),
                            ("finished", "Finished"),
                            ("abandoned", "Abandoned"),
                        ],
                        default="lobby",
                        max_length=10,
                    ),
                ),
                ("size", models.PositiveSmallIntegerField()),
                ("rules", models.PositiveSmallIntegerField(default=1)),
                ("rule_settings", models.JSONField()),
                ("position", models.JSONField(blank=True, null=True)),
                ("seed", models.CharField(default=games.models.new_seed, max_length=64)),
                (
                    "seed_known",
                    models.BooleanField(default=False, help_text="The host chose the seed, or has played this deal."),
                ),
                ("bot_seed", models.CharField(default=games.models.new_seed, max_length=64)),
                ("hints", models.BooleanField(default=False)),
                ("listed", models.BooleanField(default=False, help_text="Its lobby is on the list of open tables.")),
                ("spectators", models.BooleanField(default=False)),
                (
                    "proposal",
                    models.JSONField(blank=True, help_text="What the table is being asked to agree to.", null=True),
                ),
                ("webhook", models.CharField(blank=True, max_length=500)),
                (
                    "webhook_posted",
                    models.PositiveIntegerField(default=0, help_text="How many moves the channel has been told of."),
                ),
                ("webhook_nudged", models.DateTimeField(blank=True, null=True)),
                (
                    "sealed_until",
                    models.DateTimeField(
                        blank=True, help_text="Till then: no undo, and the deal is secret.", null=True
                    ),
                ),
                (
                    "home",
                    models.CharField(
                        blank=True, help_text="The page that it is played on, if not the usual.", max_length=100
                    ),
                ),
                (
                    "practice",
                    models.BooleanField(default=False, help_text="A lesson or puzzle, left out of lists and records."),
                ),
                (
                    "par",
                    models.JSONField(
                        blank=True, help_text="The strong bot's Revenue and moves on the same deal.", null=True
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("rebuilt", models.PositiveIntegerField(default=0)),
                ("day", models.PositiveSmallIntegerField(default=1)),
                ("stage", models.PositiveSmallIntegerField(default=1)),
                ("actor", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("bot_to_act", models.BooleanField(default=False)),
                ("outcome", models.JSONField(blank=True, null=True)),
                ("updated", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "host",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "rematch",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("player", models.PositiveSmallIntegerField()),
                (
                    "bot",
                    models.CharField(
                        blank=True, help_text="With a user too, the seat is lent to the bot.", max_length=10
                    ),
                ),
                ("resigned", models.BooleanField(default=False)),
                (
                    "left",
                    models.BooleanField(default=False, help_text="They took a game that won't replay off their list."),
                ),
                ("shared", models.BooleanField(default=False, help_text="Someone else, playing on the user's device.")),
                (
                    "orders",
                    models.JSONField(
                        blank=True, default=list, help_text="The questions that are answered for this player."
                    ),
                ),
                (
                    "mailed",
                    models.PositiveIntegerField(
                        blank=True, help_text="The revision at the last your-turn mail.", null=True
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("joined", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "seen",
                    models.PositiveIntegerField(
                        default=0, help_text="How many of the moves this player has been shown."
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seats", to="games.table"
                    ),
                ),
            ],
            options={
                "ordering": ["player"],
            },
        ),
        migrations.CreateModel(
            name="PlayedMove",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("revision", models.PositiveIntegerField()),
                ("step", models.PositiveSmallIntegerField()),
                ("player", models.PositiveSmallIntegerField()),
                ("move", models.JSONField()),
                ("note", models.TextField(blank=True)),
                ("made", models.DateTimeField()),
                ("automatic", models.BooleanField(default=False, help_text="Made by a bot or a standing order.")),
                ("undone", models.BooleanField(default=False)),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="moves",
                        to="games.table",
                    ),
                ),
            ],
            options={
                "ordering": ["revision", "step"],
            },
        ),
        migrations.CreateModel(
            name="ChatLine",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("player", models.PositiveSmallIntegerField()),
                ("text", models.CharField(max_length=500)),
                (
                    "notice",
                    models.BooleanField(default=False, help_text="The table's own record of what this player did."),
                ),
                ("said", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="chat", to="games.table"
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("bot_to_act", True)), fields=["updated"], name="tables_awaiting_bots"
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(condition=models.Q(("status", "lobby")), fields=["updated"], name="lobbies"),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("webhook", ""), _negated=True), fields=["id"], name="tables_with_webhooks"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("table", "player"), name="one_player_a_seat"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(("shared", False)), fields=("table", "user"), name="one_seat_a_person"
            ),
        ),
        migrations.AddConstraint(
            model_name="playedmove",
            constraint=models.UniqueConstraint(fields=("table", "revision", "step"), name="one_move_a_step"),
        ),
    ]
