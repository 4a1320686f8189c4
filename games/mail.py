"""Mail to a player who has kept the table waiting: at most one, until they act."""

import logging
from datetime import timedelta

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import Exists, F, OuterRef, Q
from django.template.loader import render_to_string
from django.utils import timezone

from accounts.mail import unsubscribe_path

from .models import PlayedMove, Seat, Table

logger = logging.getLogger(__name__)

PATIENCE = timedelta(minutes=30)


def tell_whose_turn() -> None:
    if not settings.MAIL_WORKS:
        return
    acted_since = PlayedMove.objects.filter(
        table=OuterRef("table"), player=OuterRef("player"), automatic=False, revision__gt=OuterRef("mailed")
    )
    others = Seat.objects.filter(table=OuterRef("table"), user__isnull=False).exclude(user=OuterRef("user"))
    waited_on = Seat.objects.filter(
        Q(mailed=None) | Exists(acted_since),
        Exists(others),
        table__status=Table.Status.PLAYING,
        table__bot_to_act=False,
        table__actor=F("player"),
        table__updated__lte=timezone.now() - PATIENCE,
        user__turn_mail=True,
        user__is_active=True,
        user__email__gt="",
    )
    for seat in waited_on.select_related("table", "user"):
        # Claimed before it is sent, so that two workers send one mail between them.
        if Seat.objects.filter(pk=seat.pk, mailed=seat.mailed).update(mailed=seat.table.revision):
            try:
                _message(seat).send()
            except OSError as error:
                logger.warning("A your-turn mail wasn't sent, and will be tried again: %s", type(error).__name__)
                Seat.objects.filter(pk=seat.pk).update(mailed=seat.mailed)


def _message(seat: Seat) -> EmailMessage:
    assert seat.user is not None
    unsubscribe = settings.PUBLIC_URL + unsubscribe_path(seat.user)
    link = settings.PUBLIC_URL + seat.table.get_absolute_url()
    return EmailMessage(
        "It is your turn in Station Master",
        render_to_string("games/your_turn.txt", {"seat": seat, "link": link, "unsubscribe": unsubscribe}),
        to=[seat.user.email],
        headers={"List-Unsubscribe": f"<{unsubscribe}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"},
    )
