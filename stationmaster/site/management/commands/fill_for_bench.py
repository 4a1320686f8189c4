import json
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection, transaction
from django.test import Client

from accounts.models import User
from games import lobbies
from games.models import Seat, Table, new_key
from replays.models import Player, Recording, Replay
from stationmaster.engine.saves import save_from_json

_BATCH = 2000
_SEATS = 4


def _session(user: User) -> str:
    client = Client()
    client.force_login(user)
    return str(client.cookies["sessionid"].value)


def _stored_games(people: list[User], count: int, like: Table) -> None:
    """Rows as lists see them, without their moves. One in ten is published, and one in a hundred is an open lobby."""
    ended = {"status": "finished", "outcome": {"winners": [0], "revenue": [9] * _SEATS}}
    kinds: list[dict[str, Any]] = [{"status": "lobby", "listed": True}, *[ended] * 99]
    tables = (Table(size=_SEATS, rule_settings=like.rule_settings, **kinds[n % 100]) for n in range(count))
    seats = (
        Seat(table=table, player=player, user=(user := people[(n * _SEATS + player) % len(people)]), name=user.name)
        for n, table in enumerate(Table.objects.bulk_create(tables, _BATCH))
        for player in range(_SEATS)
    )
    Seat.objects.bulk_create(seats, _BATCH)
    sample = Replay.objects.listed().values()[0] | {"id": None, "featured": None}
    recording = Recording.objects.values("picture", "save_text").get(replay__key=sample["key"])
    copies = (Replay(**sample | {"key": new_key(), "owner_id": people[n % len(people)].pk}) for n in range(count // 10))
    replays = Replay.objects.bulk_create(copies, _BATCH)
    Recording.objects.bulk_create((Recording(replay=replay, **recording) for replay in replays), _BATCH // 10)
    Player.objects.bulk_create(
        (Player(replay=r, number=n, bot="Quick Bot") for r in replays for n in range(r.size)), _BATCH
    )


class Command(BaseCommand):
    help = "Fill an empty site for the benchmarks, from JSON on standard input, and print how to sign in to it."

    @transaction.atomic
    def handle(self, *_: Any, **__: Any) -> None:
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
            table = lobbies.fork(seated[0], save, 0)
            for player, user in enumerate(seated):
                table.seats.filter(player=player).update(user=user, name=user.name, bot="")
            Table.objects.filter(pk=table.pk).update(bot_to_act=False, hints=False)
            tables.append({"key": table.key, "sessions": [_session(user) for user in seated]})
        if wanted["games"]:
            _stored_games(people, wanted["games"], table)
        connection.cursor().execute("ANALYZE")
        self.stdout.write(json.dumps(tables))
