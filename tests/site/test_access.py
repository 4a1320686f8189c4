"""Every address of the site's own, tried by each kind of person against a real server."""

import json
import re
from html import unescape

import pytest
from django.urls import URLResolver, get_resolver
from websockets.exceptions import ConnectionClosed

from stationmaster.engine.edition1 import EDITION_1
from tests.support.site_process import Visitor
from tests.support.sockets import Socket
from tests.support.tables import DRAW, PASS

WHO = ("stranger", "guest", "spectator", "other seat", "owner")
IN, OK, NO, GONE = "sign in", 200, 403, 404
ANYONE, MEMBERS, SEATED = (OK,) * 5, (IN, OK, OK, OK, OK), (IN, NO, NO, OK, OK)
OWNER, OWNER_FINDS, SECRET = (IN, NO, NO, NO, OK), (IN, GONE, GONE, GONE, OK), (IN, NO, NO, NO, NO)
VIEWER = ("", "frame/", "point/")

# A running game that allows spectators is {open}, one that doesn't is {closed}, and {over} has ended.
PAGES = {
    "/": ANYONE,
    "/favicon.ico": ANYONE,
    "/healthz": ANYONE,
    "/rules/": ANYONE,
    "/rules/cards/": ANYONE,
    "/rules/credits/": ANYONE,
    "/people/owner/": ANYONE,
    "/join/": ANYONE,
    "/join/open/": ANYONE,
    "/accounts/sign-up/": ANYONE,
    "/accounts/sign-in/": ANYONE,
    "/accounts/forgot/": ANYONE,
    "/accounts/reset/MQ/forged/": ANYONE,
    "/accounts/unsubscribe/1:forged/": (GONE,) * 5,
    "/accounts/confirm/1/forged/": (GONE,) * 5,
    "/accounts/": MEMBERS,
    "/accounts/password/": MEMBERS,
    "/accounts/data/": MEMBERS,
    "/accounts/delete/": MEMBERS,
    "/host/": MEMBERS,
    "/host/odds/": (IN, *(400,) * 4),
    "/games/": MEMBERS,
    "/games/{lobby}/": ANYONE,
    "/games/{lobby}/seats/": ANYONE,
    "/games/{open}/": ANYONE,
    "/games/{closed}/": SEATED,
    "/games/{open}/history/": SEATED,
    "/games/{open}/channel/": SEATED,
    "/games/{open}/save/": SECRET,
    "/games/{over}/save/": SEATED,
    "/games/{solo}/save/": OWNER,
    "/games/{solo}/par-revenue/": OWNER,
    "/admin/": (IN,) * 5,
    "/replays/": ANYONE,
    "/replays/mine/": MEMBERS,
    "/replays/upload/": MEMBERS,
    "/replays/upload/{upload}/": OWNER_FINDS,
    "/games/{over}/publish/": SEATED,
    **{f"/games/{{over}}/replay/{part}": SEATED for part in (*VIEWER, "save/", "export/")},
    **{f"/games/{{open}}/replay/{part}": SEATED for part in VIEWER},
    **{f"/games/{{open}}/replay/{part}": SECRET for part in ("save/", "export/", "link/")},
    **{f"/games/{{solo}}/replay/{part}": OWNER for part in (*VIEWER, "link/")},
    **{f"/games/{{over}}/par/{part}": (IN, NO, NO, GONE, GONE) for part in VIEWER},
    **{f"/games/{{daily}}/replay/{part}": SECRET for part in (*VIEWER, "save/", "export/", "link/")},
    **{
        f"/replays/{{replay}}/{part}": ANYONE
        for part in (*VIEWER, "save/", "embed/", "thumbnail.svg", "preview.png", "report/")
    },
    **{
        f"/replays/{{replay}}/review/{part}": (GONE,) * 5
        for part in (*VIEWER, "save/", "export/", "link/", "thumbnail.svg")
    },
    "/replays/{replay}/edit/": OWNER_FINDS,
    "/learn/": ANYONE,
    "/learn/time/{lesson}/": OWNER,
    "/learn/time/{lesson}/coach/": (GONE, NO, NO, NO, OK),
    "/puzzles/": ANYONE,
    "/puzzles/1/solution/": ANYONE,
    "/puzzles/1/{puzzle}/": OWNER,
    "/puzzles/1/{puzzle}/coach/": (GONE, NO, NO, NO, OK),
    "/daily/": ANYONE,
    "/daily/{day}/game/": MEMBERS,
    **{f"/daily/{{day}}/par/{part}": (NO,) * 5 for part in (*VIEWER, "save/", "link/")},
    "/games/{daily}/save/": SECRET,
    "/games/{daily}/debrief/": SECRET,
    "/games/{open}/debrief/": SECRET,
    "/games/{over}/debrief/": SEATED,
}
FORMS = {
    "/games/{open}/replay/fork/": SECRET,
    "/games/{daily}/replay/fork/": SECRET,
    "/games/{open}/note/": SEATED,
    "/learn/notes/": (IN, *(400,) * 4),
    "/replays/{replay}/note/": (IN, GONE, GONE, GONE, 400),
    "/replays/{withdrawn}/withdraw/": OWNER_FINDS,
    "/host/defaults/": MEMBERS,
    "/games/{closed}/leave/": SEATED,
    "/games/{over}/again/": SEATED,
    "/games/{solo}/again/": OWNER,
}
# These change who the visitor is, or have tests of their own below.
TRIED_ELSEWHERE = (
    "/play/",
    "/learn/time/start/",
    "/puzzles/1/start/",
    "/daily/play/",
    "/accounts/sign-out/",
    "/games/{lobby}/lobby/start/",
)


