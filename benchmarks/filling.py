"""Fill an empty site with people, games and replays, and make its first person an admin. Runs inside that site."""

import json
import random
import sys
from collections.abc import Mapping
from itertools import accumulate
from typing import Any

from django.db import connection, transaction
from django.test import Client

from accounts.models import User
from games.lobby import forks
from games.models import Seat, Table, new_key
from replays.models import Player, Recording, Replay, Word
from stationmaster.engine.reading import Json
from stationmaster.engine.saves import save_from_json

_BATCH = 2000
_SEATS = 4
# The nth commonest word is 1/n as common as the first.
_VOCABULARY = [f"word{n}x" for n in range(5000)]
_WEIGHTS = list(accumulate(1 / n for n in range(1, len(_VOCABULARY) + 1)))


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


def _varied(sample: Mapping[str, Any], owner: User) -> Replay:
    words = random.choices(_VOCABULARY, cum_weights=_WEIGHTS, k=12)
    replay = Replay(**sample)
    replay.key, replay.owner = new_key(), owner
    replay.title, replay.description = " ".join(words[:4]), " ".join(words[4:])
    replay.size, replay.days, replay.revenue = random.randint(1, 4), random.randint(1, 10), random.randint(0, 120)
    replay.watched, replay.ranked = int(random.paretovariate(1)) % 10**6, random.random() < 0.5
    return replay


def _stored_replays(people: list[User], numbers: range) -> None:
    """Copies of a real one, with their own words and figures. Their recordings are empty, as no list reads them."""
    sample = Replay.objects.listed().order_by("pk").values()[0] | {"id": None, "featured": None}
    replays = Replay.objects.bulk_create(_varied(sample, people[n % len(people)]) for n in numbers)
    Word.objects.bulk_create(
        Word(replay=r, word=word) for r in replays for word in set(f"{r.title} {r.description}".split())
    )
    Recording.objects.bulk_create(Recording(replay=replay) for replay in replays)
    Player.objects.bulk_create(Player(replay=r, number=n, bot="Quick Bot") for r in replays for n in range(r.size))


def main() -> None:
    """Read what is wanted as JSON from standard input, and print each table's key and sessions."""
    print(json.dumps(_fill(json.load(sys.stdin))))
    # As autovacuum would leave a database that had grown over time.
    connection.cursor().execute("VACUUM ANALYZE" if connection.vendor == "postgresql" else "ANALYZE")


@transaction.atomic
def _fill(wanted: Json) -> list[Json]:
    if User.objects.exists():
        sys.exit("This site has people. The benchmarks fill only an empty one.")
    names = [f"player{n}" for n in range(max(wanted["people"], _SEATS * len(wanted["saves"])))]
    people = User.objects.bulk_create((User(username=name, folded_name=name, password="!") for name in names), _BATCH)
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
    return tables
