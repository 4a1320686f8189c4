import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import SETTLED, accessibility_faults, button, is_over, play_until, table_at
from tests.support.replays import MARKUP, as_file, bots_game
from tests.support.site_process import PASSWORD, Visitor

PANELS = ("chart", "division", "districts", "hand", "piles", "history", "why", "timetable", "yards", "caption")


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def at_move(page, move):
    page.wait_for_selector(f'#table[data-ready][data-move="{move}"]')


def panels(page):
    """As text and labels, which don't depend on the order in which attributes were set."""
    read = """ids => ids.flatMap(id => [...document.querySelectorAll(`#${id}, #${id} *`)])
        .map(e => [e.id, e.getAttribute("class"), e.ariaLabel, e.textContent])"""
    return page.evaluate(read, PANELS)


def choose_file(page, content):
    page.get_by_label("A save file").set_input_files({"name": "a.json", "mimeType": "text/plain", "buffer": content})


def upload(page, content, title="From a file"):
    page.goto("/replays/upload/")
    choose_file(page, content)
    page.get_by_label("Title").fill(title)
    button(page, "Check and publish").click()


@pytest.fixture(scope="module")
def sample(site):
    """The address of the two-player game that a new site has."""
    return re.search(r'href="([^"]+)">Two bots', Visitor(site.url).get("/replays/").text)[1]


def test_from_the_end_of_a_game_to_a_visitors_fork(new_page, site):
    player = table_at(new_page, site, {"stage": 11, "hands": [[]]}, days=1)
    play_until([player], lambda: is_over(player))
    link(player, "Publish").click()
    player.get_by_label("Title").fill(MARKUP)
    assert accessibility_faults(player) == []
    button(player, "Publish").click()
    expect(player.get_by_text("Waiting for a curator")).to_be_visible()
    link(player, "Watch, and add notes").click()
    at_move(player, 0)
    button(player, "On a move").click()
    at_move(player, 1)
    button(player, "Note").click()
    player.get_by_label("Your note").fill(MARKUP)
    button(player, "Save the note").click()
    expect(player.locator("#note-text")).to_have_text(MARKUP)

    visitor = new_page()
    visitor.goto("/replays/")
    expect(link(visitor, MARKUP)).to_have_count(0)

    curator = new_page(Visitor(site.url).sign_up("Curator"))
    appoint = "u = User.objects.get(username='Curator'); u.is_staff = True; u.save(); u.groups.add(Group.objects.get())"
    site.manage(
        "shell", "-c", f"from accounts.models import User; from django.contrib.auth.models import Group; {appoint}"
    )
    curator.goto("/admin/replays/replay/")
    link(curator, "The queue: 1 waiting").click()
    for action, told in (("approve", "Approved 1 replay."), ("feature", "Featured 1 replay.")):
        curator.locator("#result_list tr", has_text="onerror").get_by_role("checkbox").check()
        curator.locator("select[name=action]").select_option(action)
        curator.locator("button[name=index]").click()
        expect(curator.get_by_text(told)).to_be_visible()
        curator.goto("/admin/replays/replay/")

    visitor.reload()
    link(visitor.get_by_role("region", name="Featured"), MARKUP).click()
    at_move(visitor, 0)
    visitor.get_by_label("Speed").select_option("10")
    visitor.locator("#play").click()
    expect(visitor.locator("#result-title")).to_be_visible()
    expect(button(visitor, "Play from here")).to_be_disabled()
    button(visitor, "Back a Stage").click()
    button(visitor, "Play from here").click()
    button(visitor, "Take the seat").click()
    visitor.wait_for_selector(SETTLED)
    expect(visitor.locator("#clock")).to_contain_text("Stage 12")
    play_until([visitor], lambda: is_over(visitor))


def test_five_bad_uploads_and_a_mended_one(new_page, site):
    page, save, sent = new_page(Visitor(site.url).sign_up("Ada")), bots_game(), []
    page.on("request", lambda request: request.method == "POST" and sent.append(request))
    refused = as_file(save, moves=[*save.moves[:2], {"type": "cargo.end"}, *save.moves[3:8]])
    for content, told in (
        (as_file(save).ljust(3 * 2**20), "over the limit of 2 MB"),
        ("Dear curator, I won.", "is not JSON"),
        (as_file(save)[:500], "is cut short"),
        (as_file(save, rules=99), "newer version"),
        (refused, "move 3 of 8"),
        (refused, "move 3 of 8"),
    ):
        upload(page, content.encode())
        expect(page.locator(".errorlist, .notice.error:visible")).to_contain_text(told)
    assert len(sent) == 5
    assert accessibility_faults(page) == []
    choose_file(page, as_file(save).encode())
    expect(page.get_by_label("Or paste a save")).to_be_disabled()
    button(page, "Check and publish").click()
    link(page, "Watch it").click()
    expect(page.locator(".billing .tag")).to_have_text(["Upload"])
    page.goto("/replays/mine/")
    expect(page.locator(".game-list .tag")).to_have_text(["Upload refused", "Waiting for a curator"])
    button(page, "Remove From a file").click()
    expect(page.locator(".game-list .tag")).to_have_text(["Waiting for a curator"])


