import json
import re

import pytest
from playwright.sync_api import expect

from stationmaster.site.learn.lessons import course
from stationmaster.site.learn.puzzles import collection
from tests.browser.table import (
    SETTLED,
    accessibility_faults,
    act,
    button,
    is_over,
    play_until,
    square,
    table_at,
)
from tests.support.site_process import Visitor

PHONE = (390, 844)
UNCOVERED = """(target) => {
    const box = target.getBoundingClientRect();
    return target.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
}"""


def follow_the_coach(page):
    """Click only what is ringed, which must be on the screen with nothing over it."""
    for _ in range(60):
        page.wait_for_selector(f"{SETTLED} :is(.coached, #coaching.passed)")
        if page.locator("#coaching.passed").count():
            return
        ringed = [target for target in page.locator(".coached").all() if target.evaluate(UNCOVERED)]
        assert ringed, page.locator("#say").inner_text()
        ringed[0].click()
    raise AssertionError("The lesson didn't end.")


def open_lesson(page, slug):
    page.goto("/learn/")
    button(page, course()[slug].title).click()
    page.wait_for_selector(".coached")
    return page


def test_a_newcomer_finds_the_first_lesson_and_passes_it(new_page):
    page = new_page()
    page.goto("/")
    page.get_by_label("Site").get_by_role("link", name="Learn").click()
    assert accessibility_faults(page) == []
    button(page, "Start the first lesson").click()
    page.wait_for_selector(".coached")
    assert accessibility_faults(page) == []
    follow_the_coach(page)
    button(page, "Next lesson").click()
    expect(page.locator("#coach")).to_contain_text("Lesson 2 of 10")
    page.goto("/learn/")
    expect(page.locator(".exercise").first).to_contain_text("Passed")


@pytest.mark.parametrize("slug", ["track", "run-around", "first-day"])
def test_on_a_phone_the_coach_points_at_the_right_piece_and_route(new_page, slug):
    follow_the_coach(open_lesson(new_page(size=PHONE), slug))


def test_a_wrong_turn_is_taken_back_from_the_coach(new_page):
    page = open_lesson(new_page(), "set-out")
    act(page, button(page, "End turn"))
    act(page, button(page, "Take it back"))
    expect(page.locator("#say")).to_contain_text("Click the train, then the Mine Tipple")


def test_the_coach_outlasts_lost_requests_and_a_day_that_runs_out_is_no_win(new_page):
    page = open_lesson(new_page(), "time")
    page.route("**/coach/", lambda route: route.abort("connectionreset"))
    act(page, button(page, "End turn").first)
    expect(page.locator("#coach")).to_contain_text("The coach can't be reached")
    page.unroute("**/coach/")
    page.wait_for_selector(".coached")
    open_lesson(page, "time")
    expect(page.locator("#clock")).to_contain_text("Stage 2")
    for _ in range(11):
        act(page, button(page, "End turn").first)
    expect(page.locator("#say")).to_contain_text("The Day is over, and not every goal was met")
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.locator("#prompt")).to_have_text("The Day is over")
    button(page, "Start again").dblclick()
    expect(page.locator("#say")).to_contain_text("You run the Depot")


def test_a_puzzle_is_failed_then_solved_and_its_solution_watched(new_page):
    page = new_page()
    page.goto("/puzzles/")
    page.get_by_role("button", name="Puzzle 1", exact=True).click()
    expect(page.locator("#coach")).to_contain_text("Leave the loaded boxcar at the Freight House")
    page.wait_for_selector(SETTLED)
    button(page, "Switch Train 10").click()
    for _ in range(6):
        act(page, page.locator(".square .choice").first)
    expect(page.locator("#coach")).to_contain_text("Not solved. There are no Moves left.")
    assert not re.search("end the turn|turn ends", page.locator(".now").inner_text(), re.IGNORECASE)
    with page.expect_navigation():
        button(page, "Try again").click()
    page.wait_for_selector(SETTLED)
    button(page, "Switch Train 10").click()
    *runs, set_out = collection()[1].save.moves[1:]
    for run in runs:
        act(page, square(page, *run["route"][-1]).locator(".choice"))
    act(page, f"[data-move='{json.dumps(set_out, separators=(',', ':'))}']")
    expect(page.locator("#coach")).to_contain_text("Solved in 2 Moves! There is no shorter way.")
    page.goto(page.get_by_role("link", name="Watch the solution").get_attribute("href"))
    page.get_by_label("Speed").select_option("10")
    page.locator("#play").click()
    expect(square(page, -1, -1).locator("> button")).to_have_accessible_name(re.compile("loaded boxcar"))


def test_the_daily_deal_is_played_to_the_leaderboard(new_page, site):
    # A deal that is known, and one Day long.
    site.manage(
        "shell",
        "--command",
        "from stationmaster.site.learn import daily; daily.DAYS = 1; "
        "deal = daily.todays_deal(); deal.seed = 'test'; deal.save()",
    )
    page = new_page(
        Visitor(site.url).sign_up("Ada"),
        permissions=["clipboard-read", "clipboard-write"],
        timezone_id="America/Phoenix",
        locale="en-US",
    )
    page.goto("/daily/")
    expect(page.locator("time").first).to_have_text(re.compile(r"\w+day,? 5:00\sPM MST"))
    button(page, "Play today's deal").click()
    act(page, page.locator(f"{SETTLED} #pile-deck button"))
    expect(button(page, "Undo")).to_have_count(0)
    play_until([page], lambda: is_over(page))
    earned = page.locator("#result tbody td b").inner_text()
    expect(page.get_by_role("link", name="Debrief")).to_have_count(0)
    page.get_by_role("link", name="The leaderboard").click()
    expect(page.locator(".leaders [aria-current] > *")).to_have_text(["1", "Ada", earned])
    expect(page.locator("#par")).to_have_text(re.compile(r"\d+"))
    button(page, "Copy it").click()
    expect(page.locator("#copied")).to_have_text("Copied.")
    assert f"{earned} Revenue, par " in page.evaluate("navigator.clipboard.readText()")
    assert accessibility_faults(page) == []


def test_notes_come_once_and_can_be_turned_off(new_page, site):
    page = table_at(new_page, site, {"hands": [["train6", "hotel"]]})
    expect(page.locator("#note")).to_contain_text("Each turn is one of")
    button(page, "Noted").click()
    expect(page.locator("#note")).to_contain_text("You hold a train card")
    page.reload()
    expect(page.locator("#note")).to_contain_text("A Modifier goes")
    button(page, "Menu").click()
    with page.expect_response("**/learn/notes/"):
        page.get_by_label("First-time notes").select_option("off")
    expect(page.locator("#note")).to_be_empty()
    page.reload()
    expect(page.get_by_label("First-time notes")).to_have_value("off")


def test_the_debrief_leads_back_to_just_before_a_collision(new_page, site):
    trains = [
        {"id": "8", "row": ["engine"], "seat": 0, "at": [-1, 0]},
        {"id": "10", "row": ["engine"], "mainline": 0, "left": 1},
    ]
    page = table_at(new_page, site, {"stage": 12, "hands": [[]], "trains": trains}, days=1)
    button(page, "End turn").first.click()
    button(page, "End the turn anyway").click()
    page.get_by_role("link", name="Debrief").click()
    expect(page.locator("#report")).to_contain_text("Train 10 ran into Train 8")
    assert accessibility_faults(page) == []
    button(page, "Play from here").click()
    expect(page.locator("#danger")).to_contain_text("Train 10 will collide with Train 8")
