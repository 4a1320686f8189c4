from typing import Any

from django.db import migrations


def move_webhooks(apps: Any, schema_editor: Any) -> None:
    """A table counted the moves that it had posted. Its old notices were never posted, and aren't now."""
    database = schema_editor.connection.alias
    for table in apps.get_model("games", "Table").objects.using(database).exclude(webhook=""):
        owner = table.host_id or table.seats.exclude(user=None).values_list("user", flat=True).first()
        told = table.moves.filter(undone=False).order_by("revision", "step")[: table.webhook_posted]
        revision, step = max(told.values_list("revision", "step"), default=(0, 0))
        if owner:
            apps.get_model("games", "Channel").objects.using(database).create(
                table=table,
                owner_id=owner,
                address=table.webhook,
                revision=revision,
                step=step,
                notice=max(table.chat.filter(notice=True).values_list("pk", flat=True), default=0),
                posted=table.webhook_nudged or table.created,
            )


class Migration(migrations.Migration):
    dependencies = [("games", "0004_channels_and_reminders")]

    operations = [migrations.RunPython(move_webhooks)]
