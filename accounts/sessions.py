"""Sessions last while they are used, and say who can still be reached."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth import SESSION_KEY, get_user
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.middleware import SessionMiddleware
from django.contrib.sessions.models import Session
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

# A guest who was left out of a sign-in, and gets the browser back at the sign-out.
WAITING_GUEST = "waiting_guest"
_RENEWED = "renewed"
_RENEW_EVERY = timedelta(days=1)


def user_of(session_key: str | None) -> int | None:
    """Whoever a page request with this session would be signed in as."""
    request = HttpRequest()
    request.session = SessionStore(session_key)
    return get_user(request).pk


def renew(request: HttpRequest, **_: object) -> None:
    """Touch the session, so that it and its cookie run from now."""
    now = timezone.now().timestamp()
    if now - request.session.get(_RENEWED, 0) > _RENEW_EVERY.total_seconds():
        request.session[_RENEWED] = now


class LastingSessions(SessionMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if request.session.accessed and SESSION_KEY in request.session:
            renew(request)
        response = super().process_response(request, response)
        if request.session.is_empty() and request.method != "POST":
            # Another tab may be signing in. An answer to the old cookie mustn't delete the new one.
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        return response


def reachable() -> set[int] | None:
    """Everyone whom some cookie leads to. None if that can't be told, as the secret key isn't the one that was used."""
    found: set[int] = set()
    live = Session.objects.filter(expire_date__gt=timezone.now())
    for stored in list(live.values_list("session_data", flat=True)):
        try:
            session = signing.loads(stored, salt=SessionStore().key_salt)
        except signing.BadSignature:
            return None
        found.update(int(session[key]) for key in (SESSION_KEY, WAITING_GUEST) if key in session)
    return found
