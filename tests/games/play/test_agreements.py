"""Who has a say, and what becomes of a question."""

from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.models import Table
from games.play import agreements, chat, handovers, live, write_path
from tests.support.tables import DECK, DRAW, PASS, click, let_bots_play, now, shared_device, started, wait

pytestmark = pytest.mark.django_db(transaction=True)


def undo(table, player):
    agreements.undo(table.key, player, now(table).revision)


def answer(table, player, agree=True):
    agreements.answer(table.key, player, now(table).info.proposal["id"], agree)


def asked(table):
    return list(table.seats.filter(asked=True).values_list("name", flat=True))


def told(table, player):
    return [line.text for line in chat.latest(now(table)) if line.tell == player]


def status(table):
    return Table.objects.get(pk=table.pk).status


def test_a_request_to_undo_names_its_moves_and_lapses_when_play_goes_on(refused):
    table = started("Ada", "Bo")
    click(table, 0, *PASS)
    click(table, 1, DRAW)
    undo(table, 0)
    table.refresh_from_db()
    assert (table.question, asked(table)) == ("Ada asks to take back 3 moves.", ["Bo"])
    click(table, 1, DECK)
    with refused("NOT_ASKING"):
        agreements.answer(table.key, 1, table.proposal["id"], True)
    assert (now(table).board.played, asked(table)) == (4, [])
    assert told(table, 0) == ["asked to take back 3 moves, but play has gone on."]


def test_bots_wait_for_the_answer_and_the_asker_is_told_of_a_refusal():
    table = started("Ada", "quick", "Bo")
    click(table, 0, DRAW, DECK, PASS[1])
    undo(table, 0)
    assert now(table).bot_to_act == ""
    answer(table, 2, False)
    assert (now(table).bot_to_act, told(table, 0)) == ("quick", ["refused the request to take back 3 moves."])


def test_on_a_shared_device_the_other_player_is_asked():
    table = shared_device()
    click(table, 0, *PASS)
    click(table, 1, *PASS)
    undo(table, 0)
    assert (now(table).board.played, asked(table)) == (4, ["Bo"])
    answer(table, 1)
    assert now(table).board.played == 0


@pytest.mark.parametrize("what", ["lend", "resign"])
def test_someone_who_stops_playing_holds_up_no_question(what):
    table = started("Ada", "Bo", "Cy")
    click(table, 0, DRAW, DECK)
    undo(table, 0)
    answer(table, 1)
    handovers.hand_over(table.key, 2, what)
    assert now(table).board.played == 0
    agreements.propose(table.key, 0, "abandon")
    answer(table, 1)
    assert status(table) == "abandoned"


def test_someone_who_comes_back_is_asked():
    table = started("Ada", "Bo", "Cy")
    handovers.hand_over(table.key, 2, "lend")
    agreements.propose(table.key, 0, "abandon")
    handovers.hand_over(table.key, 2, "return")
    assert asked(table) == ["Bo", "Cy"]


def test_with_two_people_gone_the_third_can_replace_one():
    table = started("Ada", "Bo", "Cy")
    table.seats.exclude(player=2).update(visited=timezone.now() - timedelta(days=3))
    wait(table, days=3)
    agreements.propose(table.key, 2, "replace")
    assert now(table).bot_to_act == "quick"


def test_a_player_cannot_keep_an_idle_seat_by_refusing(refused):
    table = started("Ada", "Bo", "Cy")
    wait(table, days=3)
    agreements.propose(table.key, 1, "replace")
    with refused("NOT_ASKING"):
        answer(table, 0, False)


@pytest.mark.parametrize(("hours", "ends"), [(47, "playing"), (49, "abandoned")])
def test_days_of_silence_settle_a_question(hours, ends):
    table = started("Ada", "Bo")
    agreements.propose(table.key, 0, "abandon")
    long_ago = {"asked": (timezone.now() - timedelta(hours=hours)).isoformat()}
    Table.objects.update(proposal=now(table).info.proposal | long_ago)
    live.forget_all()
    agreements.settle_overdue()
    assert status(table) == ends


def test_only_a_change_to_the_board_makes_a_click_stale(refused):
    table = started("Ada", "Bo", "Cy")
    seen = click(table, 0, DRAW).revision
    handovers.give_order(table.key, 1, "cars", True)
    agreements.propose(table.key, 2, "abandon")
    answer(table, 1)
    answer(table, 1)
    live.forget_all()
    seen = write_path.submit(table.key, 0, seen, [PASS[1]]).revision
    undo(table, 0)
    with refused("STALE"):
        write_path.submit(table.key, 0, seen, [PASS[1]])


def test_an_undo_is_not_made_stale_by_bots_that_move_meanwhile():
    table = started("Ada", "quick")
    seen = click(table, 0, *PASS).revision
    let_bots_play(table)
    agreements.undo(table.key, 0, seen)
    assert now(table).board.played == 0


def test_a_seal_ends_at_its_time_and_keeps_bots_from_choosing_till_then(refused):
    table = started("Ada", sealed_until=timezone.now() + timedelta(hours=1))
    for act, *more in ((agreements.propose, "abandon"), (handovers.give_order, "cargo", True)):
        with refused("SEALED"):
            act(table.key, 0, *more)
    Table.objects.update(sealed_until=timezone.now())
    live.forget_all()
    agreements.propose(table.key, 0, "abandon")
    assert status(table) == "abandoned"


@pytest.mark.parametrize("company", [(), ("Bo",)])
def test_an_undo_replays_nothing_inside_a_transaction(monkeypatch, company):
    table, locked, deal = started("Ada", *company), [], live._dealt
    click(table, 0, DRAW, DECK)
    monkeypatch.setattr(live, "_dealt", lambda *given: locked.append(connection.in_atomic_block) or deal(*given))
    undo(table, 0)
    if company:
        answer(table, 1)
    assert (now(table).board.played, locked) == (0, [False])
