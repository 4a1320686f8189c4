"""Playing without an account."""

from django.conf import settings
from django.contrib.auth import login
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest

from stationmaster.server import limits

from . import names
from .models import User
from .signals import renamed


def person(request: HttpRequest) -> User:
    """The user of a view that requires one."""
    assert isinstance(request.user, User)
    return request.user


def guest_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) and request.user.is_guest else None


def is_member(request: HttpRequest) -> bool:
    return request.user.is_authenticated and not person(request).is_guest


def open_to_all() -> bool:
    return settings.REGISTRATION_OPEN and not settings.INVITATION_CODE


def person_or_guest(request: HttpRequest, name: str = "", *, invited: bool = False) -> User:
    """The visitor, who becomes a guest if they are nobody yet. A guest takes `name`, which `checked_name` has passed.

    On a site that isn't open to all, a guest can only sit at a table that they were invited to.
    """
    if is_member(request):
        return person(request)
    if not (invited or open_to_all()):
        raise PermissionDenied("This site is for its members. Sign in, or ask one of them for a table's link.")
    if guest := guest_of(request):
        rename(guest, name or _honest_name(guest))
    else:
        limits.count(request, "new guests")
        login(request, User.objects.create_guest(name))
    return person(request)


def checked_name(typed: str) -> str:
    """A name for someone with no account, or a `ValidationError`. Only an empty field gives no name."""
    name = names.tidied(typed)
    if typed.strip():
        User.objects.check_name(name)
    return name


def chosen_name(guest: User | None) -> str:
    """What to fill a guest's name field with."""
    return "" if guest is None or names.given_by_site(guest.name) else guest.name


def _honest_name(guest: User) -> str:
    """A stored name may be one that could not be chosen today."""
    try:
        checked_name(chosen_name(guest))
    except ValidationError:
        return names.marked_as_guest(guest.name)
    return guest.name


def rename(guest: User, name: str) -> None:
    # In another tab they may have just signed up.
    still_a_guest = User.objects.filter(pk=guest.pk).exclude(guest_name="")
    if name != guest.name and still_a_guest.update(guest_name=name, likeness=names.likeness(name)):
        guest.guest_name = name
        renamed.send(User, user=guest)


def yield_name_to(member: User) -> None:
    """Mark each guest who could now be taken for this member."""
    for guest in User.objects.filter(likeness=names.likeness(member.name)).exclude(guest_name=""):
        if not names.given_by_site(guest.name):
            rename(guest, names.marked_as_guest(guest.name))
