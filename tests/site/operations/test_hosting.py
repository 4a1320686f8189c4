"""Behind a proxy, health, logs, backups, and faults that aren't kills."""

import json
import logging
import resource
import sqlite3
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from html import unescape
from http.client import HTTPConnection

import psycopg
import pytest

from stationmaster.engine.edition1 import EDITION_1
from stationmaster.server.logs import RedactingFormatter
from tests.support.replays import as_file, bots_game
from tests.support.services import free_port
from tests.support.site_process import COMMAND, RunningSite, Visitor
from tests.support.sockets import Socket
from tests.support.tables import DECK, DRAW, END, PASS

NO_CARDS = '{"hands": [[]]}'


def run(site, *arguments):
    return subprocess.run([*COMMAND, *arguments], env=site.environment, capture_output=True, text=True)


def health(site, wanted):
    for _ in range(300):
        page = Visitor(site.url).get("/healthz")
        if json.loads(page.text).items() >= wanted.items():
            break
        time.sleep(0.1)
    return page.status, json.loads(page.text)


def test_one_setting_is_enough_behind_an_https_proxy(tmp_path):
    with RunningSite(tmp_path, STATIONMASTER_URL=" https://Station.Example.org/ ") as site:
        assert "no issues" in site.manage("check", "--deploy", "--fail-level=WARNING")
        site.start()

        def ask(method, path, **headers):
            proxy = HTTPConnection("127.0.0.1", site.port)
            proxy.request(method, path, headers={"Host": "station.example.org", "X-Forwarded-Proto": "https"} | headers)
            return proxy.getresponse()

        front = ask("GET", "/")
        cookie = front.getheader("Set-Cookie")
        assert ("Secure" in cookie, bool(front.getheader("Strict-Transport-Security"))) == (True, True)
        signed = {"Cookie": cookie.split(";")[0], "X-CSRFToken": cookie.split(";")[0].split("=")[1]}
        assert ask("POST", "/play/", Origin="https://station.example.org", **signed).status == 302
        assert ask("POST", "/play/", Origin="https://example.org", **signed).status == 403
        assert ask("GET", "/", **{"X-Forwarded-Proto": "http"}).getheader("Location") == "https://station.example.org/"


def test_health_reports_the_database_redis_and_the_worker(tmp_path, postgres, redis):
    with RunningSite(tmp_path, DATABASE_URL=new_database(postgres, "health"), REDIS_URL=redis.url) as site:
        assert health(site.start(), {}) == (503, {"database": "ok", "redis": "ok", "worker": "down"})
        site.launch("worker")
        assert health(site, {"worker": "ok"})[0] == 200
        for service, part in ((redis, "redis"), (postgres, "database")):
            service.kill()
            status, parts = health(site, {part: "down"})
            assert (status, parts[part]) == (503, "down")
            service.start()


