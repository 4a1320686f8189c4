"""Discord's and Slack's webhooks: which addresses are one, and posting a message to it."""

import json
import re
from contextlib import closing, suppress
from http.client import HTTPException, HTTPSConnection
from ssl import SSLCertVerificationError
from textwrap import shorten
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ValidationError

from stationmaster.engine import words
from stationmaster.server.connections import release_connection

from .models import PROBLEM_LENGTH

_TIMEOUT_SECONDS = 5
# Discord's Copy button gives the name that its app was loaded from. They all reach the same webhooks.
_DISCORD = re.compile(r"((ptb|canary|www)\.)?discord(app)?\.com")
_PATHS = {
    "discord.com": r"/api(/v\d+)?/webhooks/\d+/[\w-]+(/slack)?/?",
    "hooks.slack.com": r"/(services|triggers|workflows)(/[\w-]+){3,}/?",
}
_CHANNEL_LINK = re.compile(r"https://(discord\.(com/(channels|invite)|gg)|[\w.-]+\.slack\.com/(archives|client))/")
_MEANINGS = {
    400: "it refused the message",
    401: "the end of the address is wrong",
    403: "the webhook may not post there",
    404: "there is no such webhook, or it has been deleted",
    410: "the channel has been archived",
    429: "the channel is getting too many messages",
}


class Answer(NamedTuple):
    """How a post went. `problem` is empty if it was taken. A `refusal` is one that waiting is unlikely to mend."""

    problem: str = ""
    refusal: bool = False
    wait_seconds: int = 0


def check_address(given: str) -> None:
    _read_address(given)


def _read_address(given: str) -> str:
    found = re.fullmatch(r"https://([^/?#]+)(/[!-~]*)", given.strip().strip("<>"), re.IGNORECASE | re.ASCII)
    host, rest = (found[1].lower(), found[2].partition("#")[0]) if found else ("", "")
    if _DISCORD.fullmatch(host) and "discord.com" in settings.WEBHOOK_HOSTS:
        host = "discord.com"
    address = f"https://{host}{rest}"
    if _CHANNEL_LINK.match(address):
        raise ValidationError(
            "That is a link to a channel, not a webhook. In Discord, copy one from Edit Channel, Integrations, "
            "Webhooks. In Slack, add an incoming webhook."
        )
    if not found or host not in settings.WEBHOOK_HOSTS:
        hosts = words.listed(settings.WEBHOOK_HOSTS or ["nothing"], "or")
        raise ValidationError(f"Paste the channel's whole webhook address. This site posts only by HTTPS, to {hosts}.")
    if not re.fullmatch(_PATHS.get(host, ".*"), rest.partition("?")[0]):
        raise ValidationError(f"That is on {host}, but it isn't a webhook's whole address. Copy it again.")
    return address


def _body(address: str, text: str) -> str:
    _, host, path, *_ = urlsplit(address)
    if "slack" in host or path.startswith("/services/") or path.rstrip("/").endswith("/slack"):
        return json.dumps({"text": text, "mrkdwn": False})
    return json.dumps({"content": text, "allowed_mentions": {"parse": []}})


def _own_words(body: bytes) -> str:
    """The service's own reason. Discord gives it in JSON, and Slack in a word."""
    said = body.decode(errors="replace").strip()
    with suppress(ValueError, KeyError, TypeError):
        said = str(json.loads(said)["message"])
    return f" ({said})" if re.fullmatch(r"[\w ',]{1,80}", said := said.rstrip("."), re.ASCII) else ""


def post(address: str, text: str) -> Answer:
    """Post a message, following no redirect."""
    try:
        # The admin's list may have changed since the address was accepted.
        parts = urlsplit(address := _read_address(address))
    except ValidationError as problem:
        return Answer(shorten(f"The address can't be used. {problem.messages[0]}", PROBLEM_LENGTH), refusal=True)
    host, headers = parts.netloc, {"Content-Type": "application/json", "User-Agent": "StationMaster"}
    release_connection()
    try:
        with closing(HTTPSConnection(host, timeout=_TIMEOUT_SECONDS)) as connection:
            connection.request("POST", address.removeprefix(f"https://{host}"), _body(address, text), headers)
            response = connection.getresponse()
            if 200 <= (status := response.status) < 300:
                return Answer()
            said = _own_words(response.read(500))
    except SSLCertVerificationError:
        return Answer(f"This site's server doesn't trust the certificate of {host}.")
    except (OSError, HTTPException):
        return Answer(f"This site's server couldn't reach {host}.")
    meaning = _MEANINGS.get(status, "it is having trouble" if status >= 500 else "that address takes no messages")
    told = f"{host} answered {status}{said}: {meaning}."
    if status == 429:
        wait = re.match(r"\d{1,5}", response.getheader("Retry-After", ""))
        return Answer(told, wait_seconds=int(wait[0]) + 1 if wait else 0)
    return Answer(told, refusal=status < 500)
