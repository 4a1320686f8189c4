"""Pages of a site with many people and games stored."""

import re
import time
from collections.abc import Iterator
from http.client import HTTPConnection
from statistics import median

from tests.support.site_process import RunningSite, Visitor

from .serving import fill, under_way

_PATIENCE = 600


def _milliseconds(site: RunningSite, paths: list[str], session: str) -> float:
    connection, taken = HTTPConnection("127.0.0.1", site.port), []
    for path in paths:
        began = time.perf_counter()
        connection.request("GET", path, headers={"Cookie": f"sessionid={session}"})
        response = connection.getresponse()
        response.read()
        taken.append((time.perf_counter() - began) * 1000)
        if response.status != 200:
            raise RuntimeError(f"{path} answered {response.status}")
    return median(taken)


def page_times(site: RunningSite, people: int, games: int) -> Iterator[tuple[str, float]]:
    """Fill the site, and give each page's median milliseconds."""
    for _ in range(_PATIENCE):
        # A new site's bots publish a few games, and the stored replays are copies of one.
        if re.search(r"/replays/\w{14}/", Visitor(site.url).get("/replays/").text):
            break
        time.sleep(0.2)
    (table,) = fill(site, under_way(1, reached=(0.9, 0.9)), people, games)
    game = f"/games/{table['key']}/"
    pages = {
        "front": "/",
        "my games": "/games/",
        "open tables": "/join/",
        "host form": "/host/",
        "table": game,
        "gallery": "/replays/",
        "gallery, filtered": "/replays/?players=3&days=5&sort=watched",
        "search, common words": "/replays/?q=word0+word1&sort=watched",
        "search, a rare word": "/replays/?q=word4000x",
        "profile": "/people/player0/",
        "rulebook": "/rules/",
        "lessons": "/learn/",
        "puzzles": "/puzzles/",
        "daily deal": "/daily/",
        "admin: users": "/admin/accounts/user/",
        "admin: tables": "/admin/games/table/",
        "admin: replays": "/admin/replays/replay/",
    }
    for name, path in pages.items():
        yield name, _milliseconds(site, [path] * 15, table["sessions"][0])
    yield (
        "replay seek",
        _milliseconds(site, [f"{game}replay/frame/?move={n * 337 % 600}" for n in range(15)], table["sessions"][0]),
    )