@pytest.fixture(scope="module")
def people(site):
    named = {who: Visitor(site.url).sign_up(who.replace(" ", "-")) for who in WHO[2:]}
    return {"stranger": Visitor(site.url), "guest": Visitor(site.url).as_guest(), **named}


@pytest.fixture(scope="module")
def tables(people):
    owner, other = people["owner"], people["other seat"]
    last_stage = {"stage": 12, "seating": [0, 1], "superintendent": 0, "hands": [[], []]}
    keys = {
        "lobby": owner.post("/host/", size=3).key,
        "open": owner.host(other, spectators="on", position=json.dumps(last_stage)),
        "closed": owner.host(other, position=json.dumps(last_stage)),
        "over": owner.host(other, days=1, position=json.dumps(last_stage)),
        "solo": owner.host(days=1, position='{"stage": 12, "hands": [[]]}'),
    }
    other.post(f"/games/{keys['lobby']}/lobby/join/")
    for visitor, key in ((owner, "over"), (other, "over"), (owner, "solo")):
        with Socket(visitor, keys[key]) as socket:
            socket.play(*PASS)
    for name, key in (("replay", "over"), ("withdrawn", "solo")):
        keys[name] = owner.post(f"/games/{keys[key]}/publish/", title=name, audience="link").url.split("/")[-3]
    save = owner.get(f"/games/{keys['solo']}/save/").text
    keys["upload"] = owner.post("/replays/upload/", title="upload", audience="link", pasted=save).url.split("/")[-2]
    keys["lesson"], keys["puzzle"] = (
        owner.post(f"{path}start/").url.split("/")[-2] for path in ("/learn/time/", "/puzzles/1/")
    )
    daily = owner.post("/daily/play/")
    return keys | {"day": daily.url.split("/")[-3], "daily": re.search(r"/ws/games/(\w+)/", daily.text)[1]}


def outcome(page):
    return IN if re.search(r"(sign-in|login)/\?next=", page.url) else page.status


def test_the_table_leaves_no_address_out():
    def routes(patterns):
        for pattern in patterns:
            if not isinstance(pattern, URLResolver):
                yield pattern.callback
            elif pattern.app_name != "admin":
                yield from routes(pattern.url_patterns)

    paths = [re.sub(r"{\w+}", "key", path) for path in (*PAGES, *FORMS, *TRIED_ELSEWHERE)]
    tried = {get_resolver().resolve(path).func for path in paths}
    assert [view for view in routes(get_resolver().url_patterns) if view not in tried] == []


@pytest.mark.parametrize("path", PAGES)
def test_each_page(people, tables, path):
    assert tuple(outcome(people[who].get(path.format(**tables))) for who in WHO) == PAGES[path]


@pytest.mark.parametrize("path", FORMS)
def test_each_form(people, tables, path):
    assert tuple(outcome(people[who].post(path.format(**tables))) for who in WHO) == FORMS[path]
    assert people["owner"].get(path.format(**tables), b"").status == NO


@pytest.mark.parametrize("action", ["add-bot", "remove", "start", "cancel"])
def test_only_the_host_changes_a_lobby(people, tables, action):
    def seats():
        return re.findall(r"<b>(.*?)</b>", people["owner"].get(f"/games/{tables['lobby']}/seats/").text)

    seat = re.search(r'name="seat" value="(\d+)"', people["owner"].get(f"/games/{tables['lobby']}/").text)[1]
    for who in WHO[:-1]:
        people[who].post(f"/games/{tables['lobby']}/lobby/{action}/", seat=seat)
    assert seats() == ["owner", "other-seat"]


@pytest.mark.parametrize("who", WHO[:3])
def test_someone_without_a_seat_gets_no_socket_or_one_that_only_watches(people, tables, who):
    for key in (tables["closed"], tables["lobby"], "nowhere"):
        with pytest.raises(ConnectionClosed, match="4401" if who == WHO[0] else "4404"):
            Socket(people[who], key)
    requests = [
        {"type": "moves", "revision": 0, "moves": [DRAW.to_json(EDITION_1)]},
        {"type": "undo", "revision": 0},
        {"type": "chat", "text": "hello"},
        {"type": "hint"},
        {"type": "reveal"},
        {"type": "propose", "what": "abandon"},
        {"type": "seat", "what": "resign"},
        {"type": "order", "order": "cars", "on": True},
    ]
    with Socket(people[who], tables["open"]) as socket:
        for request in requests:
            socket.send(**request)
            assert "no seat to act from" in socket.until('data-answer="refused"')
        socket.drain()
        assert socket.revision == 0


def test_the_daily_deal_allows_no_undo_hint_or_bot(people, tables):
    with Socket(people["owner"], tables["daily"]) as socket:
        socket.play(DRAW)
        for request in ({"type": "undo", "revision": 1}, {"type": "hint"}, {"type": "seat", "what": "lend"}):
            socket.send(**request)
            socket.until('data-answer="refused"')
        assert socket.revision == 1


def test_a_seats_socket_acts_for_that_seat_alone(people, tables):
    with Socket(people["other seat"], tables["closed"]) as other, Socket(people["owner"], tables["closed"]) as owner:
        other.send(type="reveal")
        other.until('data-answer="refused"')
        other.send(type="moves", revision=0, player=0, moves=[DRAW.to_json(EDITION_1)])
        assert "another player's turn" in unescape(other.until('data-answer="refused"'))
        assert "Your Draw turn" in owner.play(DRAW)
