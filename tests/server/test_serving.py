"""A real server with few descriptors, under large bodies and bursts, and beside a second one."""

import json
import re
import resource
import shutil
import socket
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.db import connection

from stationmaster.server import connections, sizes
from tests.support.replays import as_file, bots_game
from tests.support.site_process import COMMAND, RunningSite, Visitor
from tests.support.sockets import Socket
from tests.support.tables import PASS

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="looks into a running process")
MEGABYTE = b"x" * 2**20


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    with RunningSite(tmp_path_factory.mktemp("small")) as site:
        site.command = ("sh", "-c", 'ulimit -n 256 && exec "$@"', "sh", *COMMAND)
        yield site.start()


def process(site):
    return Path(f"/proc/{site.processes[0].pid}")


def post(site, path, body, **headers):
    with closing(HTTPConnection("127.0.0.1", site.port, timeout=60)) as sender:
        sender.request("POST", path, body, headers)
        response = sender.getresponse()
        return response.status, response.read().decode()


def test_a_huge_body_is_refused_in_words_and_takes_no_memory(small):
    def peak():
        return int(re.search(r"VmHWM:\s*(\d+)", (process(small) / "status").read_text())[1]) * 1024

    post(small, "/play/", MEGABYTE)
    before, form = peak(), {"Content-Type": "multipart/form-data; boundary=x"}
    for path, limit in (("/replays/upload/", "2 MB"), ("/play/", "256 KB")):
        for length in ({"Content-Length": str(150 * 2**20)}, {}):
            status, page = post(small, path, (MEGABYTE for _ in range(150)), **form, **length)
            assert (status, f"at most {limit}" in page) == (413, True)
    assert peak() - before < 20 * 2**20


def test_it_is_refused_before_any_of_it_is_sent(small):
    with socket.create_connection(("127.0.0.1", small.port), timeout=30) as sender:
        sender.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nContent-Length: 999999\r\n\r\n")
        assert sender.makefile("rb").read().startswith(b"HTTP/1.1 413")


def test_the_limits_are_exact_and_a_full_sized_file_arrives_in_chunks(small):
    assert [post(small, "/play/", b"x" * (sizes.FORM_BYTES + more))[0] for more in (0, 1)] == [403, 413]
    ada = Visitor(small.url).sign_up("Ada")
    fields = {'"csrfmiddlewaretoken"': ada.cookies["csrftoken"], '"title"': "Full", '"audience"': "link"}
    fields['"file"; filename="save.json"'] = as_file(bots_game()).ljust(sizes.UPLOAD_BYTES)
    parts = [f"--x\r\nContent-Disposition: form-data; name={name}\r\n\r\n{text}\r\n" for name, text in fields.items()]
    headers = ada.cookie_header | {"Content-Type": "multipart/form-data; boundary=x"}
    assert post(small, "/replays/upload/", map(str.encode, [*parts, "--x--\r\n"]), **headers)[0] == 302


def test_pages_leave_no_connection_open(small):
    def held():
        return sum(".sqlite3-wal" in str(each.resolve()) for each in (process(small) / "fd").iterdir())

    guest = Visitor(small.url).as_guest()
    before = held()
    assert {guest.get(path).status for path in ("/games/", "/nowhere/") * 40} == {200, 404}
    assert held() <= before + 3


def burst(site, size):
    """More visitors than there are descriptors or connections, and moves meanwhile."""
    guests, player = [Visitor(site.url).as_guest() for _ in range(8)], Visitor(site.url).as_guest()
    with Socket(player, player.host(position='{"hands": [[]]}')) as table, ExitStack() as open_ones:
        crowd = [open_ones.enter_context(closing(HTTPConnection("127.0.0.1", site.port, 60))) for _ in range(size)]
        for number, each in enumerate(crowd):
            each.request("GET", "/games/" if number % 3 else "/nowhere/", headers=guests[number % 8].cookie_header)
        for _ in range(5):
            table.play(*PASS)
        assert Counter(each.getresponse().status for each in crowd) == {200: size * 2 // 3, 404: size // 3}
    assert site.log == ""


def test_a_burst_of_pages_is_answered_in_turn(small):
    burst(small, 300)


def test_pages_wait_for_a_connection_and_other_threads_do_not(transactional_db, monkeypatch):
    monkeypatch.setattr(connections, "_WAIT_SECONDS", 0.05)

    def connect():
        connection.ensure_connection()
        connection.close()

    with ExitStack() as stack, ThreadPoolExecutor(1) as late:
        threads = [stack.enter_context(ThreadPoolExecutor(1)) for _ in range(connections.FOR_PAGES)]
        for thread in threads:
            page = connections.for_a_page()
            thread.submit(lambda page=page: (page.__enter__(), connection.ensure_connection())).result()
            stack.callback(lambda page=page, thread=thread: thread.submit(page.__exit__, None, None, None).result())
        late.submit(connect).result()
        assert "every database connection" in str(late.submit(connections.for_a_page()(connect)).exception())
        threads[0].submit(connections.release_connection).result()
        late.submit(connections.for_a_page()(connect)).result()


def test_health_says_when_nothing_can_be_stored(tmp_path):
    with RunningSite(tmp_path) as site:
        guest = Visitor(site.start().url).as_guest()
        # Its socket keeps the database open, so that reading goes on working.
        with Socket(guest, guest.host()):
            room = resource.prlimit(site.processes[0].pid, resource.RLIMIT_FSIZE)
            for most, state in ((0, "down"), (room[0], "ok")):
                resource.prlimit(site.processes[0].pid, resource.RLIMIT_FSIZE, (most, room[1]))
                assert guest.get("/games/").status == 200
                assert json.loads(guest.get("/healthz").text)["database"] == state


def test_health_says_when_the_disk_is_full(db, client, monkeypatch):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL's disk is its own")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    assert client.get("/healthz").json()["database"] == "full"


def second_server(site):
    refused = subprocess.run(
        [*COMMAND, "serve", "--port", "0"], env=site.environment, capture_output=True, text=True, timeout=60
    )
    assert (refused.returncode, "Traceback" in refused.stderr) == (1, False)
    return refused.stderr


def test_a_second_server_on_one_folder_is_refused_until_the_first_is_killed(small):
    assert f"already running on the data in {small.data}" in second_server(small)
    small.kill()
    assert Visitor(small.start().url).get("/").status == 200


def test_a_backup_restored_beside_a_running_empty_site_is_served_at_once(small, tmp_path):
    Visitor(small.url).sign_up("Restored")
    small.manage("backup", str(tmp_path / "backup"))
    with RunningSite(tmp_path / "new") as site:
        assert Visitor(site.start().url).get("/people/Restored/").status == 404
        site.manage("restore", str(tmp_path / "backup"))
        assert Visitor(site.url).get("/people/Restored/").status == 200


def test_on_postgresql_a_burst_leaves_room_for_moves_and_a_second_server_is_refused(tmp_path, postgres):
    with RunningSite(tmp_path / "a", DATABASE_URL=postgres.url) as site:
        burst(site.start(), 120)
        assert json.loads(Visitor(site.url).get("/healthz").text)["database"] == "ok"
        assert "on the database postgres" in second_server(RunningSite(tmp_path / "b", DATABASE_URL=postgres.url))
        site.kill()
        site.start()
