import os
import shutil

import pytest
from django.core.cache import cache

from tests.support.hosting import hosted
from tests.support.services import Postgres, Redis, postgres_programs


def missing(what):
    """A developer's machine may lack a browser or a service. CI may not."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


@pytest.fixture(autouse=True)
def fresh_rate_limits():
    cache.clear()


@pytest.fixture(scope="module")
def site():
    """A real server with its own data. Whatever a test does to it, it must log no error."""
    with hosted(with_services=bool(os.environ.get("STATIONMASTER_TEST_DATABASE_URL"))) as (running, *_):
        yield running
        assert running.log == ""


@pytest.fixture(scope="module")
def postgres():
    if postgres_programs() is None:
        missing("PostgreSQL's initdb")
    with Postgres() as server:
        yield server


@pytest.fixture(scope="module")
def redis():
    if not shutil.which("redis-server"):
        missing("redis-server on PATH")
    with Redis() as server:
        yield server
