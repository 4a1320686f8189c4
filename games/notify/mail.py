"""Mail to a player who has kept the table waiting: one for a turn, until they act, and one for a question."""

import logging
import re
from datetime import timedelta
from smtplib import SMTPRecipientsRefused, SMTPResponseException
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import IntegrityError, transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.template.loader import render_to_string
from django.utils import timezone

from accounts.mail import unsubscribe_path
from accounts.models import User
from stationmaster.server.connections import release_connection

from ..models import PlayedMove, Seat, Table
from .models import Reminder

logger = logging.getLogger(__name__)

# How long a table waits before it mails. At a slow table, mail is how players learn that it is their turn.
DELAYS: dict[str, timedelta] = {Table.Pace.LIVE: timedelta(minutes=30), Table.Pace.SLOW: timedelta(minutes=3)}
# After each failure that may pass. Five minutes outlasts the usual greylisting.
RETRIES = (timedelta(minutes=5), timedelta(minutes=20), timedelta(hours=1), timedelta(hours=4), timedelta(hours=16))
_LONGEST_LINE = 998
_TURN = 0


class _ListMessage(EmailMessage):
    def message(self, **options: Any) -> Any:
        """Allow long lines. Python would fold List-Unsubscribe by MIME-encoding it, which RFC 8058 forbids."""
        message = super().message(**options)
        message.policy = message.policy.clone(max_line_length=_LONGEST_LINE)
        return message


def _reachable() -> QuerySet[Seat]:
    wanted = User.objects.mailable().filter(turn_mail=True, pk=OuterRef("user"))
    return Seat.objects.filter(Exists(wanted), table__status=Table.Status.PLAYING)


def _to_move() -> QuerySet[Seat]:
    others = Seat.objects.filter(table=OuterRef("table"), user__isnull=False, resigned=False)
    overdue = [Q(table__pace=pace, table__updated__lte=timezone.now() - delay) for pace, delay in DELAYS.items()]
    return _reachable().filter(
        Exists(others.exclude(user=OuterRef("user"))),
        Q(*overdue, _connector=Q.OR),
        bot="",
        table__bot_to_act=False,
        table__actor=F("player"),
    )


def _note_turns() -> None:
    acted_since = PlayedMove.objects.filter(
        table=OuterRef("table"), player=OuterRef("player"), automatic=False, revision__gt=OuterRef("mailed")
    )
    for seat in list(_to_move().filter(Q(mailed=None) | Exists(acted_since)).select_related("table")):
        with transaction.atomic():
            if Seat.objects.filter(pk=seat.pk, mailed=seat.mailed).update(mailed=seat.table.revision):
                Reminder.objects.update_or_create(
                    seat=seat, question=_TURN, defaults={"due": timezone.now(), "failures": 0}
                )


def _note_questions() -> None:
    noted = Reminder.objects.exclude(question=_TURN)
    for pk, question, proposal in list(noted.values_list("pk", "question", "seat__table__proposal")):
        if not proposal or proposal["id"] != question:
            noted.filter(pk=pk).delete()
    for seat in list(_reachable().filter(asked=True, table__proposal__isnull=False).select_related("table")):
        # People who share a device share a mailbox.
        if seat.table.proposal and not noted.filter(seat__table=seat.table, seat__user=seat.user_id).exists():
            due = timezone.now() + DELAYS[seat.table.pace]
            try:
                Reminder.objects.create(seat=seat, question=seat.table.proposal["id"], due=due)
            except IntegrityError:
                continue


def tell_who_is_waited_on() -> None:
    if not settings.MAIL_WORKS:
        return
    _note_turns()
    _note_questions()
    for reminder in list(Reminder.objects.filter(due__lte=timezone.now()).order_by("due")):
        _remind(reminder)
    Reminder.objects.filter(question=_TURN, due=None).delete()


def _remind(reminder: Reminder) -> None:
    waited_on = _reachable().filter(asked=True) if reminder.question else _to_move()
    seat = waited_on.filter(pk=reminder.seat_id).select_related("table", "user").first()
    again = timezone.now() + RETRIES[reminder.failures] if reminder.failures < len(RETRIES) else None
    same = Reminder.objects.filter(pk=reminder.pk)
    # Counted as failed before it is sent, so that two workers send one mail between them.
    if not same.filter(due=reminder.due).update(due=again, failures=F("failures") + 1):
        return
    if seat is None or _send(seat, seat.table.question if reminder.question else "", last=again is None):
        same.update(due=None)


def _send(seat: Seat, question: str, last: bool) -> bool:
    """Send the mail. False if it failed in a way that is worth trying again."""
    assert seat.user is not None
    unsubscribe = settings.PUBLIC_URL + unsubscribe_path(seat.user)
    link = settings.PUBLIC_URL + seat.table.get_absolute_url()
    context = {"seat": seat, "question": question, "link": link, "unsubscribe": unsubscribe}
    message = _ListMessage(
        "A Station Master table is waiting for your answer" if question else "It is your turn in Station Master",
        render_to_string("games/your_turn.txt", context),
        to=[seat.user.mail_address],
        headers={"List-Unsubscribe": f"<{unsubscribe}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"},
    )
    release_connection()
    try:
        message.send()
    except (OSError, ValueError) as error:
        code = error.smtp_code if isinstance(error, SMTPResponseException) else 0
        if isinstance(error, SMTPRecipientsRefused):
            ((code, said),) = error.recipients.values()
            _note_refusal(seat.user, code, said.decode(errors="replace"))
        may_pass = isinstance(error, OSError) and code < 500
        # The server's own words may quote the address.
        cause = f"{type(error).__name__} {code or ''}".strip()
        plan = "will be tried again" if may_pass and not last else "won't be tried again"
        logger.warning("A mail about table %s wasn't sent (%s), and %s.", seat.table.key, cause, plan)
        return not may_pass
    return True


def _note_refusal(user: User, code: int, said: str) -> None:
    """Stop mail to a refused address, unless the server is refusing this site and not the person."""
    if code in (550, 551, 553) and not re.search(r"\b5\.7\.|relay|authenticat|sender", said, re.IGNORECASE):
        user.refuse_address(f"{code} {said}")
