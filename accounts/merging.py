"""A guest who signs in to an account brings everything along, or else waits for that account to sign out."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth.models import update_last_login
from django.db import DatabaseError, transaction
from django.db.models import ForeignObjectRel
from django.http import HttpRequest

from .guests import guest_of
from .models import User
from .sessions import WAITING_GUEST
from .signals import guest_merged, shut_out

logger = logging.getLogger(__name__)


def relations() -> list[ForeignObjectRel]:
    """Every column that points at a person."""
    fields = User._meta.get_fields(include_hidden=True)
    return [field for field in fields if isinstance(field, ForeignObjectRel) and not field.many_to_many]


def _left_behind(guest: User) -> list[str]:
    return [
        str(relation.field)
        for relation in relations()
        if relation.field.model._base_manager.filter(**{relation.field.name: guest}).exists()
    ]


@transaction.atomic
def merge(guest_id: int, user: User) -> None:
    """Give the user all that is the guest's and delete the guest, or raise and change nothing."""
    guest = User.objects.select_for_update(no_key=True).exclude(guest_name="").filter(pk=guest_id).first()
    if guest is not None:
        guest_merged.send(User, guest=guest, user=user)
        if left := _left_behind(guest):
            raise RuntimeError(f"No app moved a guest's {', '.join(left)}")
        guest.delete()


def _merged(guest: User, user: User) -> bool:
    try:
        # A move in another tab can collide with the first try.
        with suppress(DatabaseError):
            merge(guest.pk, user)
            return True
        merge(guest.pk, user)
    except Exception:
        logger.exception("A guest's games weren't moved to their account")
        return False
    return True


@contextmanager
def signing_in(request: HttpRequest, user: User) -> Iterator[None]:
    """Bring the guest's rows along, or keep them waiting. It wraps the sign-in, which ends the guest's session."""
    guest, waiting = guest_of(request), request.session.get(WAITING_GUEST)
    if guest is None:
        pass
    elif request.POST.get("leave_guest"):
        waiting = guest.pk
        messages.info(request, "The guest's games were left out. They come back in this browser when you sign out.")
    elif _merged(guest, user):
        messages.success(request, "Everything that you did as a guest is now in this account.")
    else:
        waiting = guest.pk
        messages.error(
            request,
            "Your guest games couldn't be moved to this account just now. Nothing is lost: "
            "sign out to get them back, and sign in to try again.",
        )
    if guest and waiting == guest.pk:
        # For a moment no session will name them, and a recent guest is never cleared.
        update_last_login(User, guest)
    yield
    if waiting:
        request.session[WAITING_GUEST] = waiting
    if guest:
        shut_out.send(User, user_id=guest.pk)


def sign_out(request: HttpRequest) -> None:
    """Sign out, and give the browser back to the guest who was left waiting in it, if any."""
    waiting = request.session.get(WAITING_GUEST, 0)
    guest = User.objects.exclude(guest_name="").filter(pk=waiting, is_active=True).first()
    logout(request)
    if guest:
        login(request, guest)
        messages.info(request, "You are signed out. This browser's guest games are back under My games.")
