"""The addresses that a host sets, and Redis by each kind of them."""

import json
import shutil
import time

import pytest
import trustme
from django.core.exceptions import ImproperlyConfigured
from kombu import Connection
from redis import Redis as Client
from redis import RedisError

from stationmaster.server import addresses
from tests.conftest import missing
from tests.support.services import Redis
from tests.support.site_process import RunningSite, Visitor
from tests.support.sockets import Socket
from tests.support.tables import PASS


@pytest.mark.parametrize(
    ("given", "read"),
    [
        (" HTTPS://Station.Example.org:443/ ", "https://station.example.org"),
        ("http://[::1]:8080", "http://[::1]:8080"),
        ("https://łódź.example", "https://xn--d-uga0v4h.example"),
    ],
)
def test_the_sites_address_is_read_as_a_browser_gives_it(given, read):
    assert addresses.public_url(given) == read


@pytest.mark.parametrize("given", ["station.example.org", "https://example.org/station", "ftp://example.org"])
def test_an_address_that_cannot_work_is_refused(given):
    with pytest.raises(ImproperlyConfigured, match="STATIONMASTER_URL"):
        addresses.public_url(given)


@pytest.fixture(scope="module")
def guarded():
    """Redis with a password, by TLS and by a socket, and in no other way."""
    if not shutil.which("redis-server"):
        missing("redis-server on PATH")
    server, authority = Redis(), trustme.CA()
    authority.cert_pem.write_to_path(server.folder / "authority.pem")
    authority.issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(server.folder / "redis.pem")
    server.command += ["--port", "0", "--tls-port", str(server.port), "--tls-auth-clients", "no"]
    server.command += ["--tls-cert-file", "redis.pem", "--tls-key-file", "redis.pem"]
    server.command += ["--unixsocket", server.folder / "redis.sock", "--requirepass", "p@ss/word"]
    server.trust = f"?ssl_ca_certs={server.folder}/authority.pem"
    with server:
        yield server


@pytest.mark.parametrize(
    ("host", "trusted", "fault"), [("localhost", False, "verify failed"), ("127.0.0.1", True, "mismatch")]
)
def test_a_certificate_from_a_stranger_or_for_another_name_is_refused(guarded, host, trusted, fault):
    url = addresses.redis_url(f"rediss://:p%40ss%2Fword@{host}:{guarded.port}/0{guarded.trust * trusted}")
    with pytest.raises(RedisError, match=fault), Connection(addresses.broker_url(url)) as broker:
        broker.transport.establish_connection()
    with pytest.raises(RedisError, match=fault):
        Client.from_url(url).ping()


@pytest.mark.parametrize(
    ("url", "number"),
    [
        ("rediss://:p%40ss%2Fword@localhost:{port}/1{trust}", 1),
        ("unix://:p%40ss%2Fword@{folder}/redis.sock?db=2", 2),
    ],
)
def test_tasks_pushes_and_the_cache_all_work(tmp_path, guarded, url, number):
    with RunningSite(tmp_path, REDIS_URL=url.format(**vars(guarded))) as site:
        site.start().launch("worker")
        guest = Visitor(site.url).as_guest()
        key = guest.host("quick", position=json.dumps({"seating": [0, 1], "superintendent": 0, "hands": [[], []]}))
        with Socket(guest, key) as socket:
            socket.play(*PASS)
            socket.until('data-revision="2"')
        for _ in range(300):
            if (health := guest.get("/healthz")).status == 200:
                break
            time.sleep(0.1)
        assert (health.status, site.log) == (200, "")
    looker = Client(unix_socket_path=str(guarded.folder / "redis.sock"), password="p@ss/word", db=number)
    assert looker.exists("_kombu.binding.celery")
