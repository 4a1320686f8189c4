from playwright.sync_api import expect

from tests.browser.table import SETTLED, button
from tests.support.site_process import Visitor


def host_form(new_page, site, query=""):
    page = new_page(Visitor(site.url).as_guest())
    page.goto(f"/host/?game_type=shortLine&{query}")
    return page


def test_a_slow_answer_undoes_nothing_that_was_changed_meanwhile(new_page, site):
    page, held = host_form(new_page, site), []
    page.route("**/host/defaults/", lambda route: held.append(route), times=1)
    with page.expect_request("**/host/defaults/"):
        page.get_by_label("Players").select_option("3")
    page.get_by_label("Days").fill("2")
    page.get_by_label("Days").blur()
    while not held:
        page.wait_for_timeout(10)
    held[0].continue_()

    expect(page.get_by_label("Your game")).to_contain_text("3 players, 2 Days")
    expect(page.get_by_label("Revenue floor", exact=True)).to_have_value("12")


def test_the_deck_editor_deals_a_card_that_the_usual_deck_lacks(new_page, site):
    page = host_form(new_page, site, "size=1")
    page.get_by_text("Edit the deck").click()
    page.locator("#deck-editor input").evaluate_all("fields => fields.forEach((field) => field.value = 0)")
    page.get_by_label("Flying Switch").fill("12")
    page.get_by_label("Flying Switch").blur()
    expect(page.get_by_label("Your game")).to_contain_text("12 cards")

    button(page, "Deal the game").click()
    page.wait_for_selector(SETTLED)
    expect(page.locator("#hand .card").first).to_contain_text("Flying Switch")


def test_back_brings_the_form_as_it_was_left_with_a_summary_that_agrees(new_page, site):
    page = host_form(new_page, site)
    page.get_by_label("Players").select_option("3")
    page.get_by_label("Days").fill("2")
    page.get_by_label("Your name").fill("Bo")
    expect(page.get_by_label("Your game")).to_contain_text("3 players, 2 Days")
    button(page, "Open the table").click()
    expect(page.locator("#seats li").first).to_contain_text("Bo")

    page.go_back()
    expect(page.get_by_label("Your game")).to_contain_text("3 players, 2 Days")
    expect(page.get_by_label("Players")).to_have_value("3")
    expect(page.get_by_label("Revenue floor", exact=True)).to_have_value("12")
    page.get_by_label("Players").select_option("2")
    expect(page.get_by_label("Revenue floor", exact=True)).to_have_value("8")
