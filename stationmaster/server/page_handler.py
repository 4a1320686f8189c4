"""Django's ASGI handler, made to take a burst of requests in turns, and to finish what it starts."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Any
from weakref import WeakValueDictionary

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, parse_cookie
from django.http.response import HttpResponseBase

from . import connections

AT_ONCE, AT_ONCE_FOR_A_VISITOR = 48, 8


def _visitor(scope: Mapping[str, Any]) -> str:
    """Whose request this is: their session, or else their address."""
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    session = parse_cookie(headers.get(b"cookie", "")).get(settings.SESSION_COOKIE_NAME)
    return session or f"{(scope.get('client') or [''])[0]} {headers.get(b'x-forwarded-for')}"


class PageHandler(ASGIHandler):
    def __init__(self) -> None:
        super().__init__()
        self._turns = asyncio.Semaphore(AT_ONCE)
        self._turns_of: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    def load_middleware(self, is_async: bool = False) -> None:
        """Run all middleware on the request's own thread, so that its one connection is closed with it.

        Django's own handler left 23 more database files open after 200 pages, and PostgreSQL's pool has only 16.
        """
        super().load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Callable[[], Awaitable[Any]], send: Any) -> None:
        body_read = False

        async def receive_only_the_body() -> Any:
            """Hide a disconnection, which a second click causes. Django would stop the first request half done."""
            nonlocal body_read
            if body_read:
                await asyncio.Event().wait()
            message = await receive()
            body_read = not message.get("more_body")
            return message

        own_turns = self._turns_of.setdefault(_visitor(scope), asyncio.Semaphore(AT_ONCE_FOR_A_VISITOR))
        async with own_turns, self._turns:
            await super().__call__(scope, receive_only_the_body, send)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(connections.for_a_page()(self.get_response))(request)
