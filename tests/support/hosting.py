"""A new site on loopback, by itself or with all of its services."""

import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.support.services import Postgres, Redis
from tests.support.site_process import RunningSite

_DATABASE = "stationmaster.sqlite3"


class Services(NamedTuple):
    webs: list[RunningSite]
    worker: RunningSite
    postgres: Postgres
    redis: Redis


@contextmanager
def services() -> Iterator[Services]:
    with TemporaryDirectory() as folder, Postgres() as postgres, Redis() as redis, ExitStack() as stack:
        key = secrets.token_hex(30)
        shared = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url, "STATIONMASTER_SECRET_KEY": key}
        *webs, worker = (stack.enter_context(RunningSite(Path(folder, name), **shared)) for name in "abc")
        worker.launch("worker")
        yield Services([web.start() for web in webs], worker, postgres, redis)


@cache
def _new_database() -> bytes:
    """A new site's SQLite file, made once, since migrating takes longer than the rest of a server's start."""
    with TemporaryDirectory() as folder:
        RunningSite(Path(folder)).manage("migrate", "--verbosity=0")
        return Path(folder, _DATABASE).read_bytes()


@contextmanager
def hosted(with_services: bool) -> Iterator[list[RunningSite]]:
    """The web processes: two with PostgreSQL, Redis and a worker, or else one by itself."""
    if with_services:
        with services() as running:
            yield running.webs
    else:
        with TemporaryDirectory() as folder, RunningSite(Path(folder)) as site:
            (site.data / _DATABASE).write_bytes(_new_database())
            yield [site.start()]
