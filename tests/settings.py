"""The site's settings, kept away from any real data."""

import atexit
import os
import shutil
import tempfile

os.environ["STATIONMASTER_DATA"] = tempfile.mkdtemp(prefix="stationmaster-tests-")
atexit.register(shutil.rmtree, os.environ["STATIONMASTER_DATA"], ignore_errors=True)
os.environ["DATABASE_URL"] = os.environ.get("STATIONMASTER_TEST_DATABASE_URL", "")
os.environ["REDIS_URL"] = os.environ["STATIONMASTER_URL"] = ""

from stationmaster.settings import *  # noqa: F403
from stationmaster.settings import DATA, DATABASES

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, as in real use, so that threads can race for it.
    DATABASES["default"]["TEST"] = {"NAME": DATA / "test.sqlite3"}
