"""Fill the new fields from what earlier releases stored."""

from typing import Any

from django.db import migrations
from django.db.models import Max
from django.utils import timezone


def _record_aids(apps: Any) -> None:
    Table, Seat, PlayedMove = (apps.get_model("games", name) for name in ("Table", "Seat", "PlayedMove"))
    found: dict[tuple[int, int], set[str]] = {}
    automatic = PlayedMove.objects.filter(automatic=True).order_by()
    by_order = {"note__startswith": "Standing order: "}
    for aid, moves in (
        ("bot", automatic.exclude(**by_order)),
        ("orders", automatic.filter(**by_order).exclude(move__type="mainline.clearance")),
    ):
        for seat in moves.values_list("table", "player").distinct():
            found.setdefault(seat, set()).add(aid)
    # A fork's moves were stored with one time, and no two clicks share one.
    for first in PlayedMove.objects.filter(revision=1, step=0, table__seed_known=True):
        together = PlayedMove.objects.filter(table=first.table_id, made=first.made, step=0)
        if together.count() > 1:
            Table.objects.filter(pk=first.table_id).update(inherited=together.filter(undone=False).count())
            for player in range(4):
                found.setdefault((first.table_id, player), set()).add("fork")
    people = Seat.objects.exclude(user=None, resigned=False)
    for (table, player), aids in found.items():
        people.filter(table=table, player=player).update(aids=sorted(aids))


def _carry_proposals(apps: Any) -> None:
    """They listed the users who had agreed, and now each seat says whether it is still asked."""
    for table in apps.get_model("games", "Table").objects.filter(proposal__isnull=False):
        old, moves = table.proposal, table.moves.filter(undone=False)
        if "agreed" not in old:
            continue
        lapsed = table.status != "playing" or (old["what"] != "abandon" and moves.filter(revision__gt=old["id"]))
        if lapsed:
            table.proposal = None
        else:
            asked = table.seats.filter(bot="").exclude(user=None).exclude(user__in=old.pop("agreed"))
            asked.exclude(player=old["about"] if old["what"] == "replace" else -1).update(asked=True)
            old["asked"] = timezone.now().isoformat()
            if old["what"] == "undo":
                old["moves"] = moves.filter(revision__gte=old["about"]).count()
                table.bot_to_act = False
        table.save(update_fields=["proposal", "bot_to_act"])


def fill(apps: Any, _: Any) -> None:
    Table, Seat, ChatLine = (apps.get_model("games", name) for name in ("Table", "Seat", "ChatLine"))
    _record_aids(apps)
    _carry_proposals(apps)
    # Deleting an account marked its seats in games that were already over.
    Seat.objects.filter(user=None, bot="").update(resigned=False)
    for seat in Seat.objects.filter(resigned=True, table__outcome__isnull=False):
        table = Table.objects.get(pk=seat.table_id)
        table.outcome["winners"] = [player for player in table.outcome["winners"] if player != seat.player]
        table.save(update_fields=["outcome"])
    # With no person playing, a game now waits, unless nobody is left who could come back to it.
    unattended = Table.objects.filter(status="playing").exclude(pk__in=Seat.objects.filter(bot="").values("table"))
    could_return = Seat.objects.filter(resigned=False).exclude(user=None).values("table")
    unattended.filter(pk__in=could_return).update(bot_to_act=False)
    unattended.exclude(pk__in=could_return).update(finishing=True)
    Seat.objects.update(chat_seen=ChatLine.objects.aggregate(last=Max("pk"))["last"] or 0)


class Migration(migrations.Migration):
    dependencies = [("games", "0002_who_played_and_who_is_asked")]
    operations = [migrations.RunPython(fill)]
