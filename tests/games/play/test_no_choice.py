"""Nobody is asked for a click where there is nothing to decide."""

import pytest

from games.lobby import rematches
from games.play import agreements, handovers, live
from games.play.orders import PLAIN_WORK
from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.game_types import FIRST_LEVEL, level_of, next_level, preset
from stationmaster.engine.saves import replay
from tests.support.boards import card, district, office, train
from tests.support.tables import PASS, click, let_bots_play, now, started

pytestmark = pytest.mark.django_db(transaction=True)


def last_tray(taken):
    """The Sparrow is due, the yard has only loaded coaches, and no Crew Tray is left for a Second Section."""
    sidings = district(*(card("straight", (x, 1)) for x in range(taken)))
    parked = [train(str(7 + x), at=(x, 1)) for x in range(taken)]
    districts = [sidings, {}][: taken - 2]
    return {"timetable": {"1": "5"}, "classification": {"coach:empty": 8}, "districts": districts, "trains": parked}


def lines(table):
    board = now(table).board
    return [line for entry in board.entries() if (line := board.line(entry, None))]


def test_a_question_with_one_answer_answers_itself_and_says_so():
    table = started("Ada", "Bo", board=last_tray(4))
    click(table, 0, *PASS)
    after = click(table, 1, *PASS)
    told = lines(table)
    assert [line for line in told if "No other choice" in line] == [
        f"{name} put a loaded coach on Train 5. (No other choice.)" for name in ("Ada", "Bo")
    ]
    assert (after.revision, after.board.game.asking != "cars") == (2, True)
    assert replay(table.to_save()).played == after.board.played == 6
    assert [seat.unassisted for seat in table.seats.all()] == [True, True]
    live.forget_all()
    assert lines(table) == told
    # Nobody else has acted, so Bo needs nobody's leave.
    agreements.undo(table.key, 1, after.revision)
    assert now(table).board.played == 2


def test_a_lesson_leaves_the_only_answer_to_its_learner():
    table = started("Ada", board=last_tray(3), practice=True)
    assert click(table, 0, *PASS).board.game.asking == "cars"


def test_the_order_for_plain_work_does_it_and_is_no_help():
    coach = train("5", "engine", "coach:empty", at=(0, 0))
    table = started(
        "Ada", board={"phase": "cargo", "districts": [district(office(green=["coach:loaded"]))], "trains": [coach]}
    )
    handovers.give_order(table.key, 0, PLAIN_WORK, True)
    let_bots_play(table)
    assert (now(table).board.game.revenue, table.seats.get().unassisted) == ([1], True)


@pytest.mark.parametrize(("revenue", "level"), [(500, next_level(FIRST_LEVEL)), (0, FIRST_LEVEL)])
def test_a_win_offers_the_next_level(revenue, level):
    settings = preset("wayFreight", "solitaire", 1, 1, EDITION_1).to_json()
    table = started(
        "Ada",
        settings=settings,
        board={"stage": 12, "revenue": [revenue], "districts": [{}], "trains": [], "timetable": {}},
    )
    assert click(table, 0, *PASS).board.game.result
    assert level_of(rematches.play_again(table, table.host, False, harder=True).game_settings, 1) == level
