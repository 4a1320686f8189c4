"""Record the edition of the rules that each daily deal is played by."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("learn", "0003_fill_bookmarks_and_scores")]

    operations = [
        migrations.AddField(
            model_name="dailydeal",
            name="rules",
            field=models.PositiveSmallIntegerField(default=1, help_text="The edition of the rules."),
        ),
    ]
