"""The site's settings, kept away from any real data."""

import atexit
import os
import tempfile
from contextlib import ExitStack

from tests.support.services import Postgres

_until_exit = ExitStack()
atexit.register(_until_exit.close)
os.environ["STATIONMASTER_DATA"] = _until_exit.enter_context(tempfile.TemporaryDirectory(prefix="stationmaster-tests-"))
os.environ["DATABASE_URL"] = os.environ.get("STATIONMASTER_TEST_DATABASE_URL", "")
if os.environ["DATABASE_URL"] == "throwaway":
    os.environ["DATABASE_URL"] = _until_exit.enter_context(Postgres()).url
os.environ["REDIS_URL"] = os.environ["STATIONMASTER_URL"] = ""

from stationmaster.settings import *  # noqa: F403
from stationmaster.settings import DATA, DATABASES

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, as in real use, so that threads can race for it.
    DATABASES["default"]["TEST"] = {"NAME": DATA / "test.sqlite3"}
