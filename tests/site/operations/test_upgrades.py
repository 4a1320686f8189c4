"""A site that release 0.1 made, upgraded in place and from its backup, on SQLite and on PostgreSQL.

The fixtures were written by that release's own code, and are never made again. `facts.json` has what it said of them.
"""

import gzip
import json
import sqlite3
import subprocess
from contextlib import closing, suppress
from datetime import UTC, date, datetime
from hashlib import sha256
from html import unescape
from pathlib import Path

import psycopg
import pytest
from django.core.management import call_command

from replays.viewer import links
from tests.support.site_process import RunningSite, Visitor
from tests.support.sockets import Socket

CHECKOUT = Path(__file__).parents[3]
RELEASE = CHECKOUT / "tests/fixtures/release-0.1"
FACTS = json.loads((RELEASE / "facts.json").read_bytes())
TABLES, REPLAYS = FACTS["tables"], FACTS["replays"]

# What later migrations are meant to change. Everything else must come through as it was.
WORKED_OUT_AFRESH = {"learn_debrief", "replays_word", "django_migrations", "sqlite_sequence"}
CHANGED = {"replays_replay.ranked", "replays_replay.outcome", "games_table.outcome", "games_table.proposal"}
CHANGED |= {"games_table.webhook", "games_table.webhook_posted", "games_table.webhook_nudged"}


def unpacked(name, folder):
    (folder / name).write_bytes(gzip.decompress((RELEASE / f"{name}.gz").read_bytes()))
    return folder / name


def database_of(site):
    if url := site.environment.get("DATABASE_URL"):
        return closing(psycopg.connect(url, autocommit=True))
    return closing(sqlite3.connect(site.data / "stationmaster.sqlite3", isolation_level=None))


def plain(value):
    """The same from either database."""
    if isinstance(value, datetime):
        value = value.astimezone(UTC).replace(tzinfo=None)
    if isinstance(value, date):
        return str(value)
    with suppress(TypeError, ValueError):
        return json.loads(value)
    return value


def rows(database, table):
    """By the first column, which is the key."""
    cursor = database.execute(f"SELECT * FROM {table}")
    columns = [column[0] for column in cursor.description]
    key = next(column for column in ("id", "session_key", "replay_id") if column in columns)
    found = [dict(zip(columns, map(plain, row), strict=True)) for row in cursor.fetchall()]
    return {row[key]: row for row in found}


def differences(old, new):
    found = set()
    for (table,) in old.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
        if table not in WORKED_OUT_AFRESH:
            now = rows(new, table)
            for key, row in rows(old, table).items():
                if key in now:
                    found |= {f"{table}.{name}" for name, value in row.items() if now[key].get(name, "gone") != value}
                else:
                    found.add(f"{table} lost a row")
    return found


@pytest.fixture
def upgraded(request, tmp_path):
    with RunningSite(tmp_path / "site", STATIONMASTER_SECRET_KEY=FACTS["secret_key"]) as site:
        if "PostgreSQL" in request.param:
            server, name = request.getfixturevalue("postgres"), request.param.split()[0].lower()
            with psycopg.connect(server.url, autocommit=True) as admin:
                admin.execute(f"CREATE DATABASE {name}")
            site.environment["DATABASE_URL"] = f"{server.url.rpartition('/')[0]}/{name}"
        if request.param == "SQLite in place":
            unpacked("stationmaster.sqlite3", site.data)
        elif request.param == "PostgreSQL in place":
            with database_of(site) as database:
                database.execute(unpacked("postgres.sql", tmp_path).read_bytes())
        command = ("restore", unpacked("site.backup", tmp_path)) if "backup" in request.param else ("manage", "migrate")
        subprocess.run([*site.command, *command], env=site.environment, check=True)
        yield site


def text_of(visitor, path):
    page = visitor.get(path)
    assert (page.status, page.url) == (200, visitor.url + path)
    return unescape(page.text)


def signed_in(site, name):
    visitor = Visitor(site.url)
    assert visitor.post("/accounts/sign-in/", username=name, password=FACTS["password"]).url.endswith("/games/")
    return visitor


def check_games(people):
    ada, bo = people["Ada"], people["Bodhi"]
    for name, table in TABLES.items():
        host = people.get(table["host"], people["guest"])
        text_of(host, table["address"])
        if table["status"] != "lobby" and table["address"].startswith("/games/"):
            text_of(host, f"{table['address']}history/")
            assert table["key"] in text_of(host, "/games/"), name
        if table["status"] in ("finished", "abandoned"):
            assert len(json.loads(host.get(f"/games/{table['key']}/save/").text)["moves"]) == table["moves"], name
    assert "Walk-in" in text_of(ada, TABLES["lobby"]["address"])
    assert "Little Sister" in text_of(ada, TABLES["shared device"]["address"])
    assert "Former player 2" in text_of(ada, TABLES["former player"]["address"])
    assert "A bot has your railroad" in text_of(bo, TABLES["lent"]["address"])
    assert "to abandon the game" in text_of(bo, TABLES["asked to abandon"]["address"])
    assert "to take back" in text_of(bo, TABLES["asked to undo"]["address"])
    with Socket(bo, TABLES["running"]["key"]) as socket:
        socket.send(type="chat", text="Still here")
        socket.until("Still here")
        assert "Good luck, <b>Bo</b> 🚂" in unescape(socket.heard)


