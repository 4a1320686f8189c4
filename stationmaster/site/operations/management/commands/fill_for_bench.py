import json
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection, transaction
from django.test import Client

from accounts.models import User
from games.lobby import forks
from games.models import Seat, Table, new_key
from replays.models import Player, Recording, Replay
from stationmaster.engine.saves import save_from_json

_BATCH = 2000
_SEATS = 4


def _session(user: User) -> str:
    client = Client()
    client.force_login(user)
    return str(client.cookies["sessionid"].value)


def _stored_games(people: list[User], numbers: range, like: Table) -> None:
    """Rows as lists see them, without their moves. One in a hundred is an open lobby."""
    ended = {"status": "finished", "outcome": {"winners": [0], "revenue": [9] * _SEATS}}
    kinds: list[dict[str, Any]] = [{"status": "lobby", "listed": True}, *[ended] * 99]
    tables = (Table(size=_SEATS, rule_settings=like.rule_settings, **kinds[n % 100]) for n in numbers)
    Seat.objects.bulk_create(
        Seat(table_id=table.pk, player=player, user_id=user.pk, name=user.name)
        for n, table in zip(numbers, Table.objects.bulk_create(tables), strict=True)
        for player in range(_SEATS)
        for user in [people[(n * _SEATS + player) % len(people)]]
    )


def _stored_replays(people: list[User], numbers: range) -> None:
    """Copies of a real one. Their recordings are empty: no list reads them, and they would fill gigabytes."""
    sample = Replay.objects.listed().order_by("pk").values()[0] | {"id": None, "featured": None}
    copies = (Replay(**sample | {"key": new_key(), "owner_id": people[n % len(people)].pk}) for n in numbers)
    replays = Replay.objects.bulk_create(copies)
    Recording.objects.bulk_create(Recording(replay=replay) for replay in replays)
    Player.objects.bulk_create(Player(replay=r, number=n, bot="Quick Bot") for r in replays for n in range(r.size))


class Command(BaseCommand):
    help = "Fill an empty site for the benchmarks, from JSON on standard input, and print how to sign in to it."

    def handle(self, *_: Any, **__: Any) -> None:
        self._fill()
        # As autovacuum would leave a database that had grown over time.
        connection.cursor().execute("VACUUM ANALYZE" if connection.vendor == "postgresql" else "ANALYZE")

    @transaction.atomic
    def _fill(self) -> None:
        if User.objects.exists():
            raise CommandError("This site has people. The benchmarks fill only an empty one.")
        wanted = json.load(sys.stdin)
        names = [f"player{n}" for n in range(max(wanted["people"], _SEATS * len(wanted["saves"])))]
        people = User.objects.bulk_create(
            (User(username=name, folded_name=name, password="!") for name in names), _BATCH
        )
        User.objects.filter(pk=people[0].pk).update(is_staff=True, is_superuser=True)
        tables = []
        for n, save in enumerate(map(save_from_json, wanted["saves"])):
            seated = people[n * _SEATS : (n + 1) * _SEATS]
            table = forks.fork(seated[0], save, 0)
            for player, user in enumerate(seated):
                table.seats.filter(player=player).update(user=user, name=user.name, bot="")
            Table.objects.filter(pk=table.pk).update(bot_to_act=False, hints=False)
            tables.append({"key": table.key, "sessions": [_session(user) for user in seated]})
        for first in range(0, wanted["games"], _BATCH):
            numbers = range(wanted["games"])[first : first + _BATCH]
            _stored_games(people, numbers, table)
            _stored_replays(people, numbers[::10])
        self.stdout.write(json.dumps(tables))
