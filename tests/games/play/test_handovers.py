from datetime import timedelta

import pytest

from games import people
from games.play import agreements, handovers
from games.play.turn_times import turn_times
from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.position.write import write_position
from stationmaster.engine.saves import replay
from tests.support.boards import district, office, train
from tests.support.tables import DRAW, PASS, click, let_bots_play, now, someone, started, wait

pytestmark = pytest.mark.django_db(transaction=True)


def agree(table, player):
    agreements.answer(table.key, player, now(table).info.proposal["id"], True)


def test_a_lent_railroad_is_played_by_a_bot_until_it_is_taken_back(refused):
    table = started("Ada", "Bo")
    handovers.hand_over(table.key, 0, "lend")
    with refused("NOT_YOUR_TURN"):
        click(table, 0, DRAW)
    let_bots_play(table)
    assert now(table).actor == 1
    handovers.hand_over(table.key, 0, "return")
    assert now(table).info.seats[0].bot == ""


def test_resigning_is_for_good(refused):
    table = started("Ada", "Bo")
    handovers.hand_over(table.key, 0, "resign")
    with refused("RESIGNED"):
        handovers.hand_over(table.key, 0, "return")
    assert now(table).bot_to_act == "quick"


def test_a_game_is_abandoned_only_when_all_agree(refused):
    table = started("Ada", "Bo", "quick")
    agreements.propose(table.key, 1, "abandon")
    click(table, 0, DRAW)
    agree(table, 0)
    table.refresh_from_db()
    assert (table.status, table.actor) == ("abandoned", None)
    with refused("GAME_OVER"):
        click(table, 0, PASS[1])


def test_a_bot_can_be_given_the_seat_only_of_someone_gone_for_days(refused):
    table = started("Ada", "Bo", "Cy")
    wait(table, hours=47)
    with refused("NOT_GONE"):
        agreements.propose(table.key, 1, "replace")
    wait(table, hours=49)
    agreements.propose(table.key, 1, "replace")
    assert now(table).bot_to_act == ""
    agree(table, 2)
    assert now(table).bot_to_act == "quick"
    handovers.hand_over(table.key, 0, "return")
    assert now(table).bot_to_act == ""


def test_someone_who_comes_back_during_the_vote_keeps_their_seat():
    table = started("Ada", "Bo", "Cy")
    wait(table, days=3)
    agreements.propose(table.key, 1, "replace")
    click(table, 0, DRAW)
    assert (now(table).info.proposal, now(table).info.seats[0].bot) == (None, "")


PLAINS = [{"card": "tunnel"}] * 2
QUESTIONS = {
    "cars": ({"phase": "newTrain", "timetable": {"1": "9"}}, ["newTrain.placeCar"] * 3),
    "clearance": (
        {"phase": "mainline", "mainline": PLAINS, "trains": [train("8"), train("10", mainline=0)]},
        ["mainline.clearance"],
    ),
    "cargo": (
        {
            "phase": "cargo",
            "districts": [district(office(green=["coach:loaded"]), office="station")],
            "trains": [train("5", "engine", "coach:loaded", "coach:empty", at=(0, 0))],
        },
        ["porter.board", "porter.detrain"],
    ),
}


@pytest.mark.parametrize("order", QUESTIONS)
def test_a_standing_order_answers_its_own_question_and_no_other(order):
    board, made = QUESTIONS[order]
    table = started("Ada", board=board)
    for other in QUESTIONS.keys() - {order}:
        handovers.give_order(table.key, 0, other, True)
    assert now(table).bot_to_act == ""
    handovers.give_order(table.key, 0, order, True)
    let_bots_play(table)
    moves = table.to_save().moves
    assert sorted(move["type"] for move in moves) == made
    assert not any(move.get("allow") for move in moves)
    assert now(table).board.game.asking == "option"


def test_undo_goes_back_past_what_a_standing_order_did():
    table = started("Ada", board={"timetable": {"1": "9"}})
    handovers.give_order(table.key, 0, "cars", True)
    click(table, 0, *PASS)
    let_bots_play(table)
    agreements.undo(table.key, 0, now(table).revision)
    assert now(table).board.played == 0


def test_forgetting_a_person_leaves_other_peoples_games_whole():
    shared, own = started("Ada", "Bo"), started("Ada", "quick")
    board = write_position(click(shared, 0, DRAW).board.game)
    people.forget(someone("Ada"))
    assert write_position(replay(shared.to_save()).game) == board
    assert (now(shared).board.names, now(shared).bot_to_act) == (("Former player 1", "Bo"), "quick")
    assert not type(own).objects.filter(pk=own.pk).exists()


def test_turn_times_come_from_the_stored_moves_and_stay_out_of_the_save():
    table = started("Ada", "Bo")
    for player in (0, 1, 0, 1):
        click(table, player, *PASS)
    first = table.moves.first().made
    for revision, minute in ((2, 10), (3, 11), (4, 41)):
        table.moves.filter(revision=revision).update(made=first + timedelta(minutes=minute))
    bo = turn_times(table)[1]
    assert (bo.turns, bo.usual, bo.longest, bo.total) == (2, *(timedelta(minutes=m) for m in (20, 30, 40)))
    assert table.to_save().moves[:2] == [move.to_json(EDITION_1) for move in PASS]
