"""A table's public history, posted to a Discord or Slack channel."""

import json
import logging
import re
from contextlib import closing, suppress
from datetime import timedelta
from hashlib import sha256
from http.client import HTTPException, HTTPSConnection
from itertools import groupby, takewhile
from urllib.parse import urlsplit

from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.utils import timezone

from stationmaster.engine import words
from stationmaster.engine.explain import history, outcome
from stationmaster.engine.play import TASKS

from . import live
from .live import Live
from .models import Table

logger = logging.getLogger(__name__)

# Discord takes 2,000 UTF-16 units in a message, which is the lower of the two services' limits.
MESSAGE_UNITS = 2000
NUDGE_AFTER = timedelta(hours=12)
# Slack takes a message a second. A channel that several tables share takes one from them in each round.
_QUIET_SECONDS = 5
_GONE = (401, 403, 404, 410)


def check_address(url: str) -> None:
    found = re.fullmatch(r"https://([^/?#]+)/[!-~]*", url, re.IGNORECASE | re.ASCII)
    if not found or found[1].lower() not in settings.WEBHOOK_HOSTS:
        hosts = words.listed(settings.WEBHOOK_HOSTS or ["nothing"], "or")
        raise ValidationError(f"Paste the channel's whole webhook address. This site posts only by HTTPS, to {hosts}.")


def _harmless(name: str) -> str:
    """Without the marks that make a mention, a link or formatting in either service."""
    return "".join(letter if letter.isalnum() or letter in " '" else "·" for letter in name)


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _news(row: Table, table: Live) -> tuple[str, int]:
    """As many whole moves' lines as fit in a message, and the last of those moves."""
    board, names = table.board, [_harmless(name) for name in table.board.names]
    newest_first = (entry for stage in reversed(board.log) for entry in reversed(stage))
    fresh = list(takewhile(lambda entry: entry.move > row.webhook_posted, newest_first))[::-1]
    text, told = "", row.webhook_posted
    for move, entries in groupby(fresh, lambda entry: entry.move):
        more = "".join(f"{line}\n" for entry in entries if (line := history.line(entry.event, names)))
        if move == board.played and board.game.result:
            more += f"{outcome.headline(board.game, names)}. {outcome.why_it_ended(board.game)}\n"
        if text and _units(text + more) > MESSAGE_UNITS:
            return text, told
        text, told = text + more, move
    if (
        not text
        and table.actor is not None
        and timezone.now() - max(table.moved, row.webhook_nudged or table.moved) > NUDGE_AFTER
    ):
        text = f"Still waiting on {names[table.actor]} to {TASKS[board.game.asking]}."
    return text, board.played


def _post(url: str, text: str) -> int:
    """The status. This client follows no redirect."""
    address = urlsplit(url)
    while _units(text) > MESSAGE_UNITS:
        text = text.rstrip("\n").rpartition("\n")[0]
    slack = "slack" in address.netloc.lower() or address.path.startswith("/services/")
    body = {"text": text, "mrkdwn": False} if slack else {"content": text, "allowed_mentions": {"parse": []}}
    headers = {"Content-Type": "application/json", "User-Agent": "StationMaster"}
    with closing(HTTPSConnection(address.netloc, timeout=5)) as connection:
        connection.request(
            "POST", address._replace(scheme="", netloc="", fragment="").geturl(), json.dumps(body), headers
        )
        response = connection.getresponse()
    if response.status == 429:
        wait = re.match(r"\d{1,5}", response.getheader("Retry-After", ""))
        cache.set(_quiet_key(url), True, int(wait[0]) + 1 if wait else 60)
    return response.status


def _quiet_key(url: str) -> str:
    return f"webhook-{sha256(url.encode()).hexdigest()}"


def post_news() -> None:
    for row in Table.objects.exclude(webhook="").exclude(status=Table.Status.LOBBY).order_by("webhook_nudged"):
        with suppress(live.Broken, Table.DoesNotExist):
            _tell_channel(row, live.current(row.key))


def _tell_channel(row: Table, table: Live) -> None:
    text, told = _news(row, table)
    same_row = Table.objects.filter(pk=row.pk, rebuilt=row.rebuilt)
    if not text:
        same_row.update(webhook_posted=told, webhook=row.webhook if table.actor is not None else "")
    elif cache.add(_quiet_key(row.webhook), True, _QUIET_SECONDS):
        try:
            # The admin's list may have changed since the address was accepted.
            check_address(row.webhook)
            status = _post(row.webhook, text)
        except (OSError, HTTPException, ValidationError) as error:
            logger.warning("Table %s couldn't post to its channel: %s", row.key, type(error).__name__)
            return
        if 200 <= status < 300:
            same_row.update(webhook_posted=told, webhook_nudged=timezone.now())
        elif status in _GONE:
            same_row.update(webhook="")
