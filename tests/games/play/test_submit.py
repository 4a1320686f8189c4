from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import DatabaseError, connection

from games import tasks
from games.models import Table
from games.play import live, write_path
from games.realtime import pushes
from stationmaster.engine.moves import Move
from stationmaster.engine.position.write import write_position
from stationmaster.engine.refusals import Refused
from stationmaster.engine.saves import replay
from tests.support.tables import DECK, DRAW, END, PASS, click, let_bots_play, now, started, wait

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_move_is_committed_before_anyone_is_told(monkeypatch):
    table, told = started("Ada", "Bo"), []
    monkeypatch.setattr(pushes, "send", lambda *_, **__: told.append((connection.in_atomic_block, table.moves.count())))
    click(table, 0, DRAW, DECK)
    assert told == [(False, 2)]


@pytest.mark.parametrize(
    ("player", "revision", "moves", "code"),
    [
        (0, 1, [DECK, DECK], "ALREADY_DRAWN"),
        (0, 0, [DRAW], "STALE"),
        (0, 2, [END], "STALE"),
        (1, 1, [END], "NOT_YOUR_TURN"),
        (0, 1, [END, DRAW], "NOT_YOUR_TURN"),
        (0, 1, [], "BAD_MOVE"),
        (0, 1, [Move("card.discard", "radio")], "NOT_IN_HAND"),
    ],
)
def test_a_refused_click_changes_nothing(refused, player, revision, moves, code):
    table = started("Ada", "Bo")
    before = write_position(click(table, 0, DRAW).board.game)
    with refused(code):
        write_path.submit(table.key, player, revision, moves)
    assert (now(table).revision, table.moves.count()) == (1, 1)
    assert write_position(now(table).board.game) == before


def test_a_move_that_cannot_be_stored_is_not_made():
    table = started("Ada")

    def disk_full(execute, sql, *rest):
        if sql.startswith("INSERT"):
            raise DatabaseError
        return execute(sql, *rest)

    with connection.execute_wrapper(disk_full), pytest.raises(DatabaseError):
        click(table, 0, DRAW)
    assert now(table).revision == 0
    assert click(table, 0, DRAW).board.played == 1


def test_clicks_stored_together_each_get_their_own_answer():
    first, second, third = started("Ada"), started("Bo"), started("Cy")
    clicks = [(third, PASS), (first, [END]), (second, [DRAW]), (third, [DRAW])]
    submissions = [write_path.Submission(table.key, 0, 0, moves) for table, moves in clicks]
    passed, refused, drew, repeated, lost = write_path.submit_together([*submissions, submissions[0]._replace(key="x")])
    assert (passed.board.played, drew.board.played) == (2, 1)
    assert (refused.refusal.code, repeated.refusal.code, type(lost)) == ("WRONG_PHASE", "STALE", Table.DoesNotExist)
    live.forget_all()
    assert [now(table).board.played for table in (first, second, third)] == [0, 1, 2]


def test_the_same_click_from_two_threads_lands_once():
    table, together = started("Ada"), Barrier(2)

    def send(_):
        together.wait()
        try:
            return write_path.submit(table.key, 0, 0, PASS).revision
        except Refused as refusal:
            return refusal.refusal.code
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert set(pool.map(send, range(2))) == {1, "STALE"}
    assert table.moves.count() == 2


def test_a_restart_finds_the_same_board_and_history():
    table = started("Ada", "quick", settings={"days": 1})
    for _ in range(3):
        let_bots_play(table)
        if now(table).board.game.asking == "option":
            click(table, 0, *PASS)
    before = now(table).board
    live.forget_all()
    after = now(table).board
    assert after is not before
    assert write_position(after.game) == write_position(before.game) == write_position(replay(table.to_save()).game)
    assert [after.line(entry, 0) for entry in after.entries()] == [before.line(entry, 0) for entry in before.entries()]


def test_a_bots_task_is_harmless_twice_and_a_lost_one_is_queued_again(monkeypatch):
    table, queued = started("Ada", "quick"), []
    revision = click(table, 0, *PASS).revision
    monkeypatch.setattr(tasks, "queue_task", lambda name, *arguments, slow: queued.append(arguments))
    tasks.wake_bots()
    assert queued == []
    wait(table, seconds=6)
    tasks.wake_bots()
    assert queued == [(table.key, revision)]
    tasks.play_bot(table.key, revision)
    tasks.play_bot(table.key, revision)
    assert now(table).revision == revision + 1
    assert all(move.note for move in table.moves.filter(player=1))


def test_a_game_that_stops_replaying_is_kept_and_says_which_move(client):
    table = started("Ada")
    click(table, 0, *PASS)
    click(table, 0, *PASS)
    table.moves.filter(revision=2, step=0).update(move={"type": "switch.end"})
    live.forget_all()
    client.force_login(table.host)
    page = client.get(table.get_absolute_url())
    assert (page.status_code, "Move 3 of 4" in page.text) == (409, True)
    assert len(client.get(f"/games/{table.key}/save/").json()["moves"]) == 4
    assert Table.objects.get(pk=table.pk).revision == 2


@pytest.mark.parametrize(
    ("fields", "says"), [({"rules": 99}, "edition 99 of the rules"), ({"rule_settings": {"days": -4}}, "set-up")]
)
def test_a_game_that_cannot_be_dealt_says_so_and_leaves_my_games_whole(client, fields, says):
    table = started("Ada")
    Table.objects.filter(pk=table.pk).update(**fields)
    live.forget_all()
    client.force_login(table.host)
    page = client.get(table.get_absolute_url())
    assert (page.status_code, says in page.text) == (409, True)
    assert table.key in client.get("/games/").text
