"""The buttons that make several moves in one click."""

from playwright.sync_api import expect

from tests.browser.table import act, button, table_at
from tests.support.boards import district, office, spur, train


def test_a_last_discard_and_plain_work_take_a_click_each_and_a_win_offers_the_next_level(new_page, site):
    cards = [*spur("mineTipple", green=["hopper:loaded"]), office(green=["coach:loaded"])]
    cards[2]["cars"] = ["hopper:empty"]
    arriving = train("5", "engine", "coach:empty", mainline=1, left=1)
    position = {
        "stage": 12, "revenue": [99], "hands": [["depot", "hotel", "station"]], "districts": [district(*cards)],
        "trains": [arriving], "timetable": {}, "deck": ["depot"] * 6, "mainline": [{"card": "plains"}] * 2,
    }  # fmt: skip
    page = table_at(new_page, site, position, game_type="wayFreight", days=1)
    act(page, button(page, "Draw from the Home Office").first)
    act(page, button(page, "Hotel and end the turn"))
    expect(page.locator("#actions")).to_contain_text("1 act at the Depot and 1 act at the Mine Tipple")
    act(page, button(page, "Do all 2 acts"))
    expect(button(page, "Next level: ")).to_be_visible()
