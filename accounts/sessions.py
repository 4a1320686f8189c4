from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest


def user_of(session_key: str | None) -> int | None:
    """Whoever a page request with this session would be signed in as."""
    request = HttpRequest()
    request.session = SessionStore(session_key)
    return get_user(request).pk
