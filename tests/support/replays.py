"""Games, tables and replays for these tests to start from."""

import gzip
import json
import re
from base64 import b64decode
from functools import cache

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from accounts.models import User
from games.lobby import forks
from games.models import Table
from replays import saves
from replays.models import Origin, Replay, Status
from replays.participants import Participant
from replays.publishing.publish import create_replay
from stationmaster.bots.self_play import play_out
from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.game_types import preset
from stationmaster.engine.saves import Save
from tests.support.boards import NAMES

FIELDS = {"title": "From a file", "audience": "public"}
MARKUP = """<img src=x onerror=alert(1)>"'&</script>"""


@cache
def bots_game(players=1, days=1, seed="replays"):
    """A finished Short Line game, with a reason on each move."""
    settings = preset("shortLine", "solitaire" if players == 1 else "competitive", players, days, EDITION_1)
    return play_out(Save(seed, NAMES[:players], settings), ["quick"] * players, "bots")[0]


def cut(save, moves):
    return save._replace(moves=save.moves[:moves])


def as_file(save, **changes):
    return json.dumps(save.to_json() | changes)


def member(name, **fields):
    return User.objects.create_user(name, **fields)


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def table_of(save, *people, **fields):
    """A table at which these people, and bots in any other seats, have played the save's moves."""
    table = forks.fork(people[0], save, 0)
    for player, user in enumerate(people):
        table.seats.filter(player=player).update(user=user, bot="", name=user.name, aids=[])
    for row, move in zip(table.moves.all(), save.moves, strict=True):
        row.note = move.get("note", "")
        row.save()
    Table.objects.filter(pk=table.pk).update(**{"seed_known": False, "inherited": 0} | fields)
    return Table.objects.get(pk=table.pk)


def published(owner=None, save=None, participants=None, **fields):
    save = save or bots_game()
    participants = participants or [(owner, "")] + [(None, "")] * (len(save.players) - 1)
    fields = {"title": "A game", "origin": Origin.PLAYED, "status": Status.APPROVED} | fields
    return create_replay(
        saves.prepare(save, saves.last_board(save)),
        [Participant(*participant) for participant in participants],
        owner=owner,
        **fields,
    )


def html_of(piece):
    tag, id, attributes, content = piece
    return f'<{tag} id="{id}" {attributes}>{content if isinstance(content, str) else "".join(map(html_of, content))}'


def frame(client, address, **query):
    """Each panel's markup, by its id."""
    return {piece[1]: html_of(piece) for piece in client.get(f"{address}frame/", query).json()["pieces"]}


def offline_frames(page):
    """As `frame` gives them, by move, from an exported file."""
    packed = re.search(r'id="packed-frames">([^<]+)', page)[1]
    unpacked = json.loads(gzip.decompress(b64decode(packed)))

    def piece(place):
        *head, content = unpacked["store"][place]
        return (*head, content if isinstance(content, str) else [piece(inner) for inner in content])

    return lambda move: {found[1]: html_of(found) for found in map(piece, unpacked["frames"][move][0])}


def publish(client, table, **fields):
    client.post(f"/games/{table.key}/publish/", {"title": "Our game", "audience": "public"} | fields)
    return Replay.objects.last()


def upload(client, content, **fields):
    file = SimpleUploadedFile("game.json", content.encode() if isinstance(content, str) else content)
    return client.post("/replays/upload/", FIELDS | {"file": file} | fields, follow=True)


def titles(client, **query):
    return [replay.title for replay in client.get("/replays/", query).context["page"].replays]
