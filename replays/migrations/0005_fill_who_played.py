"""Copy each stored replay's help and resignations from the table that it was played at, and rank it accordingly."""

import json
from typing import Any

from django.db import migrations


def _table_of(replay: Any, save: dict[str, Any]) -> Any:
    """The first of its owner's finished games that has the same deal and moves."""
    moves = [{key: value for key, value in move.items() if key != "note"} for move in save["moves"]]
    seats = replay.owner.seats.filter(table__seed=save["seed"], table__size=replay.size, table__status="finished")
    for seat in seats.order_by("table"):
        if list(seat.table.moves.filter(undone=False).values_list("move", flat=True)) == moves:
            return seat.table
    return None


def _fill(replay: Any, table: Any) -> None:
    seats, revenue = list(table.seats.all()), table.outcome["revenue"]
    for seat in seats:
        not_a_bot = {"bot": ""} if seat.user_id or seat.resigned else {}
        same = replay.players.filter(number=seat.player)
        same.update(shared=seat.shared, resigned=seat.resigned, aids=seat.aids, **not_a_bot)
    earners = [seat for seat in seats if replay.mode == "coop" or revenue[seat.player] == max(revenue)]
    replay.ranked &= not any(seat.aids or seat.resigned or (seat.bot and not seat.user_id) for seat in earners)
    if replay.outcome == "won" and not table.outcome["winners"]:
        replay.outcome = "resigned"


def fill(apps: Any, schema_editor: Any) -> None:
    replays = apps.get_model("replays", "Replay").objects.using(schema_editor.connection.alias)
    for replay in replays.filter(origin="played").exclude(owner=None).select_related("recording").iterator(50):
        try:
            table = _table_of(replay, json.loads(replay.recording.save_text))
        except ValueError:
            table = None
        if table:
            _fill(replay, table)
        else:
            replay.ranked = False
        replay.save(update_fields=["ranked", "outcome"])


class Migration(migrations.Migration):
    dependencies = [("replays", "0004_who_played"), ("games", "0003_read_old_tables")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
