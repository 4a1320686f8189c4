"""Middleware that makes a form that is sent twice do its work once. Both requests get the same answer.

Django masks the CSRF token afresh for each page, so the token tells one showing of a form from another. Back shows a
page again with its old token, so `forms.js` adds a mark that is new each time. A program that sends the cookie's own
value as its token, or sends it in a header, is never taken to be repeating itself.
"""

import json
import pickle
import time
import zlib
from collections.abc import Callable
from hashlib import sha256

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils.crypto import salted_hmac

TOKEN, MARK = "csrfmiddlewaretoken", "showing"

# With no mark, only time tells a second click from Back and a new one. With it, Reload after a lost answer is safe too.
CLICK_SECONDS, MARKED_SECONDS = 10, 600
# A repeat waits no longer than this for a process that may have been killed.
_WORKING_SECONDS = 30
_WORKING = b""
_POLL_SECONDS = 0.02
_LONGEST_KEPT = 32 * 2**10

Handler = Callable[[HttpRequest], HttpResponseBase]


def _key(*parts: object) -> str:
    return "once:" + salted_hmac(__name__, json.dumps(parts), algorithm="sha256").hexdigest()


def _page_view_id(request: HttpRequest) -> str:
    """What tells this view of the form's page from others. htmx's requests have none, as they may mean to repeat."""
    if request.method != "POST" or "HX-Request" in request.headers or settings.CSRF_COOKIE_NAME not in request.COOKIES:
        return ""
    token = request.POST.get(TOKEN, "")
    return request.POST.get(MARK) or token if len(token) == CSRF_TOKEN_LENGTH else ""


def _what_was_sent(request: HttpRequest) -> str:
    files = []
    for name in request.FILES:
        for file in request.FILES.getlist(name):
            files.append((name, file.name, sha256(file.read()).hexdigest()))
            file.seek(0)
    values = [pair for pair in request.POST.lists() if pair[0] != TOKEN]
    return _key(request.get_full_path(), request.headers.get("Origin"), values, files)


def _secrets(cookies: dict[str, str]) -> list[str]:
    """A browser's secret cookies. An answer may sign someone in, so it goes only to a browser with the same ones."""
    return [cookies.get(name, "") for name in (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME)]


def _to_keep(response: HttpResponseBase) -> bytes | None:
    """The answer as it is cached. A refusal isn't kept: it did no work, and may be tried again at once."""
    if not isinstance(response, HttpResponse) or response.status_code >= 400:
        return None
    plain = HttpResponse(response.content, status=response.status_code, headers=dict(response.headers))
    plain.cookies = response.cookies
    packed = zlib.compress(pickle.dumps(plain), 1)
    return packed if len(packed) <= _LONGEST_KEPT else None


def forms_work_once(get_response: Handler) -> Handler:
    """List this before the sessions' middleware, so that a kept answer has all of its cookies."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        if not (page_view := _page_view_id(request)):
            return get_response(request)
        answers, sent = caches["answers"], _what_was_sent(request)
        key = _key(page_view, sent, _secrets(request.COOKIES))
        while not answers.add(key, _WORKING, _WORKING_SECONDS):
            if answer := answers.get(key):
                first: HttpResponse = pickle.loads(zlib.decompress(answer))
                return first
            time.sleep(_POLL_SECONDS)
        # Someone who saves one thing, then another, and then the first again, means all three.
        for earlier in set(answers.get(_key(page_view), ())) - {key}:
            answers.delete(earlier)
        response = get_response(request)
        if answer := _to_keep(response):
            # The second click may come after the browser has taken this answer's cookies.
            cookies = request.COOKIES | {name: cookie.value for name, cookie in response.cookies.items()}
            keys = {key, _key(page_view, sent, _secrets(cookies))}
            seconds = MARKED_SECONDS if MARK in request.POST and response.has_header("Location") else CLICK_SECONDS
            answers.set_many({_key(page_view): keys, **dict.fromkeys(keys, answer)}, seconds)
        else:
            answers.delete(key)
        return response

    return respond
