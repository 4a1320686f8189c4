from datetime import UTC, datetime, time, timedelta
from typing import Any

from django.db import migrations
from django.db.models import F
from django.utils import timezone


def keep_scores(apps: Any, _: Any) -> None:
    """A daily score was read from its table, and a deal unsealed at midnight."""
    for game in apps.get_model("learn", "DailyGame").objects.select_related("deal", "table").iterator():
        table = game.table
        game.begun = table.created if table else datetime.combine(game.deal.day, time(), UTC)
        in_time = table and table.status == "finished" and table.updated < table.sealed_until
        if in_time and not any(seat.aids for seat in table.seats.all()):
            game.revenue, game.finished = table.outcome["revenue"][0], table.updated
        game.save()
    # A deal that has been open to read must not count again.
    still_sealed = apps.get_model("games", "Table").objects.filter(sealed_until__gt=timezone.now())
    still_sealed.update(sealed_until=F("sealed_until") + timedelta(hours=3))


def mark_places(apps: Any, _: Any) -> None:
    """Each person's latest table for a lesson or puzzle that they haven't yet done can be resumed."""
    bookmarks, latest = apps.get_model("learn", "Bookmark"), {}
    done = set(apps.get_model("learn", "Achievement").objects.values_list("user", "exercise"))
    seats = apps.get_model("games", "Seat").objects.filter(table__practice=True, table__status="playing")
    begun = seats.filter(table__revision__gt=0).exclude(user=None).order_by("table__updated")
    for user, table, home in begun.values_list("user", "table", "table__home"):
        kind, name, _ = home.strip("/").split("/")[-3:]
        latest[user, f"{'lesson' if kind == 'learn' else 'puzzle'}:{name}"] = table
    bookmarks.objects.bulk_create(
        bookmarks(user_id=user, exercise=exercise, table_id=table)
        for (user, exercise), table in latest.items()
        if (user, exercise) not in done
    )


def forget_debriefs(apps: Any, _: Any) -> None:
    """They are written again when they are next asked for."""
    apps.get_model("learn", "Debrief").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("learn", "0002_bookmarks_and_scores"), ("games", "0003_read_old_tables")]

    operations = [migrations.RunPython(step) for step in (keep_scores, mark_places, forget_debriefs)]
