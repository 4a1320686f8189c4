"""Second clicks, and things pressed or missed while away."""

import re

from playwright.sync_api import expect

from tests.browser.table import SETTLED, act, button, revision, sit, table_at, wait_past
from tests.browser.test_company import from_menu, table_for_two
from tests.support.boards import district, office, train
from tests.support.site_process import PASSWORD, Visitor


def twice(page, target):
    """Slowly enough that the first click has been answered."""
    before = revision(page)
    target.dblclick(delay=150)
    wait_past(page, before)
    page.wait_for_selector(SETTLED)
    assert int(revision(page)) == int(before) + 1


def test_a_double_click_does_one_thing_and_three_undos_do_three(new_page, site):
    page = table_at(new_page, site, {"hands": [["radio"]], "timetable": {"1": "9"}})
    page.locator('[data-pick="card:radio"]').dblclick()
    twice(page, page.locator(".pile .choice").first)
    twice(page, button(page, "End turn"))
    for _ in range(3):
        twice(page, page.locator("#actions .car").first)
    twice(page, button(page, "End turn"))
    expect(page.locator("#clock")).to_contain_text("Stage 3")
    button(page, "Undo").click(click_count=3, delay=30)
    expect(page.locator("#table")).to_have_attribute("data-revision", "9")
    expect(page.locator("#prompt")).to_have_text("Add a car to Train 9")
    expect(page.locator("#ticker")).to_have_text("1 move taken back.")
    page.evaluate("() => [0, 1, 2].forEach(() => document.querySelector('#tools .undo').click())")
    expect(page.locator("#hand .card")).to_have_count(1)


def test_a_second_enter_or_tap_answers_no_new_question(new_page, site):
    coach = train("5", "engine", "coach:empty", seat=0, waiting=True)
    position = {"hands": [[]], "districts": [district(office(green=["coach:loaded"]))], "trains": [coach]}
    page = table_at(new_page, site, position, page_options={"has_touch": True})
    button(page, "End turn").focus()
    page.keyboard.press("Enter")
    expect(button(page, "Stop work early")).to_be_visible()
    page.keyboard.press("Enter")
    box = button(page, "Stop work early").bounding_box()
    assert revision(page) == "1"
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] - 9, box["y"] + 9)
        page.wait_for_selector(SETTLED)
    assert revision(page) == "2"


def test_what_is_pressed_offline_is_said_not_to_have_been_sent(new_page, site):
    ada, bo, _ = table_for_two(new_page, site)
    from_menu(ada, "Ask to abandon the game")
    expect(button(bo, "Agree")).to_be_visible()
    bo.context.set_offline(True)
    button(bo, "Agree").click()
    expect(bo.locator("#refusal")).to_contain_text("that wasn't sent")
    bo.locator("#refusal button").click()
    button(bo, "Menu").click()
    button(bo, "Lend it to a bot").click()
    expect(bo.locator("#refusal")).to_contain_text("that wasn't sent")

    act(ada, "#pile-deck button")
    button(ada, "Chat").click()
    ada.get_by_label("Say something").fill("are you there?")
    button(ada, "Send").click()
    expect(ada.locator("#chat li")).to_have_count(1)
    bo.context.set_offline(False)
    expect(bo.locator("#missed li")).to_have_text(["Guest drew from the Home Office."])
    bo.reload()
    expect(bo.locator("#unread")).to_have_text("1 unread")
    button(bo, "Chat").click()
    expect(bo.locator("#unread")).to_be_empty()


def test_a_blocked_socket_is_named_as_the_cause(new_page, site):
    visitor = Visitor(site.url).as_guest()
    page = new_page(visitor)
    page.route_web_socket("**/ws/**", lambda socket: socket.close(code=1011))
    page.goto(f"/games/{visitor.host()}/")
    expect(page.locator("#offline")).to_contain_text("(a WebSocket) can't be opened")


def test_a_turn_link_opened_signed_out_leads_to_the_seat_and_a_deleted_name_leaves_the_table(new_page, site):
    leaver = Visitor(site.url).sign_up("Quitter")
    first, bo, key = table_for_two(new_page, site, leaver, spectators="on")
    first.close()
    page = sit(new_page(), key)
    page.locator("#watching").get_by_role("link", name="sign in").click()
    page.get_by_label("Name").fill("Quitter")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign in").click()
    page.wait_for_selector(SETTLED)
    act(page, "#pile-deck button")
    button(page, "Chat").click()
    page.get_by_label("Say something").fill("my own words")
    button(page, "Send").click()
    expect(bo.locator("#chat")).to_contain_text("my own words")
    page.close()
    leaver.post("/accounts/delete/", password=PASSWORD)
    expect(bo.locator("#chat li")).to_have_text(["Former player 1 left the site, and a bot has their railroad."])
    assert not re.search("Quitter|my own words", bo.content())


def test_a_costly_click_asks_first_whichever_control_makes_it(new_page, site):
    trains = [train("7", at=(0, 0)), train("10", mainline=0, left=1)]
    position = {"hands": [["extra16"]], "mainline": [{"card": "plains"}, {"card": "plains"}], "trains": trains}
    position["districts"] = [district({"at": [-2, 0], "card": "straight"})]
    position["trains"][0]["row"] = ["tank:empty", "engine", "tank:empty"]
    page = table_at(new_page, site, position)
    page.locator('[data-pick="card:extra16"]').click()
    act(page, button(page, "Call it now"))
    act(page, button(page, "End turn"))
    page.locator("#actions").get_by_role("button", name="Your Office, running east").click()
    expect(page.locator("#confirm")).to_contain_text("Train 10 will find every A/D track taken")
    button(page, "Go back").click()
    assert revision(page) == "2"

    fouled = district({"at": [-2, 0], "card": "straight", "cars": ["tank:empty"]})
    page = table_at(new_page, site, position | {"hands": [[]], "districts": [fouled], "trains": trains[1:]})
    for _ in range(4):
        button(page, "Hint").click()
        before = revision(page)
        button(page, "Do it").click()
        page.wait_for_selector(f'#confirm[open], #table:not([data-revision="{before}"]):not(.sending)')
        if page.locator("#confirm").is_visible():
            break
    expect(page.locator("#confirm")).to_contain_text("Train 10 will")


def test_lending_alone_waits_and_finishing_asks(new_page, site):
    page = table_at(new_page, site, {"stage": 12}, days=1)
    from_menu(page, "Lend it to a bot")
    expect(page.locator("#prompt")).to_have_text("The game is waiting")
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    page.locator("#actions").get_by_role("button", name="Let a bot finish").click()
    expect(page.locator("#result")).to_contain_text("guest, partly played by a bot")
    assert len(asked) == 1
