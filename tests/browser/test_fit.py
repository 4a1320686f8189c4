"""The map's Fit zoom, and what floats over the table on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import button, sit, table_at
from tests.support.boards import district, office, spur
from tests.support.site_process import Visitor

CLIPPED = """() => {
    const frame = document.getElementById("map-scroll").getBoundingClientRect();
    const boxes = [...document.querySelectorAll(".square:not(.empty)")].map((card) => card.getBoundingClientRect());
    const cut = (box) => box.x < frame.x || box.right > frame.right || box.y < frame.y || box.bottom > frame.bottom;
    return boxes.filter(cut).length;
}"""


@pytest.mark.parametrize("size", [(1366, 768), (1024, 768), (390, 844)])
def test_fit_shows_every_card_of_a_way_freight_district(new_page, site, size):
    visitor = Visitor(site.url).as_guest()
    page = sit(new_page(visitor, size=size), visitor.host(game_type="wayFreight", seed="fit"))
    assert page.evaluate(CLIPPED) == 0
    assert page.locator(".square").first.bounding_box()["width"] >= 42


def test_on_a_phone_a_note_leaves_back_clear_and_rival_choices_get_room(new_page, site):
    position = {"hands": [["train8"]], "districts": [district(*spur("mineTipple"), office())]}
    page = table_at(new_page, site, position, page_options={"size": (390, 600)})
    expect(page.locator("#note")).to_contain_text("First time")
    page.locator('[data-pick="card:train8"]').click()
    note = page.locator("#note").bounding_box()
    assert button(page, "Back").bounding_box()["y"] >= note["y"] + note["height"]

    page.locator("#supply-turnoutRight").click()
    assert page.locator(".square .choice + .choice").first.bounding_box()["width"] >= 42
