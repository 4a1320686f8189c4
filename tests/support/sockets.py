"""A client for a table's socket."""

import json
import re

from websockets.sync.client import connect

from stationmaster.engine.ruleset import newest
from tests.support.site_process import Visitor


class Socket:
    """A table's socket, opened as a visitor."""

    def __init__(self, visitor: Visitor, key, **options):
        self.connection = connect(
            visitor.socket_url(key), additional_headers=visitor.cookie_header, proxy=None, **options
        )
        self.connection.__enter__()
        self.heard = ""
        self.until("data-whole")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.connection.close()

    @property
    def revision(self):
        return int(re.findall(r'data-revision="(\d+)"', self.heard)[-1])

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def until(self, text):
        """All that arrives, up to the message that holds this text."""
        start = len(self.heard)
        while text not in self.heard[start:]:
            self.heard += self.connection.recv(timeout=30)
        return self.heard[start:]

    def drain(self):
        self.send(type="ping")
        return self.until('data-answer="pong"')

    def play(self, *moves):
        revision = self.revision
        self.send(type="moves", revision=revision, moves=[move.to_json(newest()) for move in moves])
        return self.until(f'data-revision="{revision + 1}"')
