"""Daphne's socket, made to hold less memory.

Daphne reads a socket as fast as it is written to, and queues all of it. This reads no faster than it is answered. It
also breaks Daphne's reference cycles. They cost 7 KB a socket, open or closed, until a full collection, and a busy
server can go for hours without one.
"""

from typing import Any

from daphne.ws_protocol import WebSocketProtocol

_MOST_WAITING = 16
_PAUSE_SECONDS = 0.02


class PacedSocket(WebSocketProtocol):
    transport: Any
    _paused = False

    def connectionMade(self) -> None:
        # The request that opened the socket is never finished, so its HTTP channel would keep it for good.
        self.transport.producer.requests.clear()
        self.transport.unregisterProducer()
        # This Deferred's result would be the socket itself.
        self.is_closed.addCallback(lambda _: None)
        super().connectionMade()

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        if not self._paused and self.application_queue.qsize() > _MOST_WAITING:
            self._paused = True
            self.transport.pauseProducing()
            self._resume_once_answered()

    def _resume_once_answered(self) -> None:
        if self.state == self.STATE_OPEN and not self.application_queue.empty():
            self.factory.reactor.callLater(_PAUSE_SECONDS, self._resume_once_answered)
        else:
            self._paused = False
            self.transport.resumeProducing()
