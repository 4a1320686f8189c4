import pytest

from games.play import agreements, handovers
from games.realtime import catching_up
from games.realtime.seat_panels import Device
from tests.support.tables import DECK, DRAW, END, PASS, click, let_bots_play, now, shared_device, started

pytestmark = pytest.mark.django_db(transaction=True)

ADA = Device.of([0])


def missed(table, device=ADA):
    return catching_up.missed(now(table), device)


def test_what_a_standing_order_did_is_among_what_was_missed():
    table = started("Ada", "Bo", board={"timetable": {"1": "11"}})
    for player in (0, 1):
        handovers.give_order(table.key, player, "cars", True)
    click(table, 0, *PASS)
    click(table, 1, DRAW, DECK, END)
    let_bots_play(table)
    assert missed(table)[0] == "Bo drew from the Home Office."
    assert missed(table)[1].startswith("Ada put ")
    catching_up.mark_seen(now(table), ADA)
    assert missed(table) == []


def test_so_is_all_that_a_lent_seat_did():
    table = started("Ada", "Bo")
    handovers.hand_over(table.key, 0, "lend")
    let_bots_play(table)
    click(table, 1, *PASS)
    let_bots_play(table)
    lines = [line for entry in now(table).board.entries() if (line := now(table).board.line(entry, 0))]
    assert missed(table) == ["Ada lent their railroad to a bot.", *lines]


def test_so_are_anothers_undo_and_the_moves_made_in_its_place():
    table = started("Ada", "Bo", board={"hands": [[], ["radio", "hotel"]]})
    click(table, 0, *PASS)
    looked = click(table, 1, DRAW, END._replace(type="card.discard", card="radio"))
    catching_up.mark_seen(looked, ADA)
    agreements.undo(table.key, 1, looked.revision)
    catching_up.mark_seen(looked, ADA)
    click(table, 1, DRAW, DECK)
    assert missed(table) == ["Bo took back 2 moves.", "Bo drew from the Home Office."]


def test_a_shared_device_is_told_only_what_is_public():
    table = shared_device("Cy")
    handovers.hand_over(table.key, 0, "lend")
    let_bots_play(table)
    assert "Ada drew the" not in " ".join(missed(table, Device.of([0, 1])))
    assert len(missed(table, Device.of([0, 1]))) > 1
