from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from games.lobby import codes, forks, lobbies, rematches
from games.lobby.lobbies import LobbyError
from games.models import Table
from tests.support.boards import random_game
from tests.support.tables import PASS, click, lobby, now, someone, started, wait

pytestmark = pytest.mark.django_db(transaction=True)


def names(table):
    return [seat.name for seat in table.seats.all()]


@pytest.mark.parametrize("typed", ["RAIL-4471", "rail4471", " Rail 44 71 ", "rail–4471", "ＲＡＩＬ－４４７１"])
def test_a_code_is_found_however_it_is_typed(client, typed):
    table = lobby()
    Table.objects.update(code="RAIL-4471")
    assert client.get("/join/", {"code": typed}).url == table.get_absolute_url()


def test_guessing_codes_is_rate_limited(client):
    statuses = [client.get("/join/", {"code": f"RAIL-{n}"}).status_code for n in range(100, 161)]
    assert statuses == [404] * 60 + [429]


def test_each_of_a_lobbys_buttons_pressed_twice_does_its_work_once(client):
    table = lobby(4)
    presses = [("Bo", "join", {}), ("Ada", "add-bot", {"player": 3}), ("Ada", "share", {"name": "Cy"})]
    for who, action, fields in [*presses, ("Ada", "start", {}), ("Bo", "join", {})]:
        client.force_login(someone(who))
        for _ in range(2):
            page = client.post(f"/games/{table.key}/lobby/{action}/", fields, follow=True)
        assert [str(said) for said in page.context["messages"]] == (
            ["Cy is already at this table. Anyone else needs a different name."] * (action == "share")
        )
    assert names(table) == ["Ada", "Bo", "Cy", "Quick Bot"]


def test_a_code_that_is_in_use_is_passed_over(monkeypatch):
    monkeypatch.setattr(codes, "new_code", iter(["RAIL-1000", "RAIL-1000", "COAL-2000"]).__next__)
    assert [lobby().code, lobby().code] == ["RAIL-1000", "COAL-2000"]


def test_the_invitation_is_to_the_sites_own_address(client, settings):
    settings.PUBLIC_URL, table = "http://station.example.org:8080", lobby()
    assert f'value="{settings.PUBLIC_URL}/games/{table.key}/"' in client.get(table.get_absolute_url()).text


def test_the_earliest_joiner_takes_over_and_an_empty_table_closes():
    table = lobby(4)
    lobbies.add_bot(table, someone("Ada"), "quick")
    for name in ("Bo", "Cy"):
        lobbies.join(table, someone(name))
    lobbies.leave(table, someone("Ada"))
    lobbies.join(table, someone("Di"))
    lobbies.leave(table, someone("Bo"))
    table.refresh_from_db()
    assert table.host.name == "Cy"
    for name in ("Cy", "Di"):
        lobbies.leave(table, someone(name))
    assert not Table.objects.exists()


def test_only_the_host_fills_removes_starts_and_cancels():
    table = lobby(3)
    lobbies.join(table, bo := someone("Bo"))
    seat = table.seats.get(user=bo).pk
    for act, *more in ((lobbies.add_bot, "quick"), (lobbies.remove, seat), (lobbies.start,), (lobbies.cancel,)):
        with pytest.raises(LobbyError, match="Only the host"):
            act(table, bo, *more)
    with pytest.raises(LobbyError, match="Fill every seat"):
        lobbies.start(table, table.host)
    lobbies.remove(table, table.host, seat)
    assert names(table) == ["Ada"]


def test_two_people_racing_for_the_last_seat_get_one_seat_and_one_message():
    table, together = lobby(), Barrier(2)

    def sit(user):
        together.wait()
        try:
            return lobbies.join(table, user)
        except LobbyError as problem:
            return str(problem)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert set(pool.map(sit, [someone("Bo"), someone("Cy")])) == {None, "Every seat at that table is taken."}
    assert table.seats.count() == 2


def test_only_listed_lobbies_are_on_the_list(client):
    listed, private = lobby(listed=True), lobby()
    page = client.get("/join/").text
    assert (listed.key in page, private.key in page) == (True, False)


def test_dead_lobbies_expire_and_games_never_do():
    dead, fresh, game = lobby(), lobby(), started("Ada", "Bo")
    wait(dead, days=8)
    wait(game, days=800)
    lobbies.expire()
    assert set(Table.objects.all()) == {fresh, game}


def test_a_rematch_gathers_its_players_at_one_table_and_the_same_deal_is_announced():
    table = started("Ada", "Bo", settings={"days": 1}, board={"stage": 12})
    with pytest.raises(LobbyError, match="still secret"):
        rematches.play_again(table, someone("Ada"), same_deal=True)
    click(table, 0, *PASS)
    click(table, 1, *PASS)
    again = rematches.play_again(table, someone("Bo"), same_deal=True)
    assert rematches.play_again(table, someone("Ada"), same_deal=True) == again
    assert (names(again), again.seed, again.seed_known) == (["Bo", "Ada"], table.seed, True)
    assert rematches.play_again(table, someone("Ada"), same_deal=False) == again


def test_a_fork_goes_on_from_the_save_with_bots_in_the_other_seats():
    played = random_game(3, 3, moves=40)
    table = forks.fork(someone("Ada"), played.save, 1)
    assert names(table) == ["Quick Bot", "Ada", "Quick Bot 2"]
    assert (now(table).board.played, now(table).board.game.hands) == (40, played.game.hands)


def test_a_generated_seed_has_at_least_64_bits():
    seeds = {lobby().seed for _ in range(20)}
    assert len(seeds) == 20
    assert max(int(seed, 16) for seed in seeds).bit_length() > 64


def test_my_games_puts_my_turn_first_in_a_fixed_number_of_queries(client, django_assert_max_num_queries):
    mine = started("Ada", "Bo")
    for _ in range(6):
        started("Bo", "Ada")
    client.force_login(someone("Ada"))
    with django_assert_max_num_queries(5):
        page = client.get("/games/")
    assert [(seat.table == mine, seat.my_turn) for seat in page.context["page"]] == [(True, True)] + [
        (False, False)
    ] * 6
