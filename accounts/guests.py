"""Playing without an account."""

from django.conf import settings
from django.contrib.auth import login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from .models import User


def person(request: HttpRequest) -> User:
    """The user of a view that requires one."""
    assert isinstance(request.user, User)
    return request.user


def open_to_all() -> bool:
    return settings.REGISTRATION_OPEN and not settings.INVITATION_CODE


def person_or_guest(request: HttpRequest, name: str = "", *, invited: bool = False) -> User:
    """On a site that isn't open to all, a guest can only sit at a table that they were invited to."""
    if not (invited or open_to_all()) and (not request.user.is_authenticated or person(request).is_guest):
        raise PermissionDenied("This site is for its members. Sign in, or ask one of them for a table's link.")
    if not request.user.is_authenticated:
        login(request, User.objects.create_guest(name))
    return person(request)
