"""Following the game, and keeping one's place in it."""

import json
import re

from playwright.sync_api import expect

from tests.browser.table import SETTLED, act, button, play_until, revision, shows, sit, square, table_at, wait_past
from tests.support.boards import spur, train
from tests.support.site_process import Visitor

PLAINS = [{"card": "plains"}] * 2


def two_people(new_page, site):
    first, second = Visitor(site.url).as_guest(), Visitor(site.url).as_guest()
    position = {"seating": [0, 1], "superintendent": 0, "hands": [["waitingArea"], []]}
    key = first.host(second, position=json.dumps(position))
    return sit(new_page(first), key), sit(new_page(second), key), key


def test_a_half_made_move_outlasts_chat_another_tab_and_a_reconnect(new_page, site):
    page, other, key = two_people(new_page, site)
    page.get_by_label("Zoom").select_option("150")
    page.locator('[data-pick="card:waitingArea"]').click()
    button(page, "Chat").click()
    page.get_by_label("Say something").fill("half a thou")
    page.set_viewport_size({"width": 1100, "height": 640})
    page.locator("#map-scroll").evaluate("map => map.scrollTop = 30")

    def nothing_was_wiped():
        expect(page.locator(".square.lit")).to_have_count(6)
        expect(page.get_by_label("Say something")).to_have_value("half a thou")
        expect(page.get_by_label("Say something")).to_be_focused()
        assert page.locator("#map-scroll").evaluate("map => map.scrollTop") == 30
        assert square(page, 0, 0).bounding_box()["width"] == 270

    button(other, "Chat").click()
    other.get_by_label("Say something").fill("<b>Your go</b>")
    other.keyboard.press("Enter")
    expect(page.locator("#chat")).to_have_text("Guest 2 <b>Your go</b>")
    expect(other.get_by_label("Say something")).to_have_value("")
    nothing_was_wiped()

    before = revision(page)
    second_tab = sit(page.context.new_page(), key)
    act(second_tab, "#pile-deck button")
    second_tab.close()
    wait_past(page, before)
    expect(page.locator("#hand .card")).to_have_count(2)
    nothing_was_wiped()

    site.kill()
    expect(page.locator("#offline")).to_be_visible()
    site.start()
    page.wait_for_selector(SETTLED)
    nothing_was_wiped()
    act(page, square(page, 0, 1).locator(".choice"))
    shows(other, 0, 1, "Waiting Area; serves 0,0")


def test_the_table_says_who_is_away_and_what_they_missed(new_page, site):
    page, other, key = two_people(new_page, site)
    expect(page.locator("#absent")).to_be_empty()
    other.goto("/games/")
    expect(page.locator("#absent")).to_have_text("Guest 2 is not connected.")
    act(page, "#pile-deck button")
    act(page, button(page, "End turn"))

    other.reload()
    expect(other.locator(".my-turn", has_text="Guest, Guest 2")).to_contain_text("Your turn")
    sit(other, key)
    expect(other.locator("#missed li")).to_have_text(["Guest drew from the Home Office."])
    expect(other).to_have_title("Your turn · Short Line · Station Master")
    expect(page.locator("#absent")).to_be_empty()


def test_each_phase_and_step_gets_a_beat_which_can_be_skipped(new_page, site):
    position = {"hands": [[]], "mainline": PLAINS, "trains": [train("9", mainline=1), train("10", mainline=0)]}
    page = table_at(new_page, site, position, page_options={"pace": "slow"})
    page.evaluate("""() => {
        window.beats = [];
        document.addEventListener("table:frame", (event) =>
            beats.push(event.detail.say ?? document.querySelector("#phases [aria-current]").textContent));
    }""")
    act(page, button(page, "End turn"))
    arrivals = ["Train 9 arrived at Guest's Office.", "Train 10 arrived at Guest's Office."]
    assert page.evaluate("beats") == [
        "New Train",
        "Mainline",
        *arrivals,
        "Cargo",
        "Supervisor Shift",
        "Local Operations",
    ]
    expect(page.locator("#announcer p")).to_have_text(arrivals)

    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    button(page, "End turn").click()
    button(page, "Skip").click()
    expect(page.locator("#clock")).to_contain_text("Stage 3")


