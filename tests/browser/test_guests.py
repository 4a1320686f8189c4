"""A guest who turns out to have an account."""

from playwright.sync_api import expect

from tests.browser.table import SETTLED, accessibility_faults, button, click_once, revision, wait_past
from tests.support.site_process import PASSWORD, Visitor


def sign_in(page, name):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign in").dblclick()
    expect(button(page, "Sign out")).to_be_visible()


def test_a_guests_open_tabs_carry_on_as_their_account_unless_they_are_someone_elses(new_page, site):
    ada = Visitor(site.url).sign_up("Ada")
    key = ada.post("/host/", size=3).key
    playing = new_page()
    playing.goto("/")
    button(playing, "Play now").click()
    playing.wait_for_selector(SETTLED)
    lobby, account = playing.context.new_page(), playing.context.new_page()
    lobby.goto(f"/games/{key}/")
    for name in ("\u0410da", "Bo"):
        lobby.get_by_label("Your name").fill(name)
        button(lobby, "Sit down").dblclick()
        expect(lobby.locator("main")).to_contain_text("Bo guest" if name == "Bo" else "too like that of a member, Ada")

    account.goto("/accounts/sign-in/")
    assert accessibility_faults(account) == []
    account.get_by_label("They aren't mine").check()
    sign_in(account, "Ada")
    expect(account.locator(".game-list li")).to_have_count(1)
    button(account, "Sign out").dblclick()
    expect(account.get_by_role("alert")).to_contain_text("guest games are back")
    playing.reload()
    playing.wait_for_selector(SETTLED)

    Visitor(site.url).sign_up("Bodhi")
    account.goto("/accounts/sign-in/")
    with playing.expect_websocket():
        sign_in(account, "Bodhi")
    expect(account.locator(".game-list li")).to_have_count(2)
    lobby.evaluate("dispatchEvent(new Event('focus'))")
    expect(lobby.locator("#seats li").nth(1)).to_have_text("Bodhi you")
    playing.wait_for_selector(SETTLED)
    expect(playing.locator("#player-0")).to_contain_text("Bodhi")
    before = revision(playing)
    assert click_once(playing)
    wait_past(playing, before)
