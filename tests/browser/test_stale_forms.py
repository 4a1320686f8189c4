from playwright.sync_api import expect

from tests.browser.table import button
from tests.browser.test_replays import at_move, link, upload
from tests.support.replays import as_file, bots_game
from tests.support.site_process import Visitor


def test_an_old_tab_neither_republishes_a_replay_nor_overwrites_a_note(new_page, site):
    old = new_page(Visitor(site.url).sign_up("Tabitha"))
    new = old.context.new_page()
    upload(old, as_file(bots_game(seed="tabs")).encode())
    link(old, "Watch it").click()
    at_move(old, 0)
    address = old.url.split("?")[0]

    def write(page, text):
        at_move(page, 5)
        button(page, "Note").click()
        page.get_by_label("Your note").fill(text)

    for page in (old, new):
        page.goto(f"{address}?move=5")
    write(old, "Mine")
    write(new, "Theirs,\non two lines")
    button(new, "Save the note").click()
    expect(new.locator("#note-text")).to_contain_text("Theirs")
    # The draft still began from no note.
    old.reload()
    at_move(old, 5)
    button(old, "Note").click()
    button(old, "Save the note").click()
    expect(old.locator(".errorlist")).to_contain_text("Theirs, on two lines")
    expect(old.get_by_label("Your note")).to_have_value("Mine")
    old.get_by_label("Your note").fill("Both,\nmerged")
    button(old, "Save the note").click()
    at_move(old, 5)
    button(old, "Note").click()
    expect(old.get_by_label("Your note")).to_have_value("Both,\nmerged")
    old.get_by_label("Your note").fill("Last")
    button(old, "Save the note").click()
    expect(old.locator("#note-text")).to_have_text("Last")

    for page in (old, new):
        page.goto(f"{address}edit/")
    button(new, "Withdraw").click()
    expect(new.get_by_label("Who may watch")).to_have_value("nobody")
    old.get_by_label("Description").fill("Later")
    button(old, "Save").click()
    expect(old.get_by_text("Nobody can watch or download it.")).to_be_visible()
    expect(old.get_by_label("Description")).to_have_value("Later")
    new.get_by_label("Description").fill("Other")
    button(new, "Save").click()
    expect(new.locator(".errorlist")).to_contain_text("“Later”")
