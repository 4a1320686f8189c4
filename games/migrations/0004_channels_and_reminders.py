import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_read_old_tables"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Channel",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("address", models.CharField(max_length=500)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("step", models.PositiveSmallIntegerField(default=0)),
                (
                    "notice",
                    models.PositiveBigIntegerField(
                        default=0, help_text="The last of the table's notices that was told."
                    ),
                ),
                ("posted", models.DateTimeField(default=django.utils.timezone.now)),
                ("failures", models.PositiveSmallIntegerField(default=0, help_text="In a row.")),
                ("problem", models.CharField(blank=True, help_text="Why the last post failed.", max_length=300)),
                (
                    "next_try",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="Empty once the table has given up.", null=True
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Reminder",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "question",
                    models.PositiveIntegerField(default=0, help_text="The proposal's id, or 0 for their turn."),
                ),
                ("failures", models.PositiveSmallIntegerField(default=0)),
                ("due", models.DateTimeField(help_text="Empty once it is sent or given up.", null=True)),
            ],
        ),
        migrations.AddField(
            model_name="channel",
            name="owner",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="channel",
            name="table",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="channel", to="games.table"
            ),
        ),
        migrations.AddField(
            model_name="reminder",
            name="seat",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="reminder",
            constraint=models.UniqueConstraint(fields=("seat", "question"), name="one_reminder_a_question"),
        ),
    ]