def test_a_draft_belongs_to_its_move_and_outlasts_a_sign_out(new_page, site):
    page = new_page(Visitor(site.url).sign_up("Cy"))
    upload(page, as_file(bots_game(seed="notes")).encode())
    link(page, "Watch it").click()
    note = page.get_by_label("Your note")

    def open_note(move):
        page.get_by_role("slider").fill(str(move))
        at_move(page, move)
        button(page, "Note").click()

    at_move(page, 0)
    open_note(3)
    note.fill("A draft")
    page.keyboard.press("Escape")
    open_note(5)
    expect(note).to_have_value("")
    note.fill("Saved")
    button(page, "Save the note").click()
    expect(page.locator("#note-text")).to_have_text("Saved")
    at_move(page, 5)
    open_note(3)
    expect(note).to_have_value("A draft")
    page.keyboard.press("Escape")
    open_note(5)
    expect(note).to_have_value("Saved")
    note.fill("Typed while signed out")
    other = page.context.new_page()
    other.goto("/replays/")
    button(other, "Sign out").click()
    expect(link(other, "Sign in")).to_be_visible()
    button(page, "Save the note").click()
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Sign in, in a new tab").click()
    opened.value.get_by_label("Name").fill("Cy")
    opened.value.get_by_label("Password").fill(PASSWORD)
    button(opened.value, "Sign in").click()
    expect(button(opened.value, "Sign out")).to_be_visible()
    page.get_by_role("button", name="again").click()
    expect(page.locator("#note-text")).to_have_text("Typed while signed out")
    at_move(page, 5)


def test_keys_drive_the_viewer_after_a_click_and_a_fork_takes_the_watched_seat(new_page, sample):
    page = new_page()
    page.goto(f"{sample}?move=20")
    at_move(page, 20)
    seats, play = page.get_by_label("Whose view"), page.locator("#play")
    seats.select_option("1")
    for control in (seats, page.get_by_label("Speed"), button(page, "Yards"), page.locator("#office-0")):
        control.focus() if control.evaluate("control => control.matches('select')") else control.click(force=True)
        for key, move in (("ArrowLeft", 19), ("ArrowRight", 20)):
            page.keyboard.press(key)
            at_move(page, move)
    button(page, "Play from here").click()
    expect(page.get_by_label("Take over from")).to_have_value("1")
    button(page, "Close").click()
    for label in ("Pause", "Play"):
        page.keyboard.press("Space")
        expect(play).to_have_text(label)
    button(page, "Back a Day").click()
    at_move(page, 0)
    for key in ("Tab", "Tab", "Tab", "Tab", "Space"):
        page.keyboard.press(key)
    at_move(page, 1)
    expect(button(page, "On a move")).to_be_focused()
    expect(play).to_have_text("Play")


def test_keys_and_the_scrubber_show_what_the_address_would(new_page, sample):
    page, fresh = new_page(), new_page()
    page.goto(sample)
    at_move(page, 0)
    for key, when in (
        ("PageDown", "Day 2 of 2 · Stage 1"),
        ("Shift+ArrowRight", "Day 2 of 2 · Stage 2"),
        ("ArrowLeft", "Day 2 of 2 · Stage 1"),
        ("End", "Day 2 of 2 · Stage 12"),
        ("PageUp", "Day 2 of 2 · Stage 1"),
    ):
        page.keyboard.press(key)
        expect(page.locator("#clock")).to_have_text(when)
    page.get_by_label("Whose view").select_option("1")
    page.get_by_role("slider").fill("150")
    expect(page).to_have_url(re.compile(r"\?move=150&seat=1$"))
    fresh.goto(page.url)
    at_move(fresh, 150)
    assert panels(page) == panels(fresh)
    page.locator("#office-0 .cell-name").hover()
    expect(page.locator("#pointer")).to_contain_text("'s district.")


def test_a_mark_on_the_chart_goes_to_its_move(new_page, site):
    page = new_page(Visitor(site.url).sign_up("Bo"))
    moves = [{"type": "localOps.choose", "option": "draw"}, {"type": "card.play", "card": "station"}]
    upload(page, as_file(bots_game(), position={"hands": [["station"]]}, moves=moves).encode())
    link(page, "Watch it").click()
    at_move(page, 0)
    page.locator(".revenue a").click()
    expect(page.locator("#caption")).to_contain_text("upgraded the Office")


def test_an_exported_file_plays_with_no_network(new_page, sample, tmp_path):
    page = new_page()
    page.goto(f"{sample}?move=200")
    at_move(page, 200)
    button(page, "Share").click()
    with page.expect_download() as download:
        link(page, "Download a page that plays offline").click()
    download.value.save_as(tmp_path / "game.html")
    offline = new_page(offline=True)
    offline.goto((tmp_path / "game.html").as_uri())
    at_move(offline, 0)
    offline.keyboard.press("Space")
    expect(offline.locator("#count")).not_to_contain_text("Move 0 ")
    offline.get_by_role("slider").fill("200")
    at_move(offline, 200)
    assert panels(offline) == panels(page)


def test_the_embed_plays_on_another_page_even_if_denied_storage(new_page, sample, tmp_path):
    page = new_page()
    page.goto(sample)
    (tmp_path / "blog.html").write_text(page.get_by_label("To show it on your own page").input_value())
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw Error() }, configurable: true })"
    )
    page.goto((tmp_path / "blog.html").as_uri())
    embed = page.frame_locator("iframe")
    embed.locator("[data-ready] #play").click()
    expect(embed.locator("#count")).not_to_contain_text("Move 0 ")


@pytest.mark.parametrize(("size", "scheme"), [((1366, 768), "light"), ((390, 844), "dark")])
def test_the_gallery_and_the_viewer_fit_and_are_accessible(new_page, sample, size, scheme):
    page = new_page(size=size, color_scheme=scheme)
    for address in ("/replays/", f"{sample}?move=200"):
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") == size[0]
        assert accessibility_faults(page) == []
    expect(page.locator("#play")).to_be_in_viewport()
