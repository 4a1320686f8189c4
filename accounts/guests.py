"""Playing without an account."""

from django.contrib.auth import login
from django.http import HttpRequest

from .models import User


def person(request: HttpRequest) -> User:
    """The user of a view that requires one."""
    assert isinstance(request.user, User)
    return request.user


def person_or_guest(request: HttpRequest, name: str = "") -> User:
    if not request.user.is_authenticated:
        login(request, User.objects.create_guest(name))
    return person(request)
