"""The cards played on an opponent, their defences, and those that only an edited deck deals."""

import pytest
from playwright.sync_api import expect

from stationmaster.engine.edition1 import EDITION_1
from tests.browser.table import act, table_at
from tests.support.boards import card, district, spur, train

OWN = district(
    *spur("freightHouse"),
    card("straight", (-1, 0), enhancements=["interlocking"]),
    card("straight", (-3, 0), enhancements=["railroadCrossing"]),
    card("turnoutLeft", (3, 0), "nw"),
    card("turnoutRight", (4, 0), "sw"),
    limits=(-7, 7),
)
ON_AN_OPPONENT = [*EDITION_1.space_use, *EDITION_1.actions]
AT_HOME = ["sharpCurveLeft", "sharpCurveRight", "facingPointLocks", "waterColumn", "overpass"]
DISPATCHING = ["telegraph", "telephone", "radio"]


def test_the_lists_leave_out_no_card_that_the_usual_deck_lacks():
    undealt = {key for key, listed in EDITION_1.cards.items() if not listed.copies}
    # The Flying Switch needs a Switch turn, and has a test of its own.
    assert undealt - {*ON_AN_OPPONENT, *AT_HOME, *DISPATCHING} == {"flyingSwitch"}


@pytest.mark.parametrize("keys", [ON_AN_OPPONENT, AT_HOME + DISPATCHING], ids=["on an opponent", "at home"])
def test_each_is_played_by_clicking(new_page, site, keys):
    position = {
        "seating": [0, 1],
        "superintendent": 0,
        "phase": "mainline",
        "hands": [keys, []],
        "districts": [OWN, district(limits=(-6, 6))],
        "trains": [train("10", "boxcar:loaded", "tank:empty", "engine", mainline=1, left=1)],
    }
    page = table_at(new_page, site, position, "quick")
    for key in keys:
        in_hand = page.locator(f'#hand [data-pick="card:{key}"]')
        in_hand.click()
        ways = f'.square .choice:visible, [data-offer="card:{key}"] [data-move*="card.play"]'
        act(page, page.locator(ways).first)
        expect(in_hand).to_have_count(0)
        expect(page.locator("#history li").first).to_contain_text(EDITION_1.names[key])
