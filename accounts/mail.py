"""Links in mail, which work without signing in."""

from django.core import signing
from django.urls import reverse

from .models import User

_SIGNER_SALT = "unsubscribe"


def unsubscribe_path(user: User) -> str:
    return reverse("unsubscribe", args=[signing.Signer(salt=_SIGNER_SALT).sign(str(user.pk))])


def unsubscriber(token: str) -> int | None:
    try:
        return int(signing.Signer(salt=_SIGNER_SALT).unsign(token))
    except signing.BadSignature:
        return None
