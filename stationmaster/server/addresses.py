"""Reading the addresses that a host sets."""

import re
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from django.core.exceptions import ImproperlyConfigured


def public_url(given: str) -> str:
    """Check STATIONMASTER_URL, and spell it as a browser does in an Origin header."""
    if not given.strip():
        return ""
    found = re.fullmatch(r"(https?)://([\w.-]+|\[[\da-f:.]+\])(?::(\d{1,5}))?/*", given.strip().lower())
    if not found:
        raise ImproperlyConfigured(
            "STATIONMASTER_URL must be the address of the site's front page, with http:// or https:// and no path, "
            "such as https://station.example.org."
        )
    scheme, host, port = found.groups()
    host = host if host.isascii() else host.encode("idna").decode()
    return f"{scheme}://{host}" + ("" if port in (None, "443" if scheme == "https" else "80") else f":{port}")


def redis_url(given: str) -> str:
    """Check REDIS_URL, and turn on the checks of a TLS certificate and its name unless it says otherwise."""
    address, _, query = given.strip().partition("?")
    if address and not address.startswith(("redis://", "rediss://", "unix://")):
        raise ImproperlyConfigured("REDIS_URL must start with redis://, rediss:// or unix://.")
    options = dict(parse_qsl(query))
    if address.startswith("rediss:") and options.setdefault("ssl_cert_reqs", "required") != "none":
        options.setdefault("ssl_check_hostname", "true")
    return f"{address}?{urlencode(options)}" if options else address


def broker_url(redis: str) -> str:
    """The same address for Celery, which has its own spelling of a socket, a database's number and a password."""
    from redis.connection import parse_url

    parts: dict[str, Any] = dict(parse_url(redis))
    who = ":".join(quote(parts.get(name, ""), safe="") for name in ("username", "password"))
    who = "" if who == ":" else f"{who}@"
    if "path" in parts:
        return f"redis+socket://{who}{quote(parts['path'])}?virtual_host={parts.get('db', 0)}"
    given = urlsplit(redis)
    tls = urlencode([(name, value) for name, value in parse_qsl(given.query) if name.startswith("ssl_")])
    return f"{given.scheme}://{who}{given.netloc.rpartition('@')[2]}/{parts.get('db', 0)}?{tls}".rstrip("?")
