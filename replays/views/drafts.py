"""What someone typed outlasts being signed out in another tab."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse

from ..checking import NOTE_LENGTH

_KEY = "replay_draft"
_FIELDS = ("title", "description", "audience", "move", "text")


def sign_in_keeping_draft(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """As `login_required`. A form that is sent signed out waits in the session, for `draft` to give back."""
    guarded = login_required(view)

    @wraps(view)
    def respond(request: HttpRequest, **named: Any) -> HttpResponse:
        # A browser sends each new line as two letters.
        typed = {name: request.POST[name][: 2 * NOTE_LENGTH] for name in _FIELDS if name in request.POST}
        if typed and not request.user.is_authenticated:
            request.session[_KEY] = {request.path: typed}
            messages.info(request, "You were signed out, so that isn't saved yet. Sign in: what you wrote is kept.")
        return guarded(request, **named)

    return respond


def draft(request: HttpRequest) -> dict[str, str]:
    """What was typed into this page's form before signing in. It is kept until the form is sent again."""
    typed: dict[str, str] = request.session.get(_KEY, {}).get(request.path, {})
    if typed and request.method == "POST":
        del request.session[_KEY]
    return typed
