from playwright.sync_api import expect

from tests.browser.table import accessibility_faults, act, button, revenue, shows, table_at
from tests.support.boards import district, spur, train
from tests.support.site_process import Visitor


def test_a_hint_says_what_and_why_and_can_be_taken(new_page, site):
    position = {"phase": "cargo", "hands": [[]], "trains": [train("5", "engine", "coach:loaded", at=(0, 0))]}
    page = table_at(new_page, site, position)
    button(page, "Hint").click()
    expect(page.locator("#advice li")).to_contain_text("Depot: Detrain Train 5 (+1). ")
    assert accessibility_faults(page) == []
    act(page, button(page, "Do it"))
    expect(revenue(page)).to_have_text("1 Revenue,")
    expect(page.locator("#advice")).to_be_empty()


def test_hints_are_off_against_other_people(new_page, site):
    page = table_at(new_page, site, {"seating": [0, 1], "superintendent": 0}, Visitor(site.url).as_guest())
    expect(page.locator("#prompt")).to_have_attribute("data-turn", "mine")
    expect(button(page, "Hint")).to_have_count(0)


def test_the_planner_previews_the_shortest_way_and_runs_it_as_one_step(new_page, site):
    cards = [*spur("mineTipple"), {"at": [0, 1], "card": "straight"}]
    position = {
        "hands": [[]],
        "districts": [district(*cards)],
        "trains": [train("10", "engine", "hopper:empty", at=(0, 0))],
    }
    page = table_at(new_page, site, position)
    page.get_by_text("Switching planner").click()
    page.locator("#planner [name=to]").select_option(label="Straight at 0,1")
    button(page, "Find the shortest way").click()
    expect(page.locator("#advice")).to_contain_text("With this track and these trains, there is no way")

    page.locator("#planner [name=to]").select_option(label="Mine Tipple at 2,-1")
    button(page, "Find the shortest way").click()
    expect(page.locator("#advice li b")).to_have_text(
        ["Move Train 10 to 2,-1.", "Set out an empty hopper.", "Move Train 10 to 0,0."]
    )
    page.locator("#advice li").first.hover()
    expect(page.locator(".on-route")).to_have_count(3)
    act(page, button(page, "Do it"))
    shows(page, 2, -1, "Mine Tipple; standing: empty hopper")
    act(page, button(page, "Undo"))
    shows(page, 2, -1, "Mine Tipple")


def test_par_and_its_replay_follow_a_solitaire_game(new_page, site):
    position = {"stage": 12, "hands": [[]], "trains": [train("5", "engine", "coach:loaded", mainline=1, left=1)]}
    page = table_at(new_page, site, position, days=1)
    act(page, button(page, "End turn"))
    act(page, button(page, "Stop work early"))
    expect(page.locator("#par")).to_contain_text("Par is 1")
    page.get_by_role("link", name="Watch how").click()
    expect(page.locator("#chart")).to_be_visible()


def test_the_host_form_measures_unusual_settings_and_offers_a_fair_floor(new_page, site):
    page = new_page(Visitor(site.url).as_guest())
    page.goto("/host/?game_type=shortLine&size=1&days=1&freightPerLoad=2&minCombinedRevenue=500")
    expect(page.locator(".odds")).to_contain_text("reached this floor in 0%", timeout=60_000)
    button(page, "Use a fair floor").click()
    expect(page.get_by_label("Revenue floor", exact=True)).not_to_have_value("500")
    expect(page.get_by_label("Revenue for a load")).to_have_value("2")
