"""A player is never left with nothing to click and no reason why."""

from playwright.sync_api import expect

from tests.browser.table import act, button, revenue, revision, square, table_at
from tests.support.boards import card, district, office, spur, train

PLAINS = [{"card": "plains"}] * 2


def test_an_illegal_square_gives_its_reason_its_blocker_and_its_rule(new_page, site):
    cards = spur("mineTipple", sign={"men": {"car": "hopper:loaded", "way": "out"}})
    position = {"hands": [["powerPlant"]], "districts": [district(*cards)], "trains": [train("10", at=(0, 0))]}
    page = table_at(new_page, site, position)
    pointer = page.locator("#pointer")

    page.locator("#supply-curveLeft").click()
    square(page, -1, 1).hover()
    expect(pointer).to_contain_text("would join no rail at -1,1")
    expect(pointer.get_by_role("link")).to_have_attribute("href", "/rules/#track")

    page.locator('[data-pick="card:powerPlant"]').click()
    square(page, 3, -1).hover()
    expect(pointer).to_contain_text("can't share a district with the Mine Tipple at 2,-1")
    expect(page.locator(".blocker")).to_have_attribute("data-spot", "square:0:2,-1")

    square(page, 0, 0).locator(".train").click()
    square(page, 2, -1).hover()
    expect(pointer).to_contain_text("A load is on the MEN AT WORK sign")
    square(page, 1, 0).hover()
    expect(pointer).to_contain_text("can't stop on a turnout")


def test_a_blocked_platform_says_why(new_page, site):
    position = {
        "hands": [[]],
        "classification": {"coach:empty": 8},
        "districts": [district(office())],
        "trains": [train("5", "engine", "coach:loaded", at=(0, 0))],
    }
    page = table_at(new_page, site, position)
    button(page, "Why is nothing moving?").click()
    expect(page.locator("#why")).to_contain_text("Classification holds 8, and used cars return at the end of")
    square(page, 0, 0).hover(position={"x": 5, "y": 5})
    expect(page.locator("#pointer")).to_contain_text("No passengers are waiting to board")


def test_a_coming_collision_asks_first(new_page, site):
    fouled = district(card("straight", (-1, 0), cars=["tank:empty"]))
    position = {"hands": [[]], "mainline": PLAINS, "districts": [fouled], "trains": [train("10", mainline=0)]}
    page = table_at(new_page, site, position)
    warning = "Train 10 will collide with the cars left at -1,0. That costs you 5 Revenue."
    expect(page.locator("#danger")).to_contain_text(warning)

    button(page, "End turn").click()
    expect(page.locator("#confirm")).to_contain_text(warning)
    button(page, "Go back").click()
    expect(page.locator("#confirm")).to_be_hidden()
    assert revision(page) == "0"
    button(page, "End turn").click()
    act(page, button(page, "End the turn anyway"))
    expect(revenue(page)).to_have_text("-5 Revenue,")


def test_a_refusal_stays_until_it_is_read(new_page, site):
    page = table_at(new_page, site, {"hands": [[]]})
    act(page, "#pile-deck button")
    expect(page.locator("#hand .card").first).to_contain_text("New")
    page.locator("#pile-0 button").click()
    expect(page.locator("#refusal")).to_contain_text("You have drawn your one card")
    square(page, 0, 0).hover()
    expect(page.locator("#pointer")).to_contain_text("Depot at 0,0")
    expect(page.locator("#refusal")).to_contain_text("You have drawn your one card")
    button(page, "Got it").click()
    expect(page.locator("#refusal")).to_be_empty()
