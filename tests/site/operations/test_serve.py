"""The site as it comes, with nothing set."""

import signal
import stat
import subprocess
import sys
import time
from http.client import HTTPConnection

from tests.support.site_process import COMMAND, RunningSite, Visitor
from tests.support.sockets import Socket


def status_as(port, host):
    connection = HTTPConnection("127.0.0.1", port)
    connection.request("GET", "/", headers={"Host": host})
    return connection.getresponse().status


def test_it_is_safe_as_it_comes(tmp_path):
    site = RunningSite(tmp_path / "data")
    try:
        assert "http://127.0.0.1:" in site.launch("serve", "--port", "0")
        site.kill()
        key = (site.data / "secret-key").read_text()
        site.start()
        assert (site.data / "secret-key").read_text() == key
        assert len(key) >= 50
        assert stat.S_IMODE((site.data / "secret-key").stat().st_mode) == 0o600
        assert "End of the line" in Visitor(site.url).get("/nowhere/").text
        assert Visitor(site.url).get("/static/css/base.css").status == 200
        assert status_as(site.port, "elsewhere.example.org") == 400
        people = site.manage("shell", "-v0", "-c", "from accounts.models import User; print(User.objects.count())")
        assert people.strip() == "0"

        second = subprocess.run(
            [*COMMAND, "serve", "--port", str(site.port)],
            env=RunningSite(tmp_path / "other").environment,
            capture_output=True,
            text=True,
            timeout=60,
        )
        assert (second.returncode, "Try another --port" in second.stderr, "Traceback" in second.stderr) == (
            1,
            True,
            False,
        )
    finally:
        site.kill()


def test_the_first_admin_can_be_made_before_the_site_has_ever_run(tmp_path):
    site = RunningSite(tmp_path)
    said = site.manage("createsuperuser", "--noinput", "--username=chief", "--email=", DJANGO_SUPERUSER_PASSWORD="x")
    assert "created" in said


def test_the_migrations_match_the_models(tmp_path):
    assert "No changes" in RunningSite(tmp_path).manage("makemigrations", "--check", "--dry-run")


_COUNTING_SOCKETS = """
import gc, runpy, signal

def count(*_):
    held = [each for each in gc.get_objects() if type(each).__name__ in ("PacedSocket", "TableSocket", "WebRequest")]
    print(sum("/ws/" in str(getattr(each, "path", "/ws/")) for each in held), flush=True)

gc.disable()
signal.signal(signal.SIGUSR1, count)
runpy.run_module("stationmaster", run_name="__main__")
"""


def test_a_closed_socket_is_freed_without_a_garbage_collection(tmp_path):
    def held():
        server.send_signal(signal.SIGUSR1)
        return int(server.stdout.readline())

    with RunningSite(tmp_path / "data") as site:
        site.command = (sys.executable, "-c", _COUNTING_SOCKETS)
        visitor, (server,) = Visitor(site.start().url).as_guest(), site.processes
        assert "Its data is in" in server.stdout.readline()
        key = visitor.host()
        with Socket(visitor, key):
            assert held() >= 2
        for _ in range(100):
            if not held():
                break
            time.sleep(0.1)
        assert held() == 0