def check_replays(people):
    stranger = people["stranger"]
    gallery = text_of(stranger, "/replays/")
    assert {name for name, replay in REPLAYS.items() if replay["title"] in gallery} == {"featured", "approved"}
    for name, replay in REPLAYS.items():
        address = f"/replays/{replay['key']}/"
        assert replay["title"] in text_of(people[replay["owner"]], f"{address}edit/")
        if name in ("hidden", "withdrawn"):
            assert stranger.get(address).status == 404
        else:
            assert replay["title"] in text_of(stranger, address)
            assert len(json.loads(stranger.get(f"{address}save/").text)["moves"]) == replay["moves"]
    assert "Watch this turnout." in text_of(stranger, f"/replays/{REPLAYS['featured']['key']}/?move=3")
    assert "Mind the note at move 2." in text_of(people["Ada"], f"/replays/{REPLAYS['rejected']['key']}/edit/")
    assert REPLAYS["featured"]["title"] in text_of(stranger, "/replays/?q=markup")
    assert "Won't replay" in text_of(people["Ada"], "/replays/mine/")
    assert "Too good to be true." in text_of(people["Curator"], "/admin/replays/report/")
    text_of(stranger, f"/replays/shared/{FACTS['links'][0]['code']}/")


def check_learning(people):
    ada, daily = people["Ada"], FACTS["daily"]
    assert "1 of 10" in text_of(ada, "/learn/")
    assert "1 of 10" in text_of(people["guest"], "/learn/")
    assert "1 of 40" in text_of(ada, "/puzzles/")
    text_of(ada, f"{TABLES['lesson halfway']['address']}coach/")
    assert f"{daily['revenue']} Revenue, par {daily['par']}" in text_of(ada, f"/daily/{daily['day']}/")
    assert "Ada" in text_of(people["stranger"], f"/daily/{daily['day']}/")
    text_of(ada, f"/daily/{daily['day']}/par/")
    text_of(ada, f"{TABLES['solitaire']['address']}debrief/")


def check_webhooks(old, new):
    """Each has its address, and goes on from the move that it had got to."""
    was = {table["id"]: table for table in rows(old, "games_table").values() if table["webhook"]}
    channels = {channel["table_id"]: channel for channel in rows(new, "games_channel").values()}
    assert len(was) == len(channels) == 2
    for pk, table in was.items():
        channel = channels[pk]
        moves = [move for move in rows(new, "games_playedmove").values() if move["table_id"] == pk]
        told = sum(
            (move["revision"], move["step"]) <= (channel["revision"], channel["step"])
            for move in moves
            if not move["undone"]
        )
        assert (channel["address"], channel["owner_id"], told) == (
            table["webhook"],
            table["host_id"],
            table["webhook_posted"],
        )


def check_fields(upgraded, tmp_path):
    with closing(sqlite3.connect(unpacked("stationmaster.sqlite3", tmp_path))) as old, database_of(upgraded) as new:
        assert differences(old, new) == CHANGED
        check_webhooks(old, new)


@pytest.mark.parametrize("upgraded", ["backup to SQLite", "PostgreSQL in place"], indirect=True)
def test_every_field_is_as_it_was(upgraded, tmp_path):
    check_fields(upgraded, tmp_path)


@pytest.mark.parametrize("upgraded", ["SQLite in place", "backup to PostgreSQL"], indirect=True)
def test_every_field_is_as_it_was_and_every_page_shows_it(upgraded, tmp_path):
    check_fields(upgraded, tmp_path)
    with database_of(upgraded) as new:
        # However long ago the fixtures were made, nothing in them is to have run out.
        new.execute("UPDATE django_session SET expire_date = '2999-01-01 00:00:00'")
        new.execute("UPDATE games_table SET updated = CURRENT_TIMESTAMP WHERE status = 'lobby' OR practice")
        new.execute("UPDATE replays_upload SET created = CURRENT_TIMESTAMP")
    started = sum(table["status"] != "lobby" for table in TABLES.values()) + 1
    assert f"{started} of {started} games replay." in upgraded.manage("verify")

    upgraded.start()
    people = {name: signed_in(upgraded, name) for name in ("Ada", "Bodhi", "..", "Curator")}
    people |= {"guest": Visitor(upgraded.url).with_session(FACTS["guest_cookie"]), "stranger": Visitor(upgraded.url)}
    check_games(people)
    check_replays(people)
    check_learning(people)
    text_of(people["stranger"], FACTS["unsubscribe"])
    text_of(people["stranger"], "/people/Ada/")
    assert json.loads(people["Ada"].get("/accounts/data/").text)
    # New rows must find their numbers free.
    assert Visitor(upgraded.url).sign_up("Newcomer").host("quick")
    assert "ERROR" not in upgraded.log


@pytest.mark.parametrize("link", FACTS["links"], ids=lambda link: f"{len(link['moves'])} moves")
def test_a_share_link_opens_to_the_same_game(link):
    save = links.unpack(link["code"])
    assert (save.seed, list(save.moves)) == (link["seed"], link["moves"])


def test_released_migrations_are_never_edited():
    now = {path: (CHECKOUT / path).read_bytes().replace(b"\r\n", b"\n") for path in FACTS["migrations"]}
    assert {path: sha256(text).hexdigest() for path, text in now.items()} == FACTS["migrations"]


@pytest.mark.django_db
def test_every_change_to_a_model_has_its_migration():
    call_command("makemigrations", check=True, dry_run=True)
