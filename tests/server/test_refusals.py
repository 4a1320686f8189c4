"""Forms in other tabs, and what each refusal says."""

import time
from html import unescape

import pytest
from django.test import Client

from stationmaster.server import old_csrf_secrets, origins, repeated_forms
from tests.server.forms import Page, opened
from tests.support.site_process import PASSWORD

HERE = {"Origin": "http://testserver"}
WORDS = "Line one <b>\r\n& “two”"


@pytest.fixture
def browser(db):
    origins._quiet_until.clear()
    return Client(enforce_csrf_checks=True)


def send(browser, path, action, **typed):
    return browser.post(action, opened(browser, path).form(action).values | typed)


def sign_up(browser):
    send(browser, "/accounts/sign-up/", "/accounts/sign-up/", username="Ada", password1=PASSWORD, password2=PASSWORD)


def test_a_form_in_another_tab_outlasts_every_kind_of_signing_in(browser):
    other_tab = opened(browser, "/").form("/play/").values
    first_secret = browser.cookies["csrftoken"].value
    send(browser, "/", "/play/")
    sign_up(browser)
    send(browser, "/", "/accounts/sign-out/")
    send(browser, "/accounts/sign-in/", "/accounts/sign-in/", username="Ada", password=PASSWORD)
    assert browser.cookies["csrftoken"].value != first_secret
    assert browser.post("/play/", other_tab).status_code == 302
    assert browser.post("/play/", headers={"X-CSRFToken": other_tab[repeated_forms.TOKEN][0]}).status_code == 302


def test_an_old_token_is_no_use_to_another_site_or_browser_or_for_long(browser, monkeypatch):
    other = Client(enforce_csrf_checks=True)
    old, others = (opened(each, "/").form("/play/").values for each in (browser, other))
    sign_up(browser)
    assert browser.post("/play/", old, headers={"Origin": "https://example.org"}).status_code == 403
    assert [browser.post("/play/", values).status_code for values in (others, {}, {repeated_forms.TOKEN: "?"})] == [
        403
    ] * 3
    other.cookies[old_csrf_secrets.COOKIE] = browser.cookies[old_csrf_secrets.COOKIE].value
    assert other.post("/play/", old).status_code == 403
    monkeypatch.setattr(old_csrf_secrets, "time", lambda: time.time() + old_csrf_secrets.KEPT_SECONDS + 1)
    assert browser.post("/play/", old).status_code == 403


def test_a_refused_form_can_be_sent_again_as_it_was(browser):
    values = opened(browser, "/").form("/play/").values | {"notes": [WORDS], "ticks": ["1", "2"]}
    browser.cookies.clear()
    refused = browser.post("/play/", values, headers=HERE)
    (again,) = Page("/play/", refused.text).forms
    assert (refused.status_code, f">{WORDS}</textarea>" in unescape(refused.text)) == (403, True)
    assert again.values | {repeated_forms.TOKEN: ""} == values | {repeated_forms.TOKEN: ""}
    assert browser.post(again.action, again.values).status_code == 302


@pytest.mark.parametrize(
    ("headers", "more", "shown"),
    [
        ({"Origin": "https://example.org", "Sec-Fetch-Site": "cross-site"}, {}, False),
        ({"Origin": "https://example.org"}, {}, True),
        ({"Origin": "null"}, {}, True),
        ({}, {}, True),
        (HERE, {"password": "SECRET"}, True),
    ],
)
def test_only_this_sites_own_form_is_offered_again_and_never_a_password(browser, headers, more, shown):
    page = browser.post("/play/", {"notes": "my words"} | more, headers=headers).text
    assert ("Send it again" in page, "SECRET" in page, "my words" in page) == (False, False, shown)


def test_text_outlasts_being_signed_out(browser):
    sign_up(browser)
    values = opened(browser, "/host/").form("/host/").values | {repeated_forms.MARK: "1"}
    send(browser, "/", "/accounts/sign-out/")
    refused = browser.post("/host/", values, headers=HERE)
    assert (refused.status_code, "You have been signed out" in refused.text) == (403, True)
    send(browser, "/accounts/sign-in/", "/accounts/sign-in/", username="Ada", password=PASSWORD)
    assert browser.post("/host/", Page("/host/", refused.text).form("/host/").values).url.startswith("/games/")


SET_IT = "must set STATIONMASTER_URL=https://tunnel.example.org"


@pytest.mark.parametrize(
    ("values", "headers", "status", "says"),
    [
        ({}, {"Origin": "https://tunnel.example.org"}, 403, SET_IT),
        ({}, {"Host": "tunnel.example.org", "X-Forwarded-Proto": "https"}, 400, SET_IT),
        ({}, {"Host": "no such name"}, 400, "address that can't be read"),
        ({}, {"Origin": "https://example.org", "Sec-Fetch-Site": "cross-site"}, 403, "page of another site"),
        ({}, {"Origin": "null"}, 403, "Referrer-Policy"),
        ({}, {"Cookie": ""}, 403, "without this site's cookie"),
        ({repeated_forms.TOKEN: ""}, {}, 403, "without the token"),
        ({repeated_forms.TOKEN: "x" * 64}, {}, 403, "out of date"),
        (dict.fromkeys(map(str, range(1001)), ""), {}, 400, "more fields"),
    ],
)
def test_a_refusal_names_its_cause(browser, caplog, values, headers, status, says):
    refused = browser.post("/play/", opened(browser, "/").form("/play/").values | values, headers=headers)
    assert (refused.status_code, says in unescape(refused.text)) == (status, True)
    assert (SET_IT in caplog.text, "ALLOWED_HOSTS" in caplog.text) == (says == SET_IT, False)


def test_a_damaged_form_and_a_views_own_refusal_say_so(browser, client):
    browser.get("/")
    assert "arrived damaged" in browser.generic("POST", "/play/", b"x", "multipart/form-data").text
    assert "belongs to a button" in client.get("/play/").text
    client.post("/play/")
    assert "either on or off" in client.post("/learn/notes/").text


def test_a_wrong_setting_is_named_and_the_log_is_not_flooded(browser, settings, caplog):
    settings.PUBLIC_URL = "http://old.example.org"
    pages = [browser.get("/", headers={"Host": f"{name}.example.org:8080"}).text for name in ("new", "other")]
    assert "STATIONMASTER_URL is http://old.example.org" in pages[0]
    assert "STATIONMASTER_URL=http://new.example.org:8080 " in pages[0]
    assert caplog.text.count("must set") == 1
