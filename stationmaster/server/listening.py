"""Daphne's server, with this site's own requests and sockets."""

from collections.abc import Callable, Collection
from typing import Any

# This must come first: it installs Twisted's asyncio reactor.
from daphne.server import Server  # isort: skip
from daphne.endpoints import build_endpoint_description_strings

from . import descriptors
from .back_pressure import PacedSocket
from .bodies import BoundedRequest

_BACKLOG = 1024
# A request is finished even after its visitor has gone, and Daphne would stop it after 10 seconds.
_FINISHING_SECONDS = 300


class SiteServer(Server):
    def __init__(
        self, application: Any, host: str, port: int, upload_paths: Collection[str], ready: Callable[[], None]
    ) -> None:
        super().__init__(
            application,
            endpoints=[f"{each}:backlog={_BACKLOG}" for each in build_endpoint_description_strings(host, port)],
            ready_callable=ready,
            websocket_timeout=-1,
            application_close_timeout=_FINISHING_SECONDS,
        )
        BoundedRequest.upload_paths = [path.encode() for path in upload_paths]

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        descriptors.accept_only_with_room(port)
        self.ws_factory.protocol = PacedSocket
        build = port.factory.buildProtocol

        def build_bounded(address: object) -> Any:
            protocol = build(address)
            protocol.requestFactory = BoundedRequest
            return protocol

        port.factory.buildProtocol = build_bounded
