"""A wheel and a git install each serve the whole site. They download packages, so only CI names this file."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.support.site_process import RunningSite, Visitor
from tests.support.sockets import Socket
from tests.support.tables import PASS

CHECKOUT = Path(__file__).parents[2]


def newest_python():
    if named := os.environ.get("NEWEST_PYTHON"):
        return named
    on_path = filter(None, (shutil.which(f"python3.{minor}") for minor in range(11, 20)))
    found = [sys.executable, *on_path, *map(str, Path.home().glob(".pyenv/versions/3.*/bin/python"))]
    asked = {
        python: subprocess.run([python, "-c", "import sys, ensurepip; print(sys.hexversion)"], capture_output=True)
        for python in found
    }
    return max(found, key=lambda python: int(asked[python].stdout or 0))


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, CHECKOUT], check=True)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_no_benchmarks_or_tests(wheel):
    files = zipfile.ZipFile(wheel).namelist()
    packages = {name.partition("/")[0] for name in files if ".dist-info/" not in name}
    assert packages == {"stationmaster", "accounts", "games", "replays"}
    assert [name for name in files if re.search("bench|filling|tests/", name)] == []
    commands = {Path(name).stem for name in files if "/management/commands/" in name}
    assert commands == {"__init__", "backup", "make_puzzles", "restore", "verify"}


@pytest.mark.parametrize("python", ["this", "newest"])
def test_an_installed_copy_serves_the_whole_site(python, wheel, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    subprocess.run([sys.executable if python == "this" else newest_python(), "-m", "venv", "venv"], check=True)
    pip = ["venv/bin/pip", "install", "-q"]
    subprocess.run([*pip, "-c", CHECKOUT / "requirements/run.txt", wheel], check=True)
    serves_everything(tmp_path, "from a wheel")
    subprocess.run([*pip, "--force-reinstall", "--no-deps", f"git+{CHECKOUT.as_uri()}"], check=True)
    serves_everything(tmp_path, "from git")


def serves_everything(folder, name):
    with RunningSite(folder / name) as site:
        site.command = (str(folder / "venv/bin/stationmaster"),)
        visitor = Visitor(site.start().url).sign_up("Ada")
        key = visitor.host("strong", position='{"seating": [0, 1], "superintendent": 0, "hands": [[], []]}')
        with Socket(visitor, key) as socket:
            socket.play(*PASS)
            socket.until('data-revision="2"')
        paths = (
            "/",
            "/rules/",
            "/learn/",
            "/puzzles/",
            "/replays/",
            "/host/?size=1",
            "/admin/login/",
            f"/games/{key}/",
        )
        pages = [visitor.get(path) for path in paths]
        files = {file for page in pages for file in re.findall(r'"(/static/[^"]+)"', page.text)}
        assert len(files) > 10
        assert {page.status for page in (*pages, *map(visitor.get, files))} == {200}
        assert site.log == ""
