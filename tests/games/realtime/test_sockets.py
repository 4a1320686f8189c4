"""Against a real server."""

import json
from socket import SHUT_RDWR

import pytest
from websockets.exceptions import ConnectionClosed

from benchmarks.memory import megabytes
from stationmaster.engine.edition1 import EDITION_1
from tests.support.site_process import Visitor
from tests.support.sockets import Socket
from tests.support.tables import DECK, DRAW, PASS

IN_ORDER = json.dumps({"seating": [0, 1], "superintendent": 0, "hands": [[], []]})


@pytest.fixture(scope="module")
def people(site):
    return Visitor(site.url).as_guest(), Visitor(site.url).as_guest()


def moves(*given, revision=0):
    return json.dumps({"type": "moves", "revision": revision, "moves": list(given)})


@pytest.mark.parametrize(
    ("sender", "message", "says"),
    [
        (1, moves(DRAW.to_json(EDITION_1)), "another player's turn"),
        (0, moves(DRAW.to_json(EDITION_1), revision=5), "The table changed"),
        (0, moves(DECK.to_json(EDITION_1)), "can't be done now"),
        (0, moves({"type": "<b>fly</b>"}), "&lt;b&gt;fly"),
        (0, moves(DRAW.to_json(EDITION_1), 7), "can't be read"),
        (0, moves(*[DRAW.to_json(EDITION_1)] * 51), "from 1 to 50"),
        (0, '{"type": "moves"', "couldn't read"),
        (0, "[" * 50_000, "couldn't read"),
        (0, b"\xff", "couldn't read"),
        (0, " " * 70_000, "limit of 64 KB"),
        (0, '{"type": "chat", "text": "\\ud800"}', "A chat line"),
        (0, '{"type": "hint"}', "Hints are off"),
        (0, '{"type": "plan", "car": "0,0 9 1", "to": "0,0"}', "Pick a car"),
        (0, '{"type": "seat", "what": "steal"}', "doesn't know"),
    ],
    ids=range(14),
)
def test_bad_input_changes_nothing_and_only_its_sender_is_told(people, sender, message, says):
    key = people[0].host(people[1], position=IN_ORDER)
    with Socket(people[sender], key) as socket, Socket(people[1 - sender], key) as other:
        socket.connection.send(message)
        assert says.replace("'", "&#39;") in socket.until('data-answer="refused"')
        assert "refusal" not in other.drain()
        assert other.revision == 0


def test_a_repeated_click_lands_once(people):
    key = people[0].host(position='{"hands": [[]]}')
    with Socket(people[0], key) as socket:
        for _ in range(2):
            socket.connection.send(moves(*(move.to_json(EDITION_1) for move in PASS)))
        assert "The table changed" in socket.until('data-answer="refused"')
    assert len(json.loads(people[0].get(f"/games/{key}/save/").text)["moves"]) == 2


def test_signing_out_closes_the_socket(site):
    visitor = Visitor(site.url).as_guest()
    with Socket(visitor, visitor.host()) as socket:
        visitor.post("/accounts/sign-out/")
        with pytest.raises(ConnectionClosed, match="4401"):
            socket.until("never")


def test_a_socket_is_read_no_faster_than_it_is_answered(site, people):
    with Socket(people[0], people[0].host(), max_queue=None) as socket:
        before = megabytes(site)
        # Empty text frames, with a mask of zeros.
        socket.connection.socket.sendall(b"\x81\x80\0\0\0\0" * 400_000)
        socket.until("Wait a moment")
        for _ in range(5000):
            socket.connection.recv(timeout=30)
        assert megabytes(site) - before < 40
        socket.connection.socket.shutdown(SHUT_RDWR)


def test_a_flood_of_chat_is_refused(people):
    with Socket(people[0], people[0].host(people[1])) as socket:
        for n in range(40):
            socket.send(type="chat", text=f"line {n}")
        assert "Wait a moment" in socket.drain()


def test_bots_play_on_after_a_restart(site, people):
    key = people[0].host("quick", "quick", "quick", days=30, maxCollisionsTotal=0, maxCollisionsPerDay=0)
    with Socket(people[0], key) as socket:
        socket.send(type="seat", what="finish")
        socket.until('data-revision="20"')
        site.kill()
    site.start()
    with Socket(people[0], key) as socket:
        assert socket.revision >= 20
        socket.until(f'data-revision="{socket.revision + 5}"')
        socket.send(type="propose", what="abandon")
        socket.until("Abandoned")
