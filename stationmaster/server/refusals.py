"""The pages for a refused request. Each names its true cause, and gives back whatever was typed."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from django.conf import settings
from django.core import exceptions
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.http.multipartparser import MultiPartParserError
from django.http.response import HttpResponseBase
from django.middleware import csrf
from django.shortcuts import render, resolve_url
from django.views.decorators.csrf import requires_csrf_token

from . import origins
from .limits import TooMany
from .repeated_forms import MARK, TOKEN, Handler

_UNREADABLE: dict[type[Exception], str] = {
    exceptions.RequestDataTooBig: "It was too large.",
    exceptions.TooManyFieldsSent: "It had more fields than any form of this site has.",
    exceptions.TooManyFilesSent: "It had more files than any form of this site takes.",
    MultiPartParserError: "The form or its file arrived damaged. Go back, and send it again.",
}
_REFERERS = (csrf.REASON_NO_REFERER, csrf.REASON_MALFORMED_REFERER, csrf.REASON_INSECURE_REFERER)


def _from_another_site(request: HttpRequest) -> bool:
    return request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")


def _from_this_site(request: HttpRequest) -> bool:
    """Whether the Origin header, which no page can forge, names this site."""
    return request.headers.get("Origin") in (settings.PUBLIC_URL or False, f"{request.scheme}://{request.get_host()}")


def _typed(request: HttpRequest) -> list[tuple[str, str]]:
    """Each field's name and text. Numbers and ticks are left out, as are passwords and what the page had shown."""
    if _from_another_site(request):
        return []
    return [
        (name, value)
        for name, value in request.POST.items()
        if isinstance(value, str) and any(map(str.isalpha, value)) and value != "on"
        if name not in (TOKEN, MARK, "next", "seen") and "password" not in name and not name.startswith("initial-")
    ]


@requires_csrf_token
def _page(
    request: HttpRequest, template: str, why: object, status: int, again: bool = False, **more: object
) -> HttpResponse:
    """Render a refusal. `again` offers to send the form as it was, but never another site's: that would be CSRF."""
    context = {"why": why, "typed": _typed(request), **more}
    whole = not request.FILES and not any("password" in name for name in request.POST)
    if again and whole and request.method == "POST" and _from_this_site(request):
        fields = [(name, value) for name, values in request.POST.lists() for value in values]
        context |= {"again": True, "fields": [field for field in fields if field[0] not in (TOKEN, MARK)]}
    return render(request, template, context, status=status)


def _wrong_address(why: str, status: int, typed: Sequence[tuple[str, str]] = ()) -> HttpResponse:
    """Render the page for a wrong address. It gets no request, which may have no session and can make no link."""
    context = {"why": why, "typed": typed, "public_url": settings.PUBLIC_URL}
    return render(None, "wrong_address.html", context, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, exceptions.DisallowedHost):
        scheme = "https" if "https" in request.headers.get("X-Forwarded-Proto", "") else "http"
        address = f"{scheme}://{request.headers.get('Host', '')}"
        return _wrong_address(origins.wrong_address("A request", address), 400)
    if type(exception) is exceptions.BadRequest:
        why = str(exception)
    elif isinstance(exception, exceptions.BadRequest):
        why = "You were signed in or out in another tab while it was being answered. Go back, and reload the page."
    else:
        why = _UNREADABLE.get(type(exception), "It asked for something that no page of this site asks for.")
    # The body is not looked at again, as it may be what can't be read.
    return render(request, "400.html", {"why": why}, status=400)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not isinstance(exception, TooMany):
        return _page(request, "403.html", str(exception), 403)
    response = _page(request, "429.html", exception, 429, again=True)
    response["Retry-After"] = exception.seconds
    return response


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    origin = request.headers.get("Origin")
    if _from_another_site(request):
        why = "It was sent by a page of another site, so nothing was done."
    elif reason in _REFERERS or origin == "null":
        why = (
            "Your browser didn't say which site's page sent it. A privacy extension may hide that, and so does a "
            "proxy that adds the header Referrer-Policy: no-referrer."
        )
    elif reason.startswith(("Origin", "Referer")):
        address = "/".join((origin or request.headers.get("Referer", "")).split("/")[:3])
        return _wrong_address(origins.wrong_address("A form", address), 403, _typed(request))
    elif reason == csrf.REASON_NO_CSRF_COOKIE:
        why = "It came without this site's cookie. Cookies are blocked, or were cleared since the page opened."
    elif reason == csrf.REASON_CSRF_TOKEN_MISSING:
        why = "It came without the token that this site's forms carry."
    else:
        why = "Its page is out of date: it was opened before this browser's last sign-in, or its cookies have changed."
    return _page(request, "403_csrf.html", why, 403, again=True)


def explain_missing_https(get_response: Handler) -> Handler:
    """Middleware that explains a missing X-Forwarded-Proto, which would cause a redirect to HTTPS for ever."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        if settings.SECURE_SSL_REDIRECT and "X-Forwarded-Proto" not in request.headers and request.path != "/healthz":
            by_its_name = urlsplit(f"//{request.get_host()}").hostname == urlsplit(settings.PUBLIC_URL).hostname
            if "X-Forwarded-For" in request.headers or not by_its_name:
                why = (
                    f"This site's STATIONMASTER_URL is {settings.PUBLIC_URL}. If you came by that address, whoever "
                    "runs the site must have its proxy send the header X-Forwarded-Proto: https."
                )
                return _wrong_address(origins.tell_the_host("A request without HTTPS", why), 400)
        return get_response(request)

    return respond


def explain_silent_refusals(get_response: Handler) -> Handler:
    """Middleware that gives words to Django's blank 405, and keeps what was typed by someone who was signed out."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if isinstance(response, HttpResponseNotAllowed):
            why = "This address takes no forms."
            if request.method == "GET":
                why = "This address belongs to a button, and is no page. Go back, and press the button."
            response.content = _page(request, "405.html", why, 405).content
        onward = urlsplit(response.get("Location") or "")
        to_sign_in = onward.query and onward.path in map(resolve_url, (settings.LOGIN_URL, "admin:login"))
        if to_sign_in and MARK in request.POST:
            why = "You have been signed out since its page opened."
            return _page(request, "403_csrf.html", why, 403, again=True, sign_in=onward.path)
        return response

    return respond