def new_database(postgres, name):
    with psycopg.connect(postgres.url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
    return f"{postgres.url.rpartition('/')[0]}/{name}"


@pytest.mark.parametrize(
    "line",
    [
        "Internal Server Error: /accounts/reset/MQ/SECRET/",
        "Internal Server Error: /replays/shared/SECRET/",
        "Cannot connect to redis://:SECRET@127.0.0.1:6379/0",
        "null value in column\nDETAIL:  Failing row contains (1, SECRET).",
    ],
)
def test_logs_hold_no_secret(line):
    written = RedactingFormatter().format(logging.makeLogRecord({"msg": line}))
    assert (written[:20], "SECRET" in written) == (line[:20], False)


def test_a_backup_made_during_play_moves_a_site_to_postgresql_and_back(tmp_path, postgres):
    key_of_site = {"STATIONMASTER_SECRET_KEY": "k" * 50}
    with RunningSite(tmp_path / "old", **key_of_site) as old:
        ada = Visitor(old.start().url).sign_up("Ada")
        key = ada.host(position=NO_CARDS, days=30, minCombinedRevenue=0)
        with Socket(ada, key) as socket, ThreadPoolExecutor() as pool:
            socket.play(DRAW, DECK, END)
            backup = pool.submit(run, old, "backup", str(tmp_path / "first"))
            while not backup.done() and socket.revision < 300:
                socket.play(*PASS)
                time.sleep(0.05)
        assert backup.result().returncode == 0, backup.result().stderr
        whole = json.loads(ada.get(f"/games/{key}/save/").text)
        assert "already exists" in run(old, "backup", str(tmp_path / "first")).stderr
        assert "already has people" in run(old, "restore", str(tmp_path / "first")).stderr

    with RunningSite(tmp_path / "new", DATABASE_URL=new_database(postgres, "moved"), **key_of_site) as new:
        assert "Restored" in run(new, "restore", str(tmp_path / "first")).stdout
        ada.url = new.start().url
        moved = json.loads(ada.get(f"/games/{key}/save/").text)
        assert moved == whole | {"moves": whole["moves"][: len(moved["moves"])]}
        with Socket(ada, key) as socket:
            assert len(moved["moves"]) == 2 * socket.revision + 1
            socket.play(*PASS)
        ada.host()
        assert "Backed up" in run(new, "backup", str(tmp_path / "second")).stdout

    back = RunningSite(tmp_path / "back")
    assert "Restored" in run(back, "restore", str(tmp_path / "second")).stdout
    assert "2 of 2 games replay." in run(back, "verify").stdout


def test_a_file_that_is_no_backup_is_refused(tmp_path):
    (tmp_path / "notes").write_text("not a database")
    refused = run(RunningSite(tmp_path), "restore", str(tmp_path / "notes"))
    assert (refused.returncode, "not a Station Master backup" in refused.stderr, "Traceback" in refused.stderr) == (
        1,
        True,
        False,
    )


def test_a_missing_site_or_database_is_explained(tmp_path):
    absent = RunningSite(tmp_path, DATABASE_URL=f"postgres://ada:SECRET@127.0.0.1:{free_port()}/site")
    for site, command, says in (
        (RunningSite(tmp_path), "verify", "no site of this release"),
        (absent, "verify", "Check DATABASE_URL"),
    ):
        refused = run(site, command)
        assert (refused.returncode, says in refused.stderr) == (1, True)
        assert [word for word in ("Traceback", "SECRET") if word in refused.stderr] == []


def test_a_game_that_does_not_replay_is_named_kept_and_can_be_left(tmp_path):
    with RunningSite(tmp_path) as site:
        ada = Visitor(site.start().url).as_guest()
        key = ada.host(position=NO_CARDS)
        with Socket(ada, key) as socket:
            socket.play(*PASS)
        site.kill()
        with closing(sqlite3.connect(tmp_path / "stationmaster.sqlite3")) as database, database:
            database.execute("""UPDATE games_playedmove SET move = '{"type": "cargo.end"}' WHERE step = 1""")
        verified = run(site, "verify")
        assert (verified.returncode, f"/games/{key}/: Move 2 of 2" in verified.stdout) == (1, True)
        site.start()
        assert key in ada.get("/games/").text
        assert key not in ada.post(f"/games/{key}/leave/").text
        assert ada.get(f"/games/{key}/").status == 409


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="limits a running process, as only Linux can")
def test_with_a_full_disk_a_move_is_refused_and_can_be_made_once_there_is_room(tmp_path):
    with RunningSite(tmp_path) as site:
        ada = Visitor(site.start().url).as_guest()
        with Socket(ada, ada.host(position=NO_CARDS)) as socket:
            room = resource.prlimit(site.processes[0].pid, resource.RLIMIT_FSIZE)
            resource.prlimit(site.processes[0].pid, resource.RLIMIT_FSIZE, (0, room[1]))
            socket.send(type="moves", revision=0, moves=[DRAW.to_json(EDITION_1)])
            assert "couldn't store that" in unescape(socket.until('data-answer="refused"'))
            resource.prlimit(site.processes[0].pid, resource.RLIMIT_FSIZE, room)
            assert "Your Draw turn" in socket.play(DRAW)


def test_a_socket_that_never_reads_holds_up_nobody(site):
    ada = Visitor(site.url).as_guest()
    key = ada.host(position=NO_CARDS, days=30)
    with Socket(ada, key, max_queue=1) as deaf, Socket(ada, key) as playing:
        for _ in range(150):
            playing.play(*PASS)
        assert deaf.revision == 0
        deaf.until('data-revision="150"')


def test_a_flood_of_uploads_is_refused_and_a_strong_bot_plays_on(site):
    flooder, other, save = Visitor(site.url).sign_up("Flooder"), Visitor(site.url).as_guest(), as_file(bots_game())
    key = other.host("strong", position=json.dumps({"seating": [0, 1], "superintendent": 0, "hands": [[], []]}))

    def upload(text):
        return flooder.post("/replays/upload/", title="Again", audience="public", pasted=text)

    with Socket(other, key) as quiet, ThreadPoolExecutor(4) as pool:
        # Twice the limit, since its window may turn over part of the way through.
        flood = pool.map(upload, [save] * 45 + ["x" * 3 * 2**20])
        quiet.play(*PASS)
        quiet.until("Day 1, Stage 2")
        *answers, too_large = flood
    taken = [page.url for page in answers if page.status == 200]
    assert ({page.status for page in answers}, too_large.status) == ({200, 429}, 413)
    assert 20 <= len(set(taken)) <= 40
    for _ in range(600):
        if not (taken := [url for url in taken if 'id="progress"' in flooder.get(url).text]):
            break
        time.sleep(0.2)
    assert taken == []


def test_floods_are_refused_and_another_table_plays_on(site):
    flooder, other = Visitor(site.url).as_guest(), Visitor(site.url).as_guest()
    with (
        Socket(flooder, flooder.host(), max_queue=None) as flood,
        Socket(other, other.host(position=NO_CARDS)) as quiet,
    ):
        for _ in range(3000):
            flood.send(type="moves", revision=0, moves=[DECK.to_json(EDITION_1)])
        assert "Stage 2" in quiet.play(*PASS)
        flood.until("Wait a moment")
        assert 429 in (Visitor(site.url).post("/play/").status for _ in range(650))
        assert "Stage 3" in quiet.play(*PASS)
