"""Middleware that keeps forms in other tabs working after signing in, which changes the browser's CSRF secret.

The old secrets are kept for a day, in a cookie that is signed for the new one. Django's other checks all still apply.
"""

from contextlib import suppress
from time import time

from django.conf import settings
from django.core import signing
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.middleware import csrf

from .repeated_forms import TOKEN, Handler

COOKIE = "earlier-tabs"
KEPT_SECONDS = 24 * 3600
_MOST_KEPT = 5


def _old_secrets(request: HttpRequest, secret: str) -> list[tuple[str, float]]:
    try:
        kept = signing.loads(request.COOKIES.get(COOKIE, ""), salt=COOKIE + secret)
    except signing.BadSignature:
        return []
    return [(old, until) for old, until in kept if until > time()]


def _was_made_from(token: str, earlier: list[tuple[str, float]]) -> bool:
    with suppress(csrf.InvalidTokenFormat):
        csrf._check_token_format(token)  # type: ignore[attr-defined]
        return any(csrf._does_token_match(token, old) for old, _ in earlier)  # type: ignore[attr-defined]
    return False


def forms_outlast_signing_in(get_response: Handler) -> Handler:
    """List this after Django's CSRF middleware, which has then read the cookie and has yet to check the token."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        secret = request.META.get("CSRF_COOKIE", "")
        if request.method == "POST" and (earlier := _old_secrets(request, secret)):
            if _was_made_from(request.POST.get(TOKEN, ""), earlier):
                request.POST = posted = request.POST.copy()  # type: ignore[assignment]
                posted[TOKEN] = secret
            if _was_made_from(request.META.get(settings.CSRF_HEADER_NAME, ""), earlier):
                request.META[settings.CSRF_HEADER_NAME] = secret
        response = get_response(request)
        if secret and (new := request.META["CSRF_COOKIE"]) != secret:
            kept = [(secret, int(time()) + KEPT_SECONDS), *_old_secrets(request, secret)][:_MOST_KEPT]
            response.set_cookie(
                COOKIE,
                signing.dumps(kept, salt=COOKIE + new),
                KEPT_SECONDS,
                secure=settings.CSRF_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return respond
