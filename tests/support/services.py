"""PostgreSQL and Redis of one's own, on loopback, in a throwaway folder."""

import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, Self

_PATIENCE = 60


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def postgres_programs() -> Path | None:
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return Path(found).resolve().parent if found else None


class Service:
    ready_words = ""

    def __init__(self) -> None:
        self.folder, self.port = Path(mkdtemp(prefix="stationmaster-")), free_port()
        self.process: subprocess.Popen[bytes] | None = None
        self.command: list[str | Path] = []
        self.running_as: dict[str, Any] = {}

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        if self.process:
            # Asked first, so that PostgreSQL gives back its shared memory.
            self.process.send_signal(signal.SIGINT)
            self.process.wait(_PATIENCE)
        shutil.rmtree(self.folder)

    def start(self) -> Self:
        log, deadline = self.folder / "log", time.monotonic() + _PATIENCE
        while time.monotonic() < deadline:
            # A PostgreSQL that was just killed refuses to start until its last process has gone.
            if self.process is None or self.process.poll() is not None:
                with log.open("w") as output:
                    self.process = subprocess.Popen(
                        self.command,
                        cwd=self.folder,
                        stdout=output,
                        stderr=output,
                        start_new_session=True,
                        **self.running_as,
                    )
            time.sleep(0.05)
            if self.ready_words in log.read_text():
                return self
        raise RuntimeError(f"{self.command[0]} didn't start:\n{log.read_text()}")

    def kill(self) -> None:
        if self.process:
            # Each of PostgreSQL's own processes leaves the group, so they are found as children.
            children = Path(f"/proc/{self.process.pid}/task/{self.process.pid}/children")
            doomed = [self.process.pid, *(map(int, children.read_text().split()) if children.exists() else ())]
            for pid in doomed:
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
            self.process.wait()
            self.process = None


class Redis(Service):
    ready_words = "Ready to accept"

    def __init__(self) -> None:
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]


class Postgres(Service):
    ready_words = "ready to accept connections"

    def __init__(self) -> None:
        super().__init__()
        programs = postgres_programs()
        if programs is None:
            raise RuntimeError("PostgreSQL's initdb isn't installed.")
        if os.geteuid() == 0:
            # It refuses to run as root.
            self.running_as = {"user": "nobody"}
            shutil.chown(self.folder, "nobody")
        self.url = f"postgres://stationmaster@127.0.0.1:{self.port}/postgres"
        made: list[str | Path] = [
            programs / "initdb",
            "-D",
            "data",
            "-U",
            "stationmaster",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--locale=C",
            "-N",
        ]
        subprocess.run(made, cwd=self.folder, check=True, capture_output=True, **self.running_as)
        self.command = [programs / "postgres", "-D", "data", "-p", str(self.port), "-h", "127.0.0.1", "-k", ""]
