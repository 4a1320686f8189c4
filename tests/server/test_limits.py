import re
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.http import HttpResponse, HttpResponseRedirect
from django.test import Client

from stationmaster.server import limits
from tests.support.site_process import PASSWORD
from tests.support.tables import lobby

ROOT = Path(__file__).parents[2]


@pytest.fixture
def asking(rf):
    def request(person=None, address="192.0.2.1", **meta):
        made = rf.post("/", REMOTE_ADDR=address, **meta)
        made.user = SimpleNamespace(pk=person)
        return made

    return request


def allowed(name, requests):
    passed = 0
    for request in requests:
        try:
            limits.count(request, name)
            passed += 1
        except limits.TooMany:
            pass
    return passed


def test_one_person_cannot_use_up_their_networks_share_and_new_guests_meet_it(asking):
    assert allowed("odds", [asking(1)] * 400) == 30
    assert allowed("odds", [asking(1, "192.0.2.2")]) == 0
    assert allowed("odds", map(asking, range(2, 400))) == 270


@pytest.mark.parametrize(("name", "redirects", "plain"), [("password", 500, 10), ("reports", 10, 500)])
def test_only_failures_or_only_successes_count(asking, name, redirects, plain):
    def answered(person, response):
        view = limits.limited(name)(lambda request: response)
        for number in range(500):
            try:
                view(asking(person))
            except limits.TooMany:
                return number
        return 500

    assert (answered(1, HttpResponseRedirect("/")), answered(2, HttpResponse())) == (redirects, plain)


def test_the_host_scales_them(asking, settings):
    settings.LIMIT_SCALE = 2.5
    assert allowed("odds", [asking(1)] * 100) == 75
    assert limits.Allowance("chat").burst == 25


@pytest.mark.parametrize(
    ("url", "peer", "forwarded", "counted_as"),
    [
        ("", "::ffff:192.0.2.7", "", "192.0.2.7"),
        ("", "2001:db8::1:2", "", "2001:db8::/64"),
        ("", "127.0.0.1", "192.0.2.7", "127.0.0.1"),
        ("http://a", "192.0.2.1", "192.0.2.7", "192.0.2.1"),
        ("http://a", "::1", "192.0.2.7", "192.0.2.7"),
        ("https://a", "192.0.2.1", "made up, 192.0.2.7", "192.0.2.7"),
        ("https://a", "192.0.2.1", "", "192.0.2.1"),
    ],
)
def test_whose_address_is_counted(asking, settings, url, peer, forwarded, counted_as):
    settings.PUBLIC_URL, settings.BEHIND_PROXY = url, url.startswith("https")
    assert limits.address_of(asking(address=peer, HTTP_X_FORWARDED_FOR=forwarded)) == counted_as


def test_the_page_says_how_long_and_that_is_how_long(db, client, monkeypatch):
    def guess(seconds):
        monkeypatch.setattr(time, "time", lambda: 2e9 + seconds)
        return client.get("/join/", {"code": "WRONG"})

    assert {guess(0).status_code for _ in range(60)} == {404}
    refused = guess(18)
    assert (refused.status_code, refused["Retry-After"]) == (429, "42")
    assert "too many wrong table codes from your network. Try again in 42 seconds." in refused.text
    assert [guess(59).status_code, guess(60).status_code] == [429, 404]


def test_a_class_behind_one_address_gets_in(db):
    code = lobby().code
    for number in range(35):
        pupil, account = Client(), {"username": f"Pupil{number}", "password1": PASSWORD}
        tries = [pupil.get("/join/", {"code": typed}) for typed in ("SLIP", code, code)]
        tries += [pupil.post("/accounts/sign-up/", account | {"password2": again}) for again in ("a", "b", PASSWORD)]
        assert [each.status_code for each in tries] == [404, 302, 302, 200, 200, 302]


def test_thirty_five_people_can_each_start_thirty_lessons(asking):
    assert allowed("new tables", map(asking, [*range(1, 36)] * 30)) == 35 * 30


def test_the_manual_lists_every_limit():
    rows = [
        f"| {limit.what} | {'a minute' if limit.seconds == limits.MINUTE else 'an hour'} | "
        + " | ".join(f"{most:,}" if most else "-" for most in (limit.person, limit.address, limit.anyone))
        + " |"
        for limit in limits.LIMITS.values()
    ]
    paces = [f"| {pace.what} | {pace.burst} | {pace.a_second:g} |" for pace in limits.SOCKET_LIMITS.values()]
    manual = (ROOT / "docs/hosting.md").read_text()
    for table in (rows, paces):
        assert "---|\n" + "\n".join(table) + "\n\n" in manual, "\n".join(table)


def test_every_limit_is_used():
    source = "".join(
        path.read_text()
        for app in ("accounts", "games", "replays", "stationmaster")
        for path in (ROOT / app).rglob("*.py")
    )
    used = set(re.findall(r'(?:limited|count|Allowance)\((?:[\w.]+, )?"([^"]+)"', source))
    assert (limits.LIMITS.keys() | limits.SOCKET_LIMITS.keys()) - used == set()
