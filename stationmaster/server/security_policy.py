"""The Content-Security-Policy: nothing inline, nothing from elsewhere, and no framing unless a view allows it."""

from django.http import HttpRequest
from django.http.response import HttpResponseBase

from .repeated_forms import Handler

POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'"


def content_security_policy(get_response: Handler) -> Handler:
    def respond(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        framing = "" if getattr(response, "xframe_options_exempt", False) else "; frame-ancestors 'none'"
        response.headers.setdefault("Content-Security-Policy", POLICY + framing)
        return response

    return respond
