"""`stationmaster serve` and `stationmaster worker`."""

import gc
import ipaddress
import socket
import sys
from contextlib import suppress
from threading import Event

import django
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.urls import reverse
from django.utils.module_loading import import_string

from stationmaster.server import locks

_MIGRATION_LOCK = 0x53544154


def _loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def migrate() -> None:
    """Bring the database up to date. Several processes may start together, so on PostgreSQL they take turns."""
    shared = connection.vendor == "postgresql"
    if shared:
        connection.cursor().execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
    call_command("migrate", interactive=False, verbosity=0)
    if shared:
        connection.cursor().execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])
    connection.close()


def _collect_garbage_rarely() -> None:
    """Make full collections rare, since each stops every table.

    With Python's own thresholds, filling a server to 1,000 tables took 17 of them, and the last took 1.9 s.
    """
    gc.set_threshold(10_000, 5, 40)


def _start_workers() -> None:
    from stationmaster.celery import start_workers
    from stationmaster.server.queueing import queue_task

    start_workers()
    queue_task("games.tasks.wake_bots", 0)


def _greet(host: str, port: int) -> None:
    everywhere = host in ("0.0.0.0", "::")
    shown = "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host
    print(f"Station Master is running at http://{shown}:{port}/")
    if everywhere:
        print(f"Friends on your network can use this computer's address, such as http://{socket.gethostname()}:{port}/")
    print(f"Its data is in {settings.DATA}. Press Ctrl+C to stop.", flush=True)


def serve(host: str, port: int) -> int:
    try:
        lock = locks.lock_database(alone=not settings.REDIS_URL)
    except locks.AlreadyServed as taken:
        print(
            f"Station Master is already running on {taken}. Use that one or stop it, or give this one another "
            "STATIONMASTER_DATA. Several can share a site only if all of them have REDIS_URL.",
            file=sys.stderr,
        )
        return 1
    with lock:
        return _serve(host, port)


def _serve(host: str, port: int) -> int:
    # Daphne must be imported first: it installs Twisted's asyncio reactor.
    from stationmaster.server.listening import SiteServer

    django.setup()
    if _loopback(host):
        settings.ALLOWED_HOSTS.append(f"[{host}]" if ":" in host else host)
    elif not settings.PUBLIC_URL:
        # On a LAN, friends know this machine by any of its names and addresses.
        settings.ALLOWED_HOSTS.append("*")
        # Browsers ignore this header over plain HTTP, and log an error on every page.
        settings.SECURE_CROSS_ORIGIN_OPENER_POLICY = None
    migrate()

    def ready() -> None:
        if not settings.REDIS_URL:
            _start_workers()
        _collect_garbage_rarely()
        _greet(host, server.listening_addresses[0][1])

    server = SiteServer(import_string(settings.ASGI_APPLICATION), host, port, [reverse("replay-upload")], ready)
    server.run()
    if not server.listening_addresses:
        print(f"Station Master can't listen on {host}, port {port}. Try another --port or --host.", file=sys.stderr)
        return 1
    return 0


def work() -> int:
    from stationmaster.server.processes import lower_priority

    # A table of bots plays flat out, and would hold up people's moves on the same machine.
    lower_priority(5)
    django.setup()
    if not settings.REDIS_URL:
        print("A separate worker needs REDIS_URL. Without it, `stationmaster serve` runs its own.", file=sys.stderr)
        return 1
    migrate()
    _start_workers()
    _collect_garbage_rarely()
    print("The Station Master worker is running. Press Ctrl+C to stop.", flush=True)
    with suppress(KeyboardInterrupt):
        Event().wait()
    return 0
