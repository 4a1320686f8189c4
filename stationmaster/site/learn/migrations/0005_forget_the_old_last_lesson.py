"""The last lesson has a new board, so a try that was left halfway on the old one can't be resumed. Passes stay."""

from typing import Any

from django.db import migrations


def forget(apps: Any, schema_editor: Any) -> None:
    bookmarks = apps.get_model("learn", "Bookmark").objects.using(schema_editor.connection.alias)
    bookmarks.filter(exercise="lesson:first-day").delete()


class Migration(migrations.Migration):
    dependencies = [("learn", "0004_edition_of_a_deal")]
    operations = [migrations.RunPython(forget, migrations.RunPython.noop)]
