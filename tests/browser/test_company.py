"""Playing with other people."""

import json
import re
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.browser.table import SETTLED, accessibility_faults, act, button, is_over, revision, sit, wait_past
from tests.support.site_process import PASSWORD, Visitor

IN_ORDER = {"seating": [0, 1], "superintendent": 0, "hands": [["hotel"], ["radio"]]}


def table_for_two(new_page, site, first=None, board=None, **settings):
    first, second = first or Visitor(site.url).as_guest(), Visitor(site.url).as_guest()
    key = first.host(second, position=json.dumps(IN_ORDER | (board or {})), **settings)
    return sit(new_page(first), key), sit(new_page(second), key), key


def from_menu(page, name):
    button(page, "Menu").click()
    act(page, page.locator("#menu").get_by_role("button", name=name))
    page.keyboard.press("Escape")


def saved_moves(page, key):
    return page.request.get(f"/games/{key}/save/").json()["moves"]


def test_the_list_of_open_tables_is_live_and_a_guest_can_join_be_removed_and_see_it_cancelled(new_page, site):
    ada = Visitor(site.url).sign_up("Lister")
    guest = new_page()
    guest.goto("/join/")
    expect(guest.get_by_text("None just now")).to_be_visible()
    host = new_page(ada)
    host.goto(ada.post("/host/", size=3, listed="on").url)
    guest.get_by_role("link", name="Lister").click()
    guest.get_by_label("Your name").fill("<Di>")
    button(guest, "Sit down").click()
    button(host, "Remove <Di>").click()
    expect(button(guest, "Sit down")).to_be_visible()
    button(host, "Cancel the table").click()
    expect(guest.get_by_role("alert")).to_have_text("That table has closed.")


def test_undo_is_free_then_needs_agreement_and_cannot_be_doubled(new_page, site):
    ada, bo, _ = table_for_two(new_page, site)
    act(ada, "#pile-deck button")
    ada.locator('[data-pick="card:hotel"]').first.click()
    act(ada, ada.locator(".square .choice").first)
    before = revision(ada)
    button(ada, "Undo").dblclick(delay=150)
    wait_past(ada, before)
    expect(ada.locator("#hand .card")).to_have_count(2)
    expect(bo.locator("#proposal")).to_be_empty()

    act(ada, button(ada, "Ask to undo"))
    expect(ada.locator("#proposal")).to_contain_text("Waiting for Guest 2")
    expect(bo.locator("#proposal")).to_contain_text("Guest asks to take back 2 moves. That undoes: Guest drew")
    assert accessibility_faults(bo) == []
    button(bo, "Agree").click()
    expect(ada.locator("#hand .card")).to_have_count(1)
    expect(bo.locator("#chat li")).to_have_text(["Guest took back 2 moves.", "Guest took back 1 move."])


def test_a_spectator_sees_the_game_and_no_hand(new_page, site):
    ada, _, key = table_for_two(new_page, site, spectators="on")
    watcher = sit(new_page(), key)
    act(ada, "#pile-deck button")
    expect(watcher.locator("#history")).to_contain_text("Guest drew from the Home Office.")
    expect(watcher.locator("#hand")).to_contain_text("Every hand is hidden")
    assert "card:hotel" not in watcher.content()
    watcher.locator("#pile-deck button").click()
    expect(watcher.locator("#refusal")).to_contain_text("You are watching this game")


def test_one_device_hides_each_hand_between_turns(new_page, site):
    ada = Visitor(site.url).sign_up("Sharer")
    page = new_page(ada)
    page.goto(ada.post("/host/", game_type="shortLine", size=2, position=json.dumps(IN_ORDER)).url)
    page.get_by_label("Someone at this device").fill("Bo")
    button(page, "Seat them").click()
    button(page, "Start the game").click()
    page.wait_for_selector(SETTLED)
    assert "card:hotel" not in page.content()

    button(page, "I am Sharer").click()
    page.locator('[data-pick="card:hotel"]').hover()
    expect(page.locator("#pointer")).to_contain_text("Hotel")
    act(page, "#pile-deck button")
    act(page, button(page, "End turn"))
    expect(page.locator("#prompt")).to_have_text("Pass the device to Bo")
    assert not re.search("card:hotel|card:radio|drew the|<b>Hotel\\.", page.content())
    button(page, "I am Bo").click()
    expect(page.locator("#hand .card")).to_have_text([re.compile("Radio")])


def test_standing_orders_lending_resigning_and_turn_times(new_page, site):
    ada, bo, key = table_for_two(new_page, site, board={"timetable": {"1": "10"}})
    for page in (ada, bo):
        from_menu(page, "Pick cars for me: off")
    expect(bo.locator("#chat")).to_be_empty()
    for page in (ada, bo):
        expect(page.locator("#prompt")).to_have_text("Your turn")
        act(page, button(page, "End turn"))
    expect(ada.locator("#history")).to_contain_text("Train 10 was made up")

    from_menu(ada, "Lend it to a bot")
    expect(bo.locator("#prompt")).to_have_text("Your turn")
    expect(ada.locator("#prompt")).to_have_text("A bot has your railroad")
    act(ada, ada.locator("#actions").get_by_role("button", name="Take my railroad back"))
    bo.on("dialog", lambda dialog: dialog.accept())
    from_menu(bo, "Resign")
    expect(ada.locator("#prompt")).to_have_text("Your turn")
    expect(bo.locator("#actions")).to_contain_text("You resigned")
    ada.goto(f"/games/{key}/history/")
    expect(ada.get_by_role("region", name="How long turns take").get_by_role("row")).to_have_count(3)


