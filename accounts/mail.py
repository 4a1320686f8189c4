"""Mail about an account, and the links in mail, which work without signing in."""

import logging
from datetime import timedelta
from email.utils import parseaddr
from smtplib import SMTP, SMTPDataError, SMTPRecipientsRefused, SMTPSenderRefused

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core import signing
from django.core.cache import cache
from django.core.mail import EmailMessage, get_connection
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.encoding import punycode
from django.utils.http import urlsafe_base64_encode

from stationmaster.server.connections import release_connection

from .models import User

logger = logging.getLogger(__name__)

_UNSUBSCRIBE, _CONFIRM = "unsubscribe", "confirm address"
_CONFIRM_WITHIN = timedelta(days=3)
_MESSAGES_REFUSED, _REMEMBERED_SECONDS = "mail-messages-refused", 24 * 3600


def unsubscribe_path(user: User) -> str:
    return reverse("unsubscribe", args=[signing.Signer(salt=_UNSUBSCRIBE).sign(str(user.pk))])


def unsubscriber(token: str) -> int | None:
    try:
        return int(signing.Signer(salt=_UNSUBSCRIBE).unsign(token))
    except signing.BadSignature:
        return None


def reset_path(user: User) -> str:
    parts = urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)
    return reverse("reset-password", args=parts)


def _confirmer(user: User) -> signing.TimestampSigner:
    """A signer salted with the address, so that a link is good for that one alone and doesn't carry it."""
    return signing.TimestampSigner(salt=f"{_CONFIRM} {user.email}")


def confirmation_path(user: User) -> str:
    return reverse("confirm-address", args=[user.pk, _confirmer(user).sign("mail")])


def confirms(user: User, token: str) -> bool:
    try:
        return bool(_confirmer(user).unsign(token, _CONFIRM_WITHIN))
    except signing.BadSignature:
        return False


def _message(user: User, subject: str, template: str, path: str) -> EmailMessage:
    # The link is made from the site's own address, never from the request's Host header.
    body = render_to_string(template, {"user": user, "link": settings.PUBLIC_URL + path})
    return EmailMessage(subject, body, to=[user.email])


def _ask_about(server: SMTP, address: str) -> None:
    """Go as far as sending would, and send nothing."""
    sender, (mailbox, _, domain) = parseaddr(settings.DEFAULT_FROM_EMAIL)[1], address.rpartition("@")
    server.ehlo_or_helo_if_needed()
    if (answer := server.mail(sender))[0] != 250:
        raise SMTPSenderRefused(*answer, sender)
    if (answer := server.rcpt(f"{mailbox}@{punycode(domain)}"))[0] not in (250, 251):
        raise SMTPRecipientsRefused({address: answer})


def _deliver(address: str, messages: list[EmailMessage]) -> bool:
    """Whether the mail server took these messages to that address. With no messages, whether it would have."""
    release_connection()
    try:
        with get_connection() as mailer:
            if messages:
                mailer.send_messages(messages)
                cache.delete(_MESSAGES_REFUSED)
            elif isinstance(server := getattr(mailer, "connection", None), SMTP):
                _ask_about(server, address)
    except (OSError, ValueError) as error:
        logger.warning("The mail server took no mail about an account: %s", type(error).__name__)
        if isinstance(error, SMTPDataError):
            # Asking about an address can't find this out.
            cache.set(_MESSAGES_REFUSED, True, _REMEMBERED_SECONDS)
        return False
    return not cache.get(_MESSAGES_REFUSED)


def send_confirmation(user: User) -> bool:
    subject = "Confirm your address for Station Master"
    return _deliver(user.email, [_message(user, subject, "accounts/confirm.txt", confirmation_path(user))])


def send_reset(address: str) -> bool:
    """Whether the mail server takes mail for that address. The answer doesn't tell if an account has it."""
    subject, people = "Set a new Station Master password", User.objects.confirmed().filter(email=address.lower())
    return _deliver(address, [_message(user, subject, "accounts/reset.txt", reset_path(user)) for user in people])
