import asyncio

import pytest
from channels.testing import WebsocketCommunicator
from django.contrib.sessions.models import Session
from django.db import close_old_connections

from games.realtime import pushes, table_socket
from games.realtime.routing import sockets
from tests.support.tables import started


@pytest.mark.django_db(transaction=True)
def test_a_socket_that_missed_the_news_of_a_sign_out_is_closed_at_its_next_check(client, monkeypatch):
    # The communicator would stop the socket's threads from giving back their connections.
    monkeypatch.setattr("channels.testing.application.no_op", close_old_connections)
    monkeypatch.setattr(pushes, "_loop", None)
    monkeypatch.setattr(table_socket, "SESSION_CHECK_SECONDS", 0)
    table = started("Ada")
    client.force_login(table.host)
    headers = [(b"host", b"localhost"), (b"cookie", f"sessionid={client.session.session_key}".encode())]

    async def ping(socket):
        await socket.send_json_to({"type": "ping"})
        while True:
            sent = await socket.receive_output(20)
            if "code" in sent or "pong" in sent["text"]:
                return sent.get("code")

    async def sit():
        socket = WebsocketCommunicator(sockets, f"/ws/games/{table.key}/", headers)
        await socket.connect(20)
        before = await ping(socket)
        await table_socket.in_database(Session.objects.all().delete)
        after = await ping(socket)
        await socket.disconnect()
        return before, after

    assert asyncio.run(sit()) == (None, 4401)
