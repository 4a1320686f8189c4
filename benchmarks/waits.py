"""Uploads, exports, hints, debriefs and commands, each timed on a game that the server hasn't seen."""

import json
import re
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from statistics import median

from websockets.sync.client import ClientConnection

from replays.viewer.links import pack
from stationmaster.engine.saves import Save
from tests.support.site_process import RunningSite, Visitor

from .scripts import Script, script

_PATIENCE = 300
_POLL_SECONDS = 0.01
# Par takes as long as the strong bot takes over the game, which the lab measures.
_LONGEST_PAR_DAYS = 5


class _Stopwatch(defaultdict[str, list[float]]):
    @contextmanager
    def __call__(self, name: str) -> Iterator[None]:
        began = time.perf_counter()
        yield
        self[name].append((time.perf_counter() - began) * 1000)


def open_page(visitor: Visitor, path: str, unfinished: str = "") -> str:
    """A page's text, asked for again while it holds `unfinished`."""
    for _ in range(int(_PATIENCE / _POLL_SECONDS)):
        page = visitor.get(path)
        if page.status != 200:
            break
        if not unfinished or unfinished not in page.text:
            return page.text
        time.sleep(_POLL_SECONDS)
    raise RuntimeError(f"{path} didn't come ({page.status})")


def until(socket: ClientConnection, answer: str, **message: object) -> int:
    """Send any message, wait for `answer`, and give the last revision that comes with it, or 0."""
    if message:
        socket.send(json.dumps(message))
    while answer not in (heard := str(socket.recv(_PATIENCE))):
        if 'data-answer="refused"' in heard:
            raise RuntimeError(heard)
    return max(map(int, re.findall(r'data-revision="(\d+)"', heard)), default=0)


def _form(visitor: Visitor, **fields: str) -> bytes:
    """The upload form, up to where its file begins."""
    fields["csrfmiddlewaretoken"] = visitor.cookies["csrftoken"]
    parts = [f'name="{name}"\r\n\r\n{value}\r\n' for name, value in fields.items()]
    parts.append('name="file"; filename="game.json"\r\n\r\n')
    return "".join(f"--part\r\nContent-Disposition: form-data; {part}" for part in parts).encode()


def upload(visitor: Visitor, pieces: Sequence[bytes]) -> tuple[int, str]:
    """Upload a file, and give the status and where it leads."""
    body = [_form(visitor, title="A game", audience="link"), *pieces, b"\r\n--part--\r\n"]
    headers = {"Content-Type": "multipart/form-data; boundary=part", "Content-Length": str(sum(map(len, body)))}
    with closing(HTTPConnection(visitor.url.removeprefix("http://"), timeout=60)) as connection:
        # The site may answer and hang up without reading it all.
        with suppress(ConnectionError):
            connection.request("POST", "/replays/upload/", body, headers | visitor.cookie_header)
        response = connection.getresponse()
        return response.status, response.getheader("Location", "")


def published(visitor: Visitor, save: Save) -> str:
    _, checking = upload(visitor, [json.dumps(save.to_json(), separators=(",", ":")).encode()])
    address: str = re.findall(r'href="(/replays/\w{14}/)"', open_page(visitor, checking, 'id="progress"'))[0]
    return address


def _publish(timed: _Stopwatch, visitor: Visitor, played: Script) -> str:
    with timed("upload, until checked"):
        address = published(visitor, played.save())
    for name, path in (("open its replay", ""), ("preview picture", "preview.png"), ("offline file", "export/")):
        with timed(name):
            open_page(visitor, address + path)
    return address


def _play_on(timed: _Stopwatch, visitor: Visitor, address: str, played: Script) -> str:
    """Fork a replay a few turns from its end, finish the game, and give the table's key."""
    first = played.turns[-6]
    revision = len(played.save(first).moves)
    with timed("play from here"):
        key = visitor.post(f"{address}fork/", move=revision, player=0).key
    with visitor.socket(key) as seat:
        until(seat, "data-whole")
        with timed("whole screen again"):
            until(seat, "data-whole", type="refresh")
        with timed("explain a square"):
            until(seat, 'id="pointer"', type="point", spot="square:0:0,0", pick="")
        with timed("hint"):
            until(seat, "Do it", type="hint")
        revision = until(seat, '"stored"', type="moves", revision=revision, moves=played.clicks[first].moves)
        with timed("undo"):
            until(seat, f'data-revision="{revision + 1}"', type="undo", revision=revision)
        revision += 1
        for click in played.clicks[first:]:
            revision = until(seat, '"stored"', type="moves", revision=revision, moves=click.moves)
    return key


def times_and_sizes(site: RunningSite, days: int, games: int = 3) -> tuple[dict[str, float], dict[str, float]]:
    """Median milliseconds, and the sizes of the last game, for Short Line solitaire games of this length."""
    timed, visitor = _Stopwatch(list), Visitor(site.url).sign_up(f"days{days}")
    for _ in range(games):
        played = script(1, days)
        address = _publish(timed, visitor, played)
        key = _play_on(timed, visitor, address, played)
        pages = {"whole history": ("history/", ""), "debrief": ("debrief/", "Going over your game")}
        for name, (path, unfinished) in pages.items():
            with timed(name):
                open_page(visitor, f"/games/{key}/{path}", unfinished)
        save, backup = site.data / f"{key}.json", site.data / f"{key}.backup"
        save.write_text(json.dumps(played.save().to_json()))
        for command in (("export-html", str(save)), ("backup", str(backup)), ("verify",)):
            with timed(f"`{command[0]}`"):
                subprocess.run([*site.command, *command], env=site.environment, check=True, capture_output=True)
    if days <= _LONGEST_PAR_DAYS:
        with timed("par"):
            open_page(visitor, f"/games/{key}/par-revenue/", "to set par")
    sizes = {
        "moves": len(played.save().moves),
        "KB as an offline file": len(open_page(visitor, f"{address}export/").encode()) / 1000,
        "characters in a link": len(pack(played.save())),
    }
    return {name: median(times) for name, times in timed.items()}, sizes
