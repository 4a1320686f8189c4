"""Keeps file descriptors for the database, however many visitors connect at once.

The system always gives out the lowest free number, so a socket's own number says how many are in use.
"""

import os
import sys
from contextlib import suppress
from functools import cache
from typing import Any

_RESERVE = 96
# macOS refuses more than this, whatever its hard limit says.
_WANTED = 10_240
_ACCEPTS_A_TURN = 32
_PAUSE_SECONDS = 0.02


@cache
def _socket_allowance() -> int:
    """How many descriptors sockets may take, once the process's limit is raised as far as it goes."""
    if sys.platform == "win32":
        return sys.maxsize
    import resource

    most, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if most == resource.RLIM_INFINITY:
        return sys.maxsize
    wanted = _WANTED if hard == resource.RLIM_INFINITY else hard
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(most, wanted), hard))
        most = max(most, wanted)
    return max(most - _RESERVE, most // 2)


def running_short(descriptor: int) -> bool:
    """Whether this connection should be closed once it is answered, and not kept for the visitor's next request."""
    return descriptor > _socket_allowance() // 2


def _has_room(listener: int) -> bool:
    try:
        os.close(lowest := os.dup(listener))
    except OSError:
        return False
    return lowest < _socket_allowance()


def accept_only_with_room(port: Any) -> None:
    """Have one of Twisted's listening ports leave new connections in the system's queue while there is no room."""
    if _socket_allowance() == sys.maxsize:
        return
    accept = port.doRead

    def accept_some() -> None:
        for _ in range(_ACCEPTS_A_TURN):
            if not _has_room(port.fileno()):
                port.stopReading()
                port.reactor.callLater(_PAUSE_SECONDS, lambda: port.connected and port.startReading())
                return
            port.numberAccepts, accepted = 1, port.sessionno
            accept()
            if port.sessionno == accepted:
                return

    port.doRead = accept_some
