"""Playing at the table as a person does: by what is on the screen."""

import json

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.site_process import Visitor

SETTLED = "#table[data-connected]:not(.sending):not(.playing)"


def sit(page, key):
    page.goto(f"/games/{key}/")
    page.wait_for_selector(SETTLED)
    return page


def table_at(new_page, site, position, *company, page_options=None, **settings):
    """A guest's page at a table that starts from this position."""
    visitor = Visitor(site.url).as_guest()
    key = visitor.host(*company, position=json.dumps(position), **settings)
    return sit(new_page(visitor, **(page_options or {})), key)


def revision(page):
    return page.locator("#table").get_attribute("data-revision")


def act(page, target, how="click"):
    """Click something that makes a move, and wait until the table has shown it."""
    before = revision(page)
    getattr(page.locator(target) if isinstance(target, str) else target, how)()
    wait_past(page, before)


def wait_past(page, before):
    page.wait_for_selector(f'#table:not([data-revision="{before}"]):not(.playing), #day-dialog[open]')


def button(page, name):
    return page.get_by_role("button", name=name)


def square(page, x, y, seat=0):
    return page.locator(f'.square[data-spot="square:{seat}:{x},{y}"]')


def shows(page, x, y, words, seat=0):
    expect(square(page, x, y, seat).locator("> button")).to_have_attribute("aria-label", f"{x},{y}: {words}")


def revenue(page, player=0):
    return page.locator(f"#player-{player} b")


def next_click(page):
    """The plainest thing that the screen offers, on the way to ending the turn. None if it offers nothing."""
    for selector in (
        "#confirm[open] [value=yes]",
        "#day-dialog[open] button",
        f"{SETTLED} .offer:not([hidden]) .primary",
        f"{SETTLED} .pile .choice",
        f"{SETTLED} #actions :is(.primary, .car)[data-move]",
        f"{SETTLED} #actions [data-move]",
        f"{SETTLED} #ending button",
        f"{SETTLED}:has(#prompt[data-turn=mine]) #hand .card.train:not(.picked)",
        f"{SETTLED}:has(#prompt[data-turn=mine]) #hand .card:not(.picked)",
    ):
        if (found := page.locator(selector)).count():
            return found.first
    return None


def click_once(page, how="click"):
    """Whether there was anything to click."""
    target = next_click(page)
    if target:
        getattr(target, how)()
        page.wait_for_selector("#table:not(.sending)")
    return target is not None


def is_over(page):
    return page.locator("#result-dialog[open]").count() == 1


def play_until(pages, done, how="click"):
    for _ in range(5000):
        if done():
            return
        if not [page for page in pages if click_once(page, how)]:
            pages[0].wait_for_timeout(30)
    raise AssertionError("The game didn't get there.")


def accessibility_faults(page):
    found = Axe().run(page).response["violations"]
    serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    return [(fault["id"], node["target"], node["failureSummary"]) for fault in serious for node in fault["nodes"]]
