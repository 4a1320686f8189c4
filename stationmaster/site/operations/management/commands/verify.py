"""`stationmaster verify`."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.models import Table
from games.play import live, write_path

from ... import backups

_REPEATED = ("status", "day", "stage", "actor", "outcome")


def _fault(key: str) -> str:
    try:
        table = Table.objects.get(key=key)
        replayed = write_path.summary(live.load(table))
    except live.Broken as problem:
        return str(problem)
    except Table.DoesNotExist:
        # Its last player deleted their account meanwhile.
        return ""
    differing = [field for field in _REPEATED if replayed[field] != getattr(table, field)]
    # A game that was moved or undone meanwhile was read at two moments.
    if differing and Table.objects.filter(key=key, revision=table.revision).exists():
        return f"It replays to a different {', '.join(differing)}."
    return ""


class Command(BaseCommand):
    help = "Replay every stored game, and name any that fails. Nothing is changed."

    def handle(self, *_: Any, **__: Any) -> None:
        backups.require_site()
        keys = list(Table.objects.exclude(status=Table.Status.LOBBY).order_by("pk").values_list("key", flat=True))
        faults = [
            f"/games/{key}/: {fault}"
            for key in tqdm(keys, unit="game", disable=None, leave=False)
            if (fault := _fault(key))
        ]
        self.stdout.write("\n".join([*faults, f"{len(keys) - len(faults):,} of {len(keys):,} games replay."]))
        if faults:
            raise CommandError("Some games don't replay. They have been left as they are.")
