"""A table's page when its session changes, its socket is closing, or its browser keeps nothing."""

from playwright.sync_api import expect

from stationmaster.engine.edition1 import EDITION_1
from tests.browser.table import SETTLED, button, sit, table_at
from tests.support.site_process import PASSWORD, Visitor
from tests.support.tables import DRAW

NEW_PASSWORD = "next stop is the terminal"


def fill_passwords(page, *passwords):
    for field, text in zip(page.locator("[type=password]").all(), passwords, strict=True):
        field.fill(text)


def test_a_new_password_keeps_this_browsers_tables_and_signs_out_the_others(new_page, site):
    ada, elsewhere = Visitor(site.url).sign_up("Ada"), Visitor(site.url)
    elsewhere.post("/accounts/sign-in/", username="Ada", password=PASSWORD)
    key = ada.host()
    here, there = sit(new_page(ada), key), sit(new_page(elsewhere), key)
    with here.expect_websocket():
        account = here.context.new_page()
        account.goto("/accounts/password/")
        fill_passwords(account, PASSWORD, NEW_PASSWORD, NEW_PASSWORD)
        button(account, "Change my password").click()
    here.wait_for_selector(SETTLED)
    expect(there.locator("#offline")).to_contain_text("You have been signed out")

    again = there.context.new_page()
    again.goto("/accounts/sign-in/")
    again.get_by_label("Name").fill("Ada")
    fill_passwords(again, NEW_PASSWORD)
    button(again, "Sign in").click()
    expect(button(again, "Sign out")).to_be_visible()
    there.evaluate("dispatchEvent(new Event('focus'))")
    there.wait_for_selector(SETTLED)


def test_a_guests_open_table_follows_them_into_their_account_and_out_of_it(new_page, site):
    playing = table_at(new_page, site, {})
    with playing.expect_websocket():
        account = playing.context.new_page()
        account.goto("/accounts/sign-up/")
        account.get_by_label("Name").fill("Bodhi")
        fill_passwords(account, PASSWORD, PASSWORD)
        button(account, "Sign up").click()
    playing.wait_for_selector(SETTLED)
    expect(playing.locator("#table")).to_contain_text("Bodhi")
    button(account, "Sign out").click()
    expect(playing.locator("#offline")).to_contain_text("You have been signed out")


def test_a_move_that_is_said_not_to_have_arrived_never_does(new_page, site):
    page = table_at(new_page, site, {"hands": [[]]})
    page.evaluate(
        """async (move) => {
          const { submit } = await import("/static/js/table/socket.js");
          document.querySelector("#table")["htmx-internal-data"].webSocket.close();
          submit({ type: "moves", moves: [move] });
        }""",
        DRAW.to_json(EDITION_1),
    )
    expect(page.locator("#refusal")).to_contain_text("that wasn't sent")
    assert page.request.get(f"{page.url}save/").json()["moves"] == []


def test_a_table_works_in_a_browser_that_denies_storage(new_page, site):
    guest = Visitor(site.url).as_guest()
    page = new_page(guest, color_scheme="light")
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw Error() }, configurable: true })"
    )
    page.goto("/")
    page.locator("[data-toggle-theme]").click()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    sit(page, guest.host()).locator("[data-preference=theme]").select_option("light", force=True)
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
