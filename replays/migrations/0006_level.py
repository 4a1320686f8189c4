from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("replays", "0005_fill_who_played"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="replay",
            name="replays_by_new",
        ),
        migrations.RemoveIndex(
            model_name="replay",
            name="replays_by_watched",
        ),
        migrations.RemoveIndex(
            model_name="replay",
            name="replays_by_revenue",
        ),
        migrations.AddField(
            model_name="replay",
            name="level",
            field=models.CharField(blank=True, default="", max_length=20),
        ),
        migrations.AddIndex(
            model_name="replay",
            index=models.Index(
                fields=[
                    "status",
                    "audience",
                    "-id",
                    "broken",
                    "ranked",
                    "game_type",
                    "level",
                    "mode",
                    "size",
                    "days",
                    "outcome",
                ],
                name="replays_by_new",
            ),
        ),
        migrations.AddIndex(
            model_name="replay",
            index=models.Index(
                fields=[
                    "status",
                    "audience",
                    "-watched",
                    "-id",
                    "broken",
                    "ranked",
                    "game_type",
                    "level",
                    "mode",
                    "size",
                    "days",
                    "outcome",
                ],
                name="replays_by_watched",
            ),
        ),
        migrations.AddIndex(
            model_name="replay",
            index=models.Index(
                fields=[
                    "status",
                    "audience",
                    "-revenue",
                    "-id",
                    "broken",
                    "ranked",
                    "game_type",
                    "level",
                    "mode",
                    "size",
                    "days",
                    "outcome",
                ],
                name="replays_by_revenue",
            ),
        ),
    ]
