"""Daphne's request, made to refuse a body that is too large without keeping any of it.

Twisted would take in the whole body and parse it on the event loop, and Daphne would copy it, before the site saw it.
"""

from collections.abc import Collection
from functools import cache
from time import monotonic
from typing import Any

from daphne.http_protocol import WebRequest
from django.template.loader import render_to_string

from . import descriptors
from .sizes import FORM_BYTES, UPLOAD_BYTES, UPLOAD_FORM_BYTES

# A browser shows no answer until it has sent everything, so a refused body is read and dropped for this long.
_DRAIN_SECONDS = 15 * 60


@cache
def _refusal(upload: bool) -> bytes:
    most = f"{UPLOAD_BYTES // 2**20} MB" if upload else f"{FORM_BYTES // 2**10} KB"
    page = render_to_string("413.html", {"upload": upload, "most": most}).encode()
    return (
        b"HTTP/1.1 413 Content Too Large\r\nContent-Type: text/html; charset=utf-8\r\n"
        b"Content-Length: %d\r\nConnection: close\r\n\r\n%b" % (len(page), page)
    )


class BoundedRequest(WebRequest):
    upload_paths: Collection[bytes] = ()
    channel: Any
    content: Any
    _refused_at: float | None = None

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        self._upload = self.channel._path.partition(b"?")[0] in self.upload_paths
        self._room = UPLOAD_FORM_BYTES if self._upload else FORM_BYTES
        if (length or 0) > self._room:
            self.requestHeaders.removeHeader(b"Expect")
            self._refuse()
        else:
            super().gotLength(length)

    def handleContentChunk(self, data: bytes) -> None:
        self._room -= len(data)
        if self._refused_at is not None:
            if monotonic() > self._refused_at + _DRAIN_SECONDS:
                self.channel.transport.abortConnection()
        elif self._room < 0:
            self._refuse()
        else:
            super().handleContentChunk(data)

    def _refuse(self) -> None:
        self._refused_at = monotonic()
        self.channel.write(_refusal(self._upload))
        self.channel.transport.loseWriteConnection()

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if self._refused_at is not None:
            self.channel.loseConnection()
            return
        if self.requestHeaders.hasHeader(b"Transfer-Encoding"):
            # Django reads a form with a file only as far as this header says.
            self.requestHeaders.setRawHeaders(b"Content-Length", [b"%d" % self.content.tell()])
        if descriptors.running_short(self.channel.transport.fileno()):
            self.channel.persistent = False
            self.setHeader(b"Connection", b"close")
        super().requestReceived(command, path, version)
