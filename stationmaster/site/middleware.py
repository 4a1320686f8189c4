from collections.abc import Awaitable, Callable

from django.http import HttpRequest, HttpResponse
from django.utils.decorators import async_only_middleware, sync_only_middleware

Handler = Callable[[HttpRequest], Awaitable[HttpResponse]]

POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'"


@async_only_middleware
def content_security_policy(get_response: Handler) -> Handler:
    async def respond(request: HttpRequest) -> HttpResponse:
        response = await get_response(request)
        framing = "" if getattr(response, "xframe_options_exempt", False) else "; frame-ancestors 'none'"
        response.headers.setdefault("Content-Security-Policy", POLICY + framing)
        return response

    return respond


@sync_only_middleware
def on_one_thread(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Last in the list, this has Django run the middleware before it in one call, and not in a thread hop each."""
    return get_response
