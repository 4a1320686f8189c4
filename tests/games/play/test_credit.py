"""Who really played each seat, and with what help."""

import pytest
from django.db import connection

from games.lobby import forks
from games.models import Seat
from games.play import advice, agreements, handovers, live
from stationmaster.screen import reports
from tests.support.boards import random_game, train
from tests.support.tables import DECK, DRAW, PASS, click, let_bots_play, now, someone, started

pytestmark = pytest.mark.django_db(transaction=True)

LAST_STAGE = {"settings": {"days": 1, "minCombinedRevenue": 0}, "board": {"stage": 12}}


def credit(table, player=0):
    seat = table.seats.get(player=player)
    assert seat.unassisted == Seat.objects.unassisted().filter(pk=seat.pk).exists()
    return seat.credit, seat.unassisted


def result(table):
    return reports.result(now(table).board.view(None), now(table).board).content


def test_with_no_person_playing_a_game_waits_until_a_bot_is_asked_to_finish_it():
    table = started("Ada", "quick", **LAST_STAGE)
    handovers.hand_over(table.key, 0, "lend")
    assert (now(table).bot_to_act, credit(table)) == ("", ("", True))
    handovers.hand_over(table.key, 0, "finish")
    let_bots_play(table)
    table.refresh_from_db()
    assert (table.status, credit(table), credit(table, 1)) == (
        "finished",
        ("partly played by a bot", False),
        ("bot", False),
    )
    assert "partly played by a bot" in result(table)


def test_bots_finish_only_when_nobody_else_plays_and_the_last_person_cannot_resign(refused):
    table = started("Ada", "Bo")
    with refused("STILL_PLAYING"):
        handovers.hand_over(table.key, 0, "finish")
    handovers.hand_over(table.key, 1, "resign")
    with refused("LAST_PERSON"):
        handovers.hand_over(table.key, 0, "resign")


def test_solitaire_that_a_bot_finished_can_be_taken_back():
    table = started("Ada", **LAST_STAGE)
    click(table, 0, DRAW)
    handovers.hand_over(table.key, 0, "finish")
    let_bots_play(table)
    agreements.undo(table.key, 0, now(table).revision)
    assert (now(table).board.played, now(table).info.playing, now(table).info.finishing) == (0, {0}, False)


def test_a_player_who_resigned_shares_no_win():
    table = started("Ada", "Bo", **LAST_STAGE)
    click(table, 0, *PASS)
    handovers.hand_over(table.key, 0, "resign")
    assert click(table, 1, *PASS).board.game.result.winners == (0, 1)
    assert [seat.result for seat in Seat.objects.all()] == ["Resigned", "Won"]
    assert ">Bo wins<" in result(table)
    assert result(table).count("★") == 1


@pytest.mark.parametrize(
    ("message", "told"),
    [
        ({"type": "hint"}, "with hints"),
        ({"type": "plan", "car": "0,0 10 0", "to": "1,0"}, "with the switching planner"),
    ],
)
def test_advice_is_recorded(message, told):
    table = started("Ada", board={"trains": [train("10", "tank:empty", "engine", at=(0, 0))]})
    advice.ask(now(table), 0, message)
    assert credit(table) == (told, False)


def test_a_bots_choice_under_a_standing_order_is_told_once_the_game_is_over():
    table = started("Ada", settings={"days": 1}, board={"stage": 12, "timetable": {"12": "9"}})
    handovers.give_order(table.key, 0, "cars", True)
    click(table, 0, *PASS)
    let_bots_play(table)
    table.refresh_from_db()
    assert credit(table) == ("with a bot choosing under standing orders", False)
    assert "standing orders" in result(table)
    table.status = "playing"
    assert credit(table) == ("", False)


@pytest.mark.parametrize(("moves", "told"), [(PASS, ""), ((DRAW, DECK), "with a draw or roll taken back")])
def test_only_an_undo_that_has_shown_something_is_help(moves, told):
    table = started("Ada")
    agreements.undo(table.key, 0, click(table, 0, *moves).revision)
    assert credit(table) == (told, not told)


def test_a_fork_says_so_and_replays_once_with_no_lock(monkeypatch):
    save, locked, play = random_game(3, 3, moves=250).save, [], forks.play
    monkeypatch.setattr(forks, "play", lambda *given: locked.append(connection.in_atomic_block) or play(*given))
    monkeypatch.setattr(live, "load", None)
    table = forks.fork(someone("Ada"), save, 1)
    assert locked == [False] * len(save.moves)
    assert (credit(table, 1), table.inherited) == (("taken over from a replay", False), len(save.moves))
    assert table.to_save().moves == save.moves
