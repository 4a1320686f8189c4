"""Every rate limit, by name.

A person's own limit is the one that a heavy user meets. An address's leaves room for a club or a class behind one
router, and still holds someone who drops their cookies to become a new guest.
"""

import hashlib
import ipaddress
import math
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from typing import Any, Literal, TypeVar, cast

from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.http.response import HttpResponseBase

MINUTE, HOUR = 60, 3600

View = TypeVar("View", bound=Callable[..., HttpResponseBase])


@dataclass(frozen=True)
class Limit:
    """So many in so many seconds, for a person and for an address; 0 is no limit.

    `counts` is for `limited`, which takes a redirect for a success. With a `field`, each value of it that is posted is
    counted apart.
    """

    what: str
    seconds: int
    person: int = 0
    address: int = 0
    anyone: int = 0
    counts: Literal["all", "failures", "successes"] = "all"
    field: str = ""


LIMITS = {
    "sign-in": Limit("failed sign-ins", MINUTE, address=100, counts="failures"),
    "sign-in name": Limit("failed sign-ins under one name", MINUTE, address=10, counts="failures", field="username"),
    "password": Limit("failed tries at your own password", MINUTE, person=10, counts="failures"),
    "sign-up": Limit("new accounts", HOUR, address=120, counts="successes"),
    "invitation code": Limit("wrong invitation codes", MINUTE, address=60),
    "new guests": Limit("new guests", HOUR, address=300),
    "reset": Limit("password resets", HOUR, address=60),
    "reset address": Limit("password resets for one mail address", HOUR, anyone=3, field="email"),
    "confirmation": Limit("confirmation mails", HOUR, person=5, address=120),
    "confirmation address": Limit("confirmation mails to one address", HOUR, anyone=3, field="email"),
    "my data": Limit("downloads of your data", HOUR, person=10, address=120),
    "table codes": Limit("wrong table codes", MINUTE, person=20, address=60, counts="failures"),
    "new tables": Limit("new tables, lessons and puzzles", HOUR, person=300, address=3000, counts="successes"),
    "lobby": Limit("changes to lobbies", MINUTE, person=120, address=1200),
    "odds": Limit("estimates of a table's odds", HOUR, person=30, address=300),
    "webhook tests": Limit("test messages to webhooks", HOUR, person=20, address=200),
    "uploads": Limit("uploads", HOUR, person=20, address=300),
    "publishing": Limit("published replays", HOUR, person=60, address=600, counts="successes"),
    "replay changes": Limit("changes to replays", HOUR, person=300, address=3000),
    "reports": Limit("reports of replays", HOUR, person=10, address=60, counts="successes"),
    "replay pages": Limit("replay pages and saves", MINUTE, person=300, address=1200),
    "replay frames": Limit("replay frames", MINUTE, person=6000, address=30000),
    "offline files": Limit("offline replay files", HOUR, person=20, address=120),
    "share links": Limit("share links", MINUTE, person=30, address=120),
    "previews": Limit("preview pictures", MINUTE, address=120),
}


@dataclass(frozen=True)
class SocketLimit:
    """For one socket: a burst at once, and then so many a second."""

    what: str
    burst: int
    a_second: float


SOCKET_LIMITS = {
    "messages": SocketLimit("messages of any kind", 400, 200),
    "chat": SocketLimit("chat and requests", 10, 1),
    "hints": SocketLimit("hints and plans", 10, 0.5),
}


class TooMany(PermissionDenied):
    """Left to rise from a view, it becomes the 429 page."""

    def __init__(self, what: str, seconds: int) -> None:
        number, unit = (seconds, "second") if seconds <= MINUTE else (math.ceil(seconds / MINUTE), "minute")
        super().__init__(f"There have been too many {what}. Try again in {number} {unit}{'s' * (number != 1)}.")
        self.seconds = seconds


def address_of(request: HttpRequest) -> str:
    """The visitor's address. A proxy's word for it is taken on an HTTPS site, or if it is on this machine."""
    peer = _network(request.META.get("REMOTE_ADDR", ""))
    if settings.BEHIND_PROXY or (settings.PUBLIC_URL and peer in ("127.0.0.1", "::/64")):
        return _network(request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()) or peer
    return peer


def _network(given: str) -> str:
    """What counts as one address: an IPv6 /64, or an IPv4 address, even in a dual-stack listener's IPv6 form."""
    try:
        address = ipaddress.IPv6Address(given)
    except ValueError:
        return given
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


def _key(*parts: object) -> str:
    return "limit:" + hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


def _counters(request: HttpRequest, name: str) -> Iterator[tuple[str, int, str]]:
    """Each counter that a request adds to: its cache key, its limit, and the words for whose count it is."""
    limit = LIMITS[name]
    value = unicodedata.normalize("NFKC", request.POST.get(limit.field, "")).strip().casefold() if limit.field else ""
    if limit.person and request.user.pk:
        yield _key(name, value, request.user.pk), limit.person, ""
    if limit.address:
        yield _key(name, value, address_of(request)), limit.address, " from your network"
    if limit.anyone:
        yield _key(name, value), limit.anyone, ""


def _refund(keys: list[str]) -> None:
    for key in keys:
        # The count may have just run out.
        with suppress(ValueError):
            cache.incr(key, -1)


def count(request: HttpRequest, name: str) -> Callable[[], None]:
    """Count one, or raise `TooMany`. Calling the answer refunds it.

    A guess is counted before it is checked and refunded if it was right, so that many at once can't all slip by.
    """
    limit, now = LIMITS[name], time.time()
    counted: list[str] = []
    for key, most, whose in _counters(request, name):
        ends = cache.get_or_set(key, now + limit.seconds, limit.seconds) or now
        counted.append(f"{key}:{ends}")
        try:
            so_far = cache.incr(counted[-1])
        except ValueError:
            so_far = 1 if cache.add(counted[-1], 1, limit.seconds) else cache.incr(counted[-1])
        if so_far > math.ceil(most * settings.LIMIT_SCALE):
            _refund(counted)
            raise TooMany(limit.what + whose, min(limit.seconds, max(1, math.ceil(ends - now))))
    return lambda: _refund(counted)


def limited(name: str, method: str | None = "POST") -> Callable[[View], View]:
    """Hold a view's requests by that method, or with None by any, to a limit."""
    counts = LIMITS[name].counts

    def decorate(view: View) -> View:
        @wraps(view)
        def respond(request: HttpRequest, *arguments: Any, **options: Any) -> HttpResponseBase:
            if method not in (None, request.method):
                return view(request, *arguments, **options)
            refund = count(request, name)
            try:
                response = view(request, *arguments, **options)
            except PermissionDenied:
                refund()
                raise
            if counts == ("failures" if response.has_header("Location") else "successes"):
                refund()
            return response

        return cast(View, respond)

    return decorate


def first_in_an_hour(request: HttpRequest, what: str) -> bool:
    """Whether this visitor's address has not done this thing in the last hour."""
    return cache.add(_key(what, address_of(request)), True, HOUR)


class Allowance:
    """One socket's bucket of messages, which refills at one of the `SOCKET_LIMITS`."""

    def __init__(self, name: str) -> None:
        self.burst = self.left = max(1, SOCKET_LIMITS[name].burst * settings.LIMIT_SCALE)
        self.a_second = SOCKET_LIMITS[name].a_second * settings.LIMIT_SCALE
        self.filled = time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self.left = min(self.burst, self.left + (now - self.filled) * self.a_second)
        self.filled = now
        if self.left < 1:
            return False
        self.left -= 1
        return True
