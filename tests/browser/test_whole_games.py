import re

from playwright.sync_api import expect

from stationmaster.engine.saves import read_save, replay
from tests.browser.table import SETTLED, act, button, click_once, is_over, play_until, revision, table_at
from tests.support.site_process import PASSWORD


def sign_up(page, name):
    page.goto("/")
    page.get_by_role("link", name="Sign up").click()
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password:").fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    button(page, "Sign up").click()
    expect(page.get_by_role("heading", name="My games")).to_be_visible()
    return page


def downloaded_game(page):
    with page.expect_download() as download:
        page.locator("#result-dialog").get_by_role("link", name="Download the save").click()
    game, _, refusal = replay(read_save(download.value.path().read_bytes()))
    assert refusal is None
    return game


def test_two_people_and_a_bot_play_a_day_across_a_restart(new_page, site):
    ada, bo = sign_up(new_page(), "Ada"), sign_up(new_page(), "Bo")
    ada.get_by_role("link", name="Host a game").click()
    expect(ada.get_by_role("radio", name="Way Freight")).to_be_checked()
    ada.get_by_role("radio", name="Short Line").check()
    expect(ada.get_by_label("Days")).to_have_value("5")
    ada.get_by_label("Players").select_option("3")
    expect(ada.get_by_label("Revenue floor", exact=True)).to_have_value("30")
    ada.get_by_label("Days").fill("1")
    ada.get_by_text("Choose the deal").click()
    ada.get_by_label("Seed").fill("three at a table")
    button(ada, "Open the table").click()

    bo.get_by_role("link", name="Join").click()
    bo.get_by_label("Table code").fill(" " + ada.locator("#table-code").inner_text().lower().replace("-", " "))
    button(bo, "Find table").click()
    expect(bo.locator(".settings div", has_text="Revenue floor").locator("dd")).to_have_text("6")
    expect(bo.get_by_text("The host chose this deal")).to_be_visible()
    button(bo, "Sit down").click()
    expect(ada.locator("#seats")).to_contain_text("Bo")
    button(ada, "Add Quick Bot").click()
    expect(bo.locator("#seats")).to_contain_text("Quick Bot")
    button(ada, "Start the game").click()
    for page in (ada, bo):
        page.wait_for_selector(SETTLED)

    play_until([ada, bo], lambda: re.search(r"Stage [5-9]", ada.locator("#clock").inner_text()))
    site.kill()
    expect(bo.locator("#offline")).to_contain_text("Your connection")
    reached = int(revision(bo))
    site.start()
    for page in (ada, bo):
        page.wait_for_selector(SETTLED)
        assert int(revision(page)) >= reached

    play_until([ada, bo], lambda: is_over(ada) and is_over(bo))
    game = downloaded_game(bo)
    assert (game.day, game.stage) == (1, 12)
    assert game.result is not None
    for player, earned in enumerate(game.revenue):
        expect(ada.locator(f"#player-{player} b")).to_have_text(f"{earned} Revenue,")


def test_play_now_deals_a_guest_two_days_with_a_report_between(new_page):
    page = new_page()
    page.goto("/")
    button(page, "Play now").click()
    page.wait_for_selector(SETTLED)
    expect(page).to_have_title(re.compile(r"Way Freight \(Trainee\)"))
    expect(page.locator("#day-dialog")).to_be_hidden()

    reports = []
    for _ in range(2000):
        if is_over(page):
            break
        if page.locator("#day-dialog[open]").count():
            reports.append(page.locator("#day-title").inner_text())
        # Drawing nothing keeps the test short.
        ending = page.locator(f"{SETTLED}:not(:has(#danger ul)) #ending button")
        act(page, ending) if ending.count() else click_once(page)
    assert reports == ["Day 1 is over"]
    assert downloaded_game(page).day == 2
    expect(page.locator("#result")).to_contain_text("Passengers")

    first = page.url
    button(page, "The same deal again").click()
    page.wait_for_selector(SETTLED)
    assert page.url != first
    expect(page.locator("#clock")).to_contain_text("Day 1 of 2 · Stage 1")


def test_the_day_report_waits_and_is_not_shown_on_reload_or_undo(new_page, site):
    page = table_at(new_page, site, {"stage": 12, "hands": [[]], "revenue": [4]})
    act(page, "#ending button")
    expect(page.locator("#day-dialog")).to_contain_text("4 Days are left.")
    expect(page.locator("#day-dialog")).to_contain_text("4 of the 15 Revenue")
    expect(page.locator("#day-dialog")).not_to_contain_text("Collisions")
    button(page, "On to the next Day").click()
    expect(page.locator("#clock")).to_contain_text("Day 2")

    page.reload()
    page.wait_for_selector(SETTLED)
    expect(page.locator("#day-dialog")).to_be_hidden()
    act(page, button(page, "Undo"))
    expect(page.locator("#clock")).to_contain_text("Day 1 of 5 · Stage 12")
    expect(page.locator("#day-dialog")).to_be_hidden()


BUSY_DAY = {
    "hands": [["train8", "waitingArea", "mineTipple", "brakeman", "extra20"]],
    "timetable": {"2": "5"},
    "mainline": [{"card": "plains"}, {"card": "plains"}],
}


def tab_to(page, selector):
    for _ in range(80):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {selector}")


def press(page, selector):
    tab_to(page, selector)
    page.keyboard.press("Enter")
    page.wait_for_selector("#table:not(.sending)")


def test_a_day_by_keyboard_alone(new_page, site):
    page = table_at(new_page, site, BUSY_DAY, days=1, seed="keys")
    press(page, "#supply-turnoutRight")
    press(page, '.choice[aria-label$="west to south, at 1,0"]')
    press(page, '[data-pick="card:waitingArea"]')
    press(page, '.choice[aria-label$="at 0,1"]')
    press(page, '[data-pick="card:brakeman"]')
    press(page, ".pile .choice")
    tab_to(page, ".square > button")
    page.keyboard.press("ArrowUp")
    expect(page.locator("#pointer")).to_contain_text("Waiting Area at 0,1")

    for _ in range(200):
        if is_over(page):
            break
        wanted = ("#confirm[open] [value=yes]", "#actions .car", "#actions [data-move*=porter]", "#ending button")
        press(page, next(selector for selector in wanted if page.locator(selector).count()))
    game = downloaded_game(page)
    assert game.result is not None
    assert game.revenue[0] > 0
    assert game.district.layout.cards[1, 0].card == "turnoutRight"


def test_a_day_at_phone_width(new_page, site):
    phone = {"size": (390, 844), "has_touch": True, "is_mobile": True}
    page = table_at(new_page, site, BUSY_DAY, page_options=phone, days=1, seed="phone")
    page.locator("#supply-straight").tap()
    act(page, button(page, "Lay the Straight, at 1,0"), "tap")
    widths = set()

    def over():
        widths.add(page.evaluate("document.documentElement.scrollWidth"))
        return is_over(page)

    play_until([page], over, "tap")
    assert widths == {390}
