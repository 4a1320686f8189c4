"""What counts as the same form sent again, and what doesn't."""

import time
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpResponseRedirect
from django.test import Client

from accounts.models import User
from games.models import Table
from stationmaster.server import repeated_forms
from tests.server.forms import Page, opened
from tests.support.hosting import hosted
from tests.support.site_process import PASSWORD, Visitor

SIGN_UP = "/accounts/sign-up/"


@pytest.fixture
def browser(db):
    return Client(enforce_csrf_checks=True)


def play_now(browser):
    return opened(browser, "/").form("/play/").values


def test_a_fresh_page_back_and_a_program_each_get_another_game(browser):
    shown = play_now(browser)
    sent = [shown, play_now(browser), shown | {repeated_forms.MARK: "1"}, shown | {repeated_forms.MARK: "2"}]
    games = [browser.post("/play/", values).url for values in sent]
    games += [browser.post("/play/", {repeated_forms.TOKEN: browser.cookies["csrftoken"].value}).url for _ in range(2)]
    assert len(set(games)) == Table.objects.count() == 6


def test_with_no_script_back_gets_another_game_after_a_moment(browser, monkeypatch):
    plain, marked = play_now(browser), play_now(browser) | {repeated_forms.MARK: "1"}
    browser.post("/play/", play_now(browser))
    first = [browser.post("/play/", values).url for values in (plain, marked)]
    later = time.time() + repeated_forms.CLICK_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert [browser.post("/play/", values)["Location"] in first for values in (plain, marked)] == [False, True]


def test_a_corrected_form_is_taken(browser):
    values = opened(browser, SIGN_UP).form(SIGN_UP).values | {"username": "Ada", "password1": PASSWORD}
    assert [browser.post(SIGN_UP, values | {"password2": again}).status_code for again in ("x", PASSWORD)] == [200, 302]


def test_one_thing_then_another_then_the_first_again_is_three_things(rf):
    done = []
    respond = repeated_forms.forms_work_once(
        lambda request: done.append(request.FILES["f"].read()) or HttpResponseRedirect("/")
    )
    rf.cookies["csrftoken"] = "c" * 32
    for content in (b"a", b"a", b"b", b"a"):
        respond(rf.post("/", {repeated_forms.TOKEN: "t" * 64, "f": SimpleUploadedFile("f", content)}))
    assert done == [b"a", b"b", b"a"]


def test_the_answer_goes_to_no_other_browser_or_person(browser):
    values = play_now(browser)
    before = deepcopy(browser.cookies)
    first = browser.post("/play/", values)

    elsewhere = Client(enforce_csrf_checks=True)
    assert elsewhere.post("/play/", values).status_code == 403
    elsewhere.get("/")
    assert elsewhere.post("/play/", values).status_code == 403
    assert "sessionid" not in elsewhere.cookies

    elsewhere.cookies = before
    assert elsewhere.post("/play/", values, headers={"Origin": "https://example.org"}).status_code == 403
    elsewhere.force_login(User.objects.create_user("Bodhi"))
    assert elsewhere.post("/play/", values).url != first.url
    assert elsewhere.cookies["sessionid"].value != first.cookies["sessionid"].value


@pytest.mark.parametrize("with_services", [False, True])
def test_clicks_at_once_share_an_answer_even_if_the_first_hangs_up(with_services, request):
    if with_services:
        for service in ("postgres", "redis"):
            request.getfixturevalue(service)
    with hosted(with_services) as webs:

        def click(number, action, values, cookies, hang_up=False):
            connection = HTTPConnection("127.0.0.1", webs[number % len(webs)].port, timeout=60)
            headers = cookies | {"Content-Type": "application/x-www-form-urlencoded"}
            connection.request("POST", action, urlencode(values, doseq=True), headers)
            if hang_up:
                time.sleep(0.05)
                return connection.close()
            response = connection.getresponse()
            return response.status, response.getheader("Location"), response.getheader("Set-Cookie")

        typed = {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD}
        for path, action, more in (("/", "/play/", {}), (SIGN_UP, SIGN_UP, typed)):
            visitor = Visitor(webs[0].url)
            sent = action, Page(path, visitor.get(path).text).form(action).values | more, visitor.cookie_header
            click(0, *sent, hang_up=True)
            with ThreadPoolExecutor(4) as pool:
                ((status, _, cookies),) = {each.result() for each in [pool.submit(click, n, *sent) for n in range(4)]}
            assert (status, "sessionid=" in cookies) == (302, True)
        counts = webs[0].manage("shell", "-v0", "-c", "print(User.objects.count(), Table.objects.count())")
        assert (counts.split(), [web.log for web in webs]) == (["2", "1"], [""] * len(webs))