def test_the_table_gives_a_bot_an_absent_players_seat_and_agrees_to_abandon(new_page, site):
    ada, bo, key = table_for_two(new_page, site)
    button(bo, "Menu").click()
    button(bo, "Ask to give an absent player's seat to a bot").click()
    expect(bo.locator("#refusal")).to_contain_text("waiting 2 days")

    site.kill()
    with closing(sqlite3.connect(site.data / "stationmaster.sqlite3")) as database, database:
        database.execute("UPDATE games_table SET updated = datetime('now', '-3 days') WHERE key = ?", [key])
    expect(bo.locator("#offline")).to_be_visible()
    site.start()
    for page in (ada, bo):
        page.wait_for_selector(SETTLED)
    from_menu(bo, "Ask to give an absent player's seat to a bot")
    expect(ada.locator("#prompt")).to_have_text("A bot has your railroad")

    expect(bo.locator("#prompt")).to_have_text("Your turn")
    act(ada, ada.locator("#actions").get_by_role("button", name="Take my railroad back"))
    from_menu(bo, "Ask to abandon the game")
    expect(ada).to_have_title(re.compile("^Your answer"))
    button(ada, "Agree").click()
    expect(bo.locator("#result-title")).to_have_text("Abandoned")
    expect(bo.locator("#players .acting, #phases [aria-current]")).to_have_count(0)
    expect(bo.locator("#result-dialog").get_by_role("link", name="Download the save")).to_be_visible()
    for link in bo.locator("#result-dialog a:visible").all():
        assert bo.request.get(link.get_attribute("href")).ok


def test_a_move_sent_as_the_server_dies_lands_once_or_is_said_not_to_have(new_page, site):
    visitor = Visitor(site.url).as_guest()
    key = visitor.host(position='{"hands": [[]]}')
    page = sit(new_page(visitor), key)

    with site.frozen():
        page.locator("#pile-deck button").click()
        site.kill()
    expect(page.locator("#offline")).to_be_visible()
    site.start()
    expect(page.locator("#refusal")).to_contain_text("didn't reach the table")
    assert saved_moves(page, key) == []

    # This time the move is stored, and it is the answer that is lost.
    page.evaluate("""() => {
        const lose = (event) => {
            event.preventDefault();
            event.stopPropagation();
            window.lost ||= event.detail.message.includes('data-revision="1"');
        };
        const stop = () => document.removeEventListener("htmx:wsBeforeMessage", lose, true);
        document.addEventListener("htmx:wsBeforeMessage", lose, true);
        document.addEventListener("htmx:wsClose", stop);
    }""")
    page.locator("#pile-deck button").click()
    while not page.evaluate("window.lost"):
        page.wait_for_timeout(20)
    site.kill()
    site.start()
    expect(page.locator("#hand .card")).to_have_count(1)
    expect(page.locator("#refusal")).to_be_empty()
    assert len(saved_moves(page, key)) == 2


def test_a_hidden_tab_is_notified_of_its_turn(new_page, site):
    ada, bo, key = table_for_two(new_page, site)
    bo.context.add_init_script("""
        window.told = [];
        window.Notification = class {
            static permission = "granted";
            static requestPermission() {}
            constructor(title) { told.push(title); }
        };
        Object.defineProperty(document, "hidden", { get: () => true });
    """)
    sit(bo, key)
    button(bo, "Menu").click()
    bo.get_by_role("combobox", name="Notify me").select_option("on")
    act(ada, button(ada, "End turn"))
    expect(bo).to_have_title(re.compile("^Your turn"))
    assert bo.evaluate("told") == ["Your turn in Station Master"]


def test_a_rematch_and_a_deleted_accounts_old_game(new_page, site):
    leaver = Visitor(site.url).sign_up("Leaver")
    ada, bo, key = table_for_two(new_page, site, leaver, {"stage": 12}, days=1)
    for page in (ada, bo):
        expect(page.locator("#prompt")).to_have_text("Your turn")
        act(page, button(page, "End turn"))
    button(ada, "The same deal again").click()
    expect(bo.locator("#rematch")).to_contain_text("Leaver has opened a rematch, with the same deal.")
    button(bo, "Join the rematch").click()
    for page in (ada, bo):
        page.wait_for_selector("#seats")
    assert ada.url == bo.url

    ada.get_by_role("link", name="Leaver").click()
    assert accessibility_faults(ada) == []
    with ada.expect_download() as download:
        ada.get_by_role("link", name="Download all my data").click()
    assert len(json.loads(download.value.path().read_text())["games"]) == 2
    ada.get_by_role("link", name="Delete my account").click()
    ada.get_by_label("Your password").fill(PASSWORD)
    button(ada, "Delete my account").click()
    expect(ada.get_by_role("alert")).to_have_text("Your account is deleted.")

    expect(bo.locator("#seats")).not_to_contain_text("Leaver")
    sit(bo, key)
    assert is_over(bo)
    expect(bo.locator("#result")).to_contain_text("Former player 1")
    assert "Leaver" not in bo.content()
    assert len(saved_moves(bo, key)) == 4
