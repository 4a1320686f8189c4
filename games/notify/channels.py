"""Connecting a table to a chat channel, and keeping that channel told."""

import logging
from contextlib import suppress
from datetime import timedelta
from hashlib import sha256

from django.core.cache import cache
from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import User

from ..models import ChatLine, PlayedMove, Table
from ..play import chat, live
from ..realtime import pushes
from . import news, webhooks
from .models import Channel
from .webhooks import Answer

logger = logging.getLogger(__name__)

GREETING = "This is a test from Station Master. A table will post its public history here."
# The wait after a failure starts at this, and doubles. Eleven failures take 17 hours.
FIRST_WAIT = timedelta(minutes=1)
MOST_REFUSALS, MOST_FAILURES = 3, 11
# An address lets anyone post, so it isn't kept long after its game.
KEPT = timedelta(days=7)
# Slack takes a message a second. A channel that several tables share takes one from them in each round.
_QUIET_SECONDS = 5
_CLAIM = timedelta(seconds=20)


def _record(table: Table, user_id: int, deed: str, tell: bool = False) -> None:
    seat = table.seats.filter(user=user_id).first()
    if table.status == Table.Status.LOBBY:
        pushes.on_commit(table.key, "lobby.changed")
    elif seat:
        with suppress(live.Broken, Table.DoesNotExist):
            chat.record(live.current(table.key), seat.player, deed, tell=seat.player if tell else None)


def _from_now(table: Table) -> dict[str, int]:
    revision, step = table.moves.values_list("revision", "step").last() or (0, 0)
    notice = table.chat.filter(notice=True).order_by("pk").values_list("pk", flat=True).last() or 0
    return {"revision": revision, "step": step, "notice": notice}


def connect(table: Table, host: User, address: str) -> Answer:
    """Test a webhook and give it to the table, unless it fails and the old one works. Not for use in a transaction."""
    answer = webhooks.post(address, GREETING)
    working = Channel.objects.filter(table=table).exclude(next_try=None).exists()
    if working and answer.problem:
        return answer
    if not working and not answer.problem:
        _record(table, host.pk, "has the table post its public history to a chat channel.")
    now = timezone.now()
    fields = {"owner": host, "address": address, "posted": now, "failures": 0, "problem": answer.problem}
    fields |= {"next_try": None if answer.problem else now, **({} if working else _from_now(table))}
    with transaction.atomic():
        # Its lobby may have closed while the service was answering.
        if Table.objects.select_for_update().filter(pk=table.pk).exists():
            Channel.objects.update_or_create(table=table, defaults=fields)
    return answer


def disconnect(table: Table, host: User) -> None:
    if Channel.objects.filter(table=table).delete()[0]:
        _record(table, host.pk, "removed the table's chat channel.")


def post_news() -> None:
    now = timezone.now()
    ended = Channel.objects.filter(table__status__in=(Table.Status.FINISHED, Table.Status.ABANDONED))
    ended.filter(table__updated__lt=now - KEPT, posted__lt=now - KEPT).delete()
    moves = PlayedMove.objects.filter(news.untold(OuterRef("revision"), OuterRef("step")), table=OuterRef("table"))
    notices = ChatLine.objects.filter(table=OuterRef("table"), notice=True, pk__gt=OuterRef("notice"))
    ready = (
        Channel.objects.filter(next_try__lte=now)
        .exclude(table__status=Table.Status.LOBBY)
        .annotate(behind=Q(Exists(moves)) | Q(Exists(notices)))
        .filter(Q(behind=True) | Q(table__updated__gt=now - news.NUDGES[-1]))
    )
    for channel in list(ready.select_related("table").defer("table__par", "table__position").order_by("posted")):
        if channel.behind or news.nudge_is_due(channel):
            with suppress(live.Broken, Table.DoesNotExist):
                _tell(channel)


def _tell(channel: Channel) -> None:
    table = live.current(channel.table.key)
    text, told = news.next_message(channel, table)
    # An undo meanwhile would have hidden moves that this board still has.
    if not Table.objects.filter(pk=channel.table_id, rebuilt=table.info.rebuilt).exists():
        return
    if text and not cache.add(f"webhook-{sha256(channel.address.encode()).hexdigest()}", True, _QUIET_SECONDS):
        return
    # Claimed first, so that two workers post once between them, and neither writes over what the host has just set.
    claim = timezone.now() + _CLAIM
    if not Channel.objects.filter(pk=channel.pk, next_try=channel.next_try).update(next_try=claim):
        return
    claimed = Channel.objects.filter(pk=channel.pk, next_try=claim)
    answer = webhooks.post(channel.address, text) if text else Answer()
    now = timezone.now()
    if not answer.problem:
        claimed.update(**told, posted=now, next_try=now, failures=0, problem="")
        return
    failures = channel.failures + 1
    # A lone refusal at the end of an outage is not the last word.
    refused = answer.refusal and failures >= MOST_REFUSALS and answer.problem == channel.problem
    wait = max(FIRST_WAIT * 2**channel.failures, timedelta(seconds=answer.wait_seconds))
    next_try = None if refused or failures >= MOST_FAILURES else now + wait
    plan = f"will try again in {wait}" if next_try else "has given up"
    logger.warning("Table %s couldn't post to its channel, and %s. %s", channel.table.key, plan, answer.problem)
    if claimed.update(failures=failures, problem=answer.problem, next_try=next_try) and not next_try:
        deed = "set a webhook that keeps failing, so the table has stopped posting. See Chat channel, in the Menu."
        _record(channel.table, channel.owner_id, deed, tell=True)
