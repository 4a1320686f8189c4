from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]

POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'"


def content_security_policy(get_response: Handler) -> Handler:
    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        framing = "" if getattr(response, "xframe_options_exempt", False) else "; frame-ancestors 'none'"
        response.headers.setdefault("Content-Security-Policy", POLICY + framing)
        return response

    return respond
