"""Whether a request came by the site's own address, and what its host must set when it didn't."""

import logging
from collections.abc import Iterable
from time import monotonic

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port, validate_host

from .addresses import public_url

logger = logging.getLogger(__name__)

# Anyone can send a wrong name, so the log hears of each kind only so often.
_QUIET_SECONDS = 60
_quiet_until: dict[str, float] = {}


def tell_the_host(refused: str, why: str) -> str:
    """Log a refusal, unless one of its kind was just logged, and give back `why`."""
    if monotonic() >= _quiet_until.get(refused, 0):
        _quiet_until[refused] = monotonic() + _QUIET_SECONDS
        logger.warning("%s was refused. %s", refused, why)
    return why


def wrong_address(refused: str, address: str) -> str:
    """Logs what to set, and gives the same words for a page."""
    try:
        address = public_url(address[:300])
    except (ImproperlyConfigured, UnicodeError):
        return "It came by an address that can't be read."
    now = f"is {settings.PUBLIC_URL}" if settings.PUBLIC_URL else "is not set"
    return tell_the_host(
        refused,
        f"It came by {address}, and this site's STATIONMASTER_URL {now}. If that is how people should reach the site, "
        f"whoever runs it must set STATIONMASTER_URL={address} and start it again.",
    )


def socket_is_from_this_site(raw_headers: Iterable[tuple[bytes, bytes]]) -> bool:
    """Check a socket's Origin, since browsers send cookies with a socket that any page opens."""
    headers = {name: value.decode("latin-1").lower() for name, value in raw_headers}
    host, origin = headers.get(b"host", ""), headers.get(b"origin")
    known = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    if known and (origin is None or origin == settings.PUBLIC_URL != "" or origin.partition("://")[2] == host):
        return True
    if origin and origin == settings.PUBLIC_URL:
        tell_the_host("A socket", "The proxy must pass on the Host header that the browser sent.")
    else:
        wrong_address("A socket", origin or f"http://{host}")
    return False
