"""Every kind of page: nothing serious from axe-core, and nothing wider than the screen."""

import json

import pytest
from playwright.sync_api import expect

from benchmarks.showcase import LATE_GAME
from tests.browser.table import accessibility_faults, act, button, sit, table_at
from tests.support.site_process import Visitor

LOOKS = [("light", (1366, 768)), ("dark", (390, 844))]


def assert_sound(page):
    assert accessibility_faults(page) == [], page.url
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"], page.url


@pytest.mark.parametrize(("scheme", "size"), LOOKS)
def test_the_site(new_page, site, scheme, size):
    visitor = Visitor(site.url).sign_up(f"reader-{scheme}")
    lobby, game = visitor.post("/host/", size=3).key, visitor.host()
    signed_out, signed_in = (new_page(who, size=size, color_scheme=scheme) for who in (None, visitor))
    public = ("/", "/accounts/sign-in/", "/accounts/sign-up/", "/join/?code=none", "/nowhere/", f"/games/{lobby}/")
    for path in (*public, "/rules/", "/rules/cards/", "/rules/credits/"):
        signed_out.goto(path)
        assert_sound(signed_out)
    for path in ("/host/", "/games/", f"/games/{lobby}/", f"/games/{game}/history/"):
        signed_in.goto(path)
        assert_sound(signed_in)


@pytest.mark.parametrize(("scheme", "size"), LOOKS)
def test_a_crowded_table(new_page, site, scheme, size):
    visitor = Visitor(site.url).as_guest()
    key = visitor.host(Visitor(site.url).as_guest(), "quick", "quick", position=json.dumps(LATE_GAME))
    page = sit(new_page(visitor, size=size, color_scheme=scheme), key)
    assert_sound(page)
    for tab, pick in (
        ("Why is nothing moving?", "supply:turnoutLeft"),
        ("Timetable", "train:10"),
        ("Yards", "card:hotel"),
    ):
        button(page, tab).click()
        page.locator(f'button[data-pick="{pick}"]:visible').first.click()
        assert_sound(page)
    button(page, "Menu").click()
    assert_sound(page)


def test_the_whole_table_is_in_view_on_a_laptop(new_page, site):
    page = table_at(new_page, site, LATE_GAME, "quick", "quick", "quick")
    assert page.evaluate("document.documentElement.scrollHeight") == 768
    for panel in ("#chart", "#division", "#map-scroll", "#hand", "#supply", "#piles", "#prompt", "#ending button"):
        expect(page.locator(panel)).to_be_in_viewport(ratio=1)


def test_the_reports(new_page, site):
    page = table_at(new_page, site, {"stage": 12, "hands": [[]]}, days=2)
    act(page, button(page, "End turn"))
    assert_sound(page)
    page = table_at(new_page, site, {"stage": 12, "hands": [[]]}, days=1)
    act(page, button(page, "End turn"))
    expect(page.locator("#result")).to_contain_text("short of the floor of 3")
    assert_sound(page)