def test_a_train_runs_along_its_rails_unless_motion_is_reduced(new_page, site):
    position = {"hands": [[]], "districts": [{"limits": [-1, 2], "cards": spur()}], "trains": [train("10", at=(0, 0))]}
    runs = {}
    for motion in ("no-preference", "reduce"):
        page = table_at(new_page, site, position, page_options={"pace": "normal", "reduced_motion": motion})
        page.evaluate("""() => {
            const animate = Element.prototype.animate;
            window.paths = [];
            Element.prototype.animate = function (frames, timing) {
                if (this.matches(".running")) paths.push(frames.transform);
                return animate.call(this, frames, timing);
            };
        }""")
        square(page, 0, 0).locator(".train").click()
        act(page, square(page, 2, -1).locator(".choice"))
        runs[motion] = page.evaluate("paths")
    assert runs["reduce"] == []
    assert [(path[0], path[-1]) for path in runs["no-preference"]] == [("translate(-200%, -100%)", "translate(0%, 0%)")]


def test_preferences_are_remembered_and_sound_starts_off(new_page, site):
    page = table_at(new_page, site, {"hands": [[]]})
    page.context.add_init_script("""
        window.tones = 0;
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (when) { tones++; start.call(this, when); };
    """)
    page.reload()
    page.wait_for_selector(SETTLED)
    act(page, button(page, "End turn"))
    assert page.evaluate("tones") == 0

    button(page, "Menu").click()
    chosen = {"Sound": "on", "Look": "dark", "Pace": "fast", "Map follows": "off"}
    for label, value in chosen.items():
        page.get_by_role("combobox", name=label).select_option(value)
    page.reload()
    page.wait_for_selector(SETTLED)
    act(page, button(page, "End turn"))
    assert page.evaluate("tones") > 0
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    button(page, "Menu").click()
    for label, value in chosen.items():
        expect(page.get_by_role("combobox", name=label)).to_have_value(value)


def test_a_screen_built_move_by_move_reads_as_a_fresh_one_does(new_page, site):
    page = table_at(new_page, site, {"stage": 9, "timetable": {"10": "5", "1": "8"}}, "quick", seed="following")

    def panels():
        page.wait_for_selector(f"{SETTLED}:has(#prompt[data-turn=mine])")
        shown = "#history, #division, #why, #timetable, #yards, #facilities, #districts, #hand"
        return page.locator(shown).all_text_contents()

    play_until([page], lambda: re.search(r"Day 2 .* Stage [2-9]", page.locator("#clock").inner_text()))
    for undo in (False, True):
        if undo:
            act(page, button(page, "Undo"))
        built = panels()
        page.reload()
        assert panels() == built


def test_a_drawn_card_takes_its_place_among_the_picks_without_the_rest_being_sent(new_page, site):
    position = {"hands": [["depot"]], "trains": [train("10", at=(0, 0))]}
    page, heard = table_at(new_page, site, position, trackSupply="deck", startingOffice="depot"), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: heard.append(frame)))
    page.reload()
    page.wait_for_selector(SETTLED)
    act(page, "#pile-deck button")
    # No Depot is dealt where Offices start as Depots, so this is another card.
    drawn = page.locator("#hand .card").first.get_attribute("data-pick")
    order = page.locator("#picks > *").evaluate_all("offers => offers.map(offer => offer.dataset.offer)")
    assert order == ["card:depot", drawn, "agent", "train:10"]
    (sent,) = [frame for frame in heard if f'data-offer="{drawn}"' in frame]
    assert 'id="picks"' not in sent


def test_two_tabs_of_one_player_take_turns_at_one_seat(new_page, site):
    page, other, key = two_people(new_page, site)
    tab = sit(page.context.new_page(), key)
    act(tab, "#pile-deck button")
    expect(page.locator("#hand .card")).to_have_count(2)
    act(page, button(page, "End turn"))
    expect(tab.locator("#prompt")).to_have_text("Waiting for Guest 2")
    assert tab.locator("#hand").inner_text() == page.locator("#hand").inner_text()

    tab.close()
    act(other, button(other, "End turn"))
    expect(page.locator("#clock")).to_contain_text("Stage 2")
    expect(other.locator("#absent")).not_to_contain_text("Guest")
