"""A real `stationmaster serve` on loopback, and a visitor to it. The benchmarks use these too."""

import os
import re
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from http.cookiejar import Cookie, CookieJar
from pathlib import Path
from typing import NamedTuple, Self
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from websockets.sync.client import ClientConnection, connect

COMMAND = (sys.executable, "-m", "stationmaster")
PASSWORD = "all aboard for the west"


class RunningSite:
    def __init__(self, data: Path, **environment: str) -> None:
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("STATIONMASTER_", "DJANGO_")) and name not in ("DATABASE_URL", "REDIS_URL")
        }
        data.mkdir(parents=True, exist_ok=True)
        # A killed server can't give back its thinking processes' locks, and Python would say so as it does.
        quiet = {"PYTHONWARNINGS": "ignore:resource_tracker"}
        self.environment = inherited | quiet | {"STATIONMASTER_DATA": str(data)} | environment
        self.command: tuple[str, ...] = COMMAND
        self.data = data
        self.port = 0
        self.processes: list[subprocess.Popen[str]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self) -> str:
        return (self.data / "log").read_text()

    def launch(self, *arguments: str) -> str:
        """Start a long-running subcommand, and give its first line, which says that it is ready."""
        with (self.data / "log").open("a") as log:
            process = subprocess.Popen(
                [*self.command, *arguments], env=self.environment, stdout=subprocess.PIPE, stderr=log, text=True
            )
        self.processes.append(process)
        assert process.stdout is not None
        if line := process.stdout.readline():
            return line
        raise RuntimeError(f"stationmaster {arguments[0]} didn't start:\n{self.log}")

    def start(self) -> Self:
        """On any free port the first time, and on the same one after that."""
        self.port = int(self.launch("serve", "--port", str(self.port)).rpartition(":")[2].strip("/\n"))
        return self

    def kill(self) -> None:
        while self.processes:
            with self.processes.pop() as process:
                process.kill()

    @contextmanager
    def frozen(self) -> Iterator[None]:
        """The server keeps its sockets open, and reads nothing from them."""
        for process in self.processes:
            process.send_signal(signal.SIGSTOP)
        yield
        for process in self.processes:
            process.send_signal(signal.SIGCONT)

    def manage(self, *arguments: str, **environment: str) -> str:
        return subprocess.check_output(
            [*self.command, "manage", *arguments], env=self.environment | environment, text=True
        )


class Page(NamedTuple):
    status: int
    url: str
    text: str

    @property
    def key(self) -> str:
        """Of the table that this page shows."""
        return re.findall(r"/games/(\w+)/", self.url)[0]  # type: ignore[no-any-return]


class Visitor:
    """A browser without the browser: it keeps cookies, follows redirects and fills in CSRF tokens."""

    def __init__(self, url: str, patience: float = 30) -> None:
        self.url, self.patience = url, patience
        self._jar = CookieJar()
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self._jar))

    @property
    def cookies(self) -> dict[str, str]:
        return {cookie.name: cookie.value or "" for cookie in self._jar}

    @property
    def cookie_header(self) -> dict[str, str]:
        return {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}

    def socket_url(self, key: str) -> str:
        return f"{self.url.replace('http', 'ws', 1)}/ws/games/{key}/"

    def socket(self, key: str) -> ClientConnection:
        headers = self.cookie_header
        return connect(self.socket_url(key), additional_headers=headers, proxy=None, max_size=None, max_queue=None)

    def get(self, path: str, body: bytes | None = None) -> Page:
        try:
            response = self._opener.open(urljoin(self.url, path), body, timeout=self.patience)
        except HTTPError as error:
            response = error
        with response:
            return Page(response.status, response.url, response.read().decode(errors="replace"))

    def post(self, path: str, **fields: object) -> Page:
        if "csrftoken" not in self.cookies:
            self.get("/")
        return self.get(path, urlencode({"csrfmiddlewaretoken": self.cookies["csrftoken"], **fields}).encode())

    def sign_up(self, name: str) -> "Visitor":
        self.post("/accounts/sign-up/", username=name, password1=PASSWORD, password2=PASSWORD)
        return self

    def with_session(self, session: str) -> "Visitor":
        where = ("127.0.0.1", False, False, "/", True)
        self._jar.set_cookie(Cookie(0, "sessionid", session, None, False, *where, False, None, True, None, None, {}))
        return self

    def as_guest(self) -> "Visitor":
        self.post("/play/")
        return self

    def host(self, *company: "Visitor | str", game_type: str = "shortLine", **fields: object) -> str:
        """Host and start a game with these visitors and bots, and give its key."""
        key = self.post("/host/", size=len(company) + 1, game_type=game_type, **fields).key
        for other in company:
            if isinstance(other, str):
                self.post(f"/games/{key}/lobby/add-bot/", bot=other)
            else:
                other.post(f"/games/{key}/lobby/join/")
        if company:
            self.post(f"/games/{key}/lobby/start/")
        return key
