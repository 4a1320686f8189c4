import json
import re

from playwright.sync_api import expect

from tests.browser.table import accessibility_faults, act, button, sit
from tests.browser.test_company import from_menu, table_for_two
from tests.support.site_process import PASSWORD, Visitor


def shared_table(new_page, site, name, *remote, **position):
    """`name` and Bo share a device."""
    host, size = Visitor(site.url).sign_up(name), 2 + len(remote)
    hands = [["hotel"], ["radio"], []][:size]
    position = {"seating": list(range(size)), "superintendent": 0, "hands": hands} | position
    key = host.post("/host/", game_type="shortLine", size=size, position=json.dumps(position)).key
    host.post(f"/games/{key}/lobby/share/", name="Bo")
    for other in remote:
        other.post(f"/games/{key}/lobby/join/")
    host.post(f"/games/{key}/lobby/start/")
    return sit(new_page(host), key), key


def test_undo_at_a_handover_a_lent_seat_and_the_days_report(new_page, site):
    page, _ = shared_table(new_page, site, "Ann", stage=12)
    button(page, "I am Ann").click()
    act(page, button(page, "End turn"))
    expect(page).to_have_title(re.compile("^Your turn"))
    act(page, button(page, "Undo for Ann"))
    expect(page.locator("#prompt")).to_have_text("Pass the device to Ann")
    button(page, "I am Ann").click()
    act(page, button(page, "End turn"))
    button(page, "I am Bo").click()
    expect(page.locator("#hand")).to_contain_text("Radio")
    act(page, button(page, "End turn"))
    expect(page.locator("#day-dialog")).to_be_visible()
    assert "card:radio" not in page.content()
    button(page, "On to the next Day").click()

    button(page, "I am Bo").click()
    from_menu(page, "Lend it to a bot")
    expect(page.locator("#prompt")).to_have_text("Pass the device to Ann")
    act(page, page.locator("#actions").get_by_role("button", name="Take Bo's railroad back"))
    button(page, "I am Ann").click()
    act(page, button(page, "Ask to undo"))
    expect(page.locator("#proposal")).to_contain_text("Bo would play again from there too.")
    assert accessibility_faults(page) == []
    button(page, "Bo: Refuse").click()
    expect(page.locator("#answered")).to_contain_text("Bo refused the request to take back")
    act(page, button(page, "Ask to undo"))
    expect(page.locator("#answered")).to_be_empty()
    button(page, "Bo: Refuse").click()
    page.locator("#answered button").click()
    expect(page.locator("#answered")).to_be_empty()


def test_after_a_reload_a_request_is_shown_and_chat_asks_who_speaks(new_page, site):
    cy = Visitor(site.url).sign_up("Cy")
    page, key = shared_table(new_page, site, "Abe", cy, superintendent=2)
    remote = sit(new_page(cy), key)
    from_menu(remote, "Ask to abandon the game")
    sit(page, key)
    expect(button(page, "Abe: Agree")).to_be_visible()
    button(page, "Chat").click()
    page.get_by_label("Who is speaking").select_option("Bo")
    page.get_by_label("Say something").fill("one more Day")
    button(page, "Send").dblclick()
    expect(remote.locator("#unread")).to_have_text("1 unread")
    expect(remote.locator("#chat li")).to_have_text(["Bo one more Day"])


def test_an_open_table_takes_up_a_seat_that_its_account_gains_elsewhere(new_page, site):
    member, guest, _ = table_for_two(new_page, site, Visitor(site.url).sign_up("Dot"))
    guest.goto("/accounts/sign-in/")
    guest.get_by_label("Name").fill("Dot")
    guest.get_by_label("Password").fill(PASSWORD)
    button(guest, "Sign in").click()
    expect(member.locator("#prompt")).to_have_text("Pass the device to Dot")
