"""Every kind of move, made on the board."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import act, button, revenue, shows, square, table_at
from tests.support.boards import card, district, spur, train

PLAINS = [{"card": "plains"}] * 2
RIVALS = {"seating": [0, 1], "superintendent": 0}


def hand(page, key):
    return page.locator(f'#hand [data-pick="card:{key}"]')


def history(page):
    return page.locator("#history")


def test_building_a_spur_and_earning_revenue_for_a_load(new_page, site):
    held = train("10", "caboose", "engine", "hopper:empty", at=(0, 0))
    position = {"hands": [["turnoutRight", "curveRight", "mineTipple"]], "trains": [held], "mainline": PLAINS}
    page = table_at(new_page, site, position, trackSupply="deck")

    hand(page, "turnoutRight").click()
    act(page, square(page, 1, 0).get_by_role("button", name="west to south"))
    hand(page, "curveRight").click()
    expect(page.locator(".square.lit")).to_have_count(1)
    act(page, square(page, 1, -1).locator(".choice"))
    hand(page, "mineTipple").click()
    act(page, square(page, 2, -1).locator(".choice"))
    shows(page, 1, -1, "Right-Hand Curve; north to east")
    act(page, button(page, "End turn"))

    square(page, 0, 0).locator(".train").click()
    square(page, 2, -1).locator(".choice").hover()
    expect(page.locator(".on-route")).to_have_count(3)
    expect(page.locator("#pointer")).to_contain_text("For 1 Move")
    act(page, square(page, 2, -1).locator(".choice"))
    act(page, square(page, 2, -1).locator('[data-spot="cut:10:east:1"]'))
    act(page, square(page, 0, 0).locator(".choice"))
    shows(page, 2, -1, "Mine Tipple; standing: empty hopper")
    expect(page.locator("#prompt")).to_have_text("Switching: 4 Moves left")
    act(page, button(page, "End turn"))

    button(page, "Stock or clear a box").click()
    act(page, square(page, 2, -1).get_by_role("button", name="Stock a hopper load"))
    for work in ("Start loading a hopper", "Push MEN to AT", "Push AT to WORK"):
        act(page, square(page, 2, -1).get_by_role("button", name=work))
        act(page, button(page, "End turn"))
    expect(revenue(page)).to_have_text("0 Revenue,")
    act(page, square(page, 2, -1).get_by_role("button", name="Finish loading"))
    expect(revenue(page)).to_have_text("1 Revenue,")
    shows(page, 2, -1, "Mine Tipple; standing: loaded hopper")


def test_making_up_a_train_and_ruling_on_its_clearance(new_page, site):
    ahead = train("12", "engine", mainline=0, left=2)
    position = {"hands": [[]], "timetable": {"1": "8"}, "trains": [ahead], "mainline": [{"card": "tunnel"}, PLAINS[0]]}
    page = table_at(new_page, site, position)
    act(page, button(page, "End turn"))
    act(page, button(page, "Loaded coach"))
    expect(button(page, "Empty coach")).to_have_count(0)
    act(page, button(page, "Empty reefer"))

    expect(page.locator("#prompt")).to_have_text("May Train 8 follow?")
    expect(page.locator("#actions .train-line")).to_have_count(2)
    expect(page.locator("#actions")).to_contain_text("Train 8 would collide with Train 12 on the Tunnel at once")
    act(page, button(page, "Deny"))
    expect(history(page)).to_contain_text("denied Train 8 clearance")
    expect(page.locator("#end-west").get_by_role("button", name="Train 8, eastbound, 2 cars")).to_be_visible()


def test_starting_an_extra_from_the_division_map(new_page, site):
    page = table_at(new_page, site, {"hands": [["extra22"]], "mainline": PLAINS})
    hand(page, "extra22").click()
    act(page, button(page, "Call it now"))
    act(page, button(page, "End turn"))
    act(page, page.locator("#office-0").get_by_role("button", name="running west"))
    shows(page, 0, 0, "Depot; Extra 22, westbound: engine, caboose")


def test_playing_cards_on_an_opponent(new_page, site):
    theirs = district(card("straight", (1, 0)), limits=(-1, 2))
    cards = ["cityBlocks", "railroadCrossing", "derail", "perDiemInventory"]
    position = RIVALS | {"hands": [cards, []], "districts": [{}, theirs], "trains": [train("9", at=(0, 0), seat=1)]}
    page = table_at(new_page, site, position, "quick")

    hand(page, "cityBlocks").click()
    act(page, square(page, 1, 1, seat=1).locator(".choice"))
    shows(page, 1, 1, "City Blocks", seat=1)
    hand(page, "railroadCrossing").click()
    act(page, square(page, 1, 0, seat=1).locator(".choice"))
    hand(page, "derail").click()
    act(page, page.locator("#division").get_by_role("button", name="Train 9"))
    hand(page, "perDiemInventory").click()
    act(page, button(page, "On Quick Bot, who loses 0"))
    expect(history(page)).to_contain_text("played Derail on Train 9, in Quick Bot's district")
    shows(page, 1, 0, "Straight; Railroad Crossing", seat=1)


def test_a_hotbox_names_its_car(new_page, site):
    coming = train("10", "caboose", "tank:loaded", "engine", mainline=1, left=1)
    position = RIVALS | {"phase": "mainline", "hands": [["hotbox"], []], "trains": [coming]}
    page = table_at(new_page, site, position, "quick")
    hand(page, "hotbox").click()
    act(page, button(page, "On Train 10's loaded tank car"))
    button(page, "Why is nothing moving?").click()
    expect(page.locator("#why")).to_contain_text("Train 10 is held by a Hotbox on its loaded tank car")


def test_sorting_on_a_small_yard_and_a_flying_switch(new_page, site):
    cards = [*spur("freightHouse"), card("straight", (0, 1), enhancements=["smallYard"])]
    trains = [
        train("9", "engine", "tank:empty", "caboose", at=(0, 1)),
        train("10", "engine", "boxcar:loaded", at=(0, 0)),
    ]
    page = table_at(new_page, site, {"hands": [["flyingSwitch"]], "districts": [district(*cards)], "trains": trains})

    square(page, 0, 1).locator(".train").click()
    page.locator(".sorter").get_by_role("button", name="engine").click()
    page.locator(".sorter").get_by_role("button", name="caboose").click()
    act(page, button(page, "Sort into this order"))
    shows(page, 0, 1, "Straight; Small Yard; Train 9, westbound: caboose, empty tank car, engine")
    hand(page, "flyingSwitch").click()
    act(page, button(page, "Flying Switch: a loaded boxcar from Train 10"))
    shows(page, 2, -1, "Freight House; standing: loaded boxcar")


def test_cards_for_the_mainline(new_page, site):
    mainline = [{"card": "interchange"}, {"card": "curves"}]
    coming = train("10", "tank:empty", "hopper:empty", "engine", mainline=0)
    page = table_at(new_page, site, {"hands": [["realignment", "redFlags"]], "mainline": mainline, "trains": [coming]})

    button(page, "Sort Train 10 at the Interchange").click()
    for vehicle in ("empty tank car", "empty hopper"):
        page.locator(".sorter").get_by_role("button", name=vehicle).click()
    act(page, button(page, "Sort into this order"))
    expect(history(page)).to_contain_text("From the west: empty hopper, empty tank car, engine")
    hand(page, "redFlags").click()
    act(page, "#division .chip")
    expect(page.locator("#division .chip")).to_have_accessible_name("Train 10, eastbound, 2 cars, under Red Flags")
    hand(page, "realignment").click()
    act(page, "#mainline-1 .choice")
    expect(page.locator("#mainline-1")).to_contain_text("Plains")


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [("To the Yard Office", "took Train 12 to the Yard Office at 0,-1"), ("On to the Office", "Play Red Flags")],
)
def test_the_questions_of_an_arrival(new_page, site, answer, outcome):
    cards = [
        card("turnoutRight", (-2, 0), "sw"),
        card("straight", (-1, 0), cars=["tank:empty"]),
        card("curveRight", (-2, -1), "ne"),
        card("straight", (-1, -1)),
        card("straight", (0, -1), enhancements=["yardOffice"]),
    ]
    position = {"phase": "mainline", "hands": [["redFlags"]], "mainline": PLAINS, "districts": [district(*cards)]}
    page = table_at(new_page, site, position | {"trains": [train("12", mainline=0)]})
    if outcome == "Play Red Flags":
        button(page, answer).click()
        expect(page.locator("#confirm")).to_contain_text("Train 12 will collide with the cars left at -1,0")
        answer = "Do it anyway"
    act(page, button(page, answer))
    expect(page.locator(".side")).to_contain_text(outcome)
