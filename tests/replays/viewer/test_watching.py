from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.lobby import forks
from games.models import Table
from games.play import live, write_path
from replays import offload
from replays.models import Replay
from replays.viewer import frames
from replays.viewer.replayed import ReplayedGame
from replays.viewer.viewing import Viewing
from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.moves import read_move
from stationmaster.screen.boards import Board
from tests.support.boards import board, train
from tests.support.replays import bots_game, client_of, cut, frame, member, published, table_of


def two_hands():
    """Ada holds a Depot and Bo a Refinery. Ada draws, for a reason, and then Bo does."""
    table = board(2, hands=[["depot"], ["refinery"]], settings={"days": 1}, seed="a-secret-seed")
    save = table.choose("draw").play("draw.deck").pass_turn().choose("draw").play("draw.deck").save
    return save._replace(moves=[move | {"note": "A private reason"} for move in save.moves])


def test_a_seat_sees_its_own_hand_and_draws_and_all_hands_shows_both(client, gallery):
    address = published(save=two_hands()).get_absolute_url()
    first, both = frame(client, address, move=5, seat=0), frame(client, address, move=5)
    assert "card:depot" in first["hand"]
    assert "card:refinery" not in first["hand"]
    assert "Player 2 drew from the Home Office" in first["history"]
    assert "card:depot" in both["hand"]
    assert "card:refinery" in both["hand"]
    assert both["history"].count("drew the") == 2
    assert "A private reason" in both["caption"]


@pytest.mark.parametrize(("asked", "shown"), [("3", 3), ("99", 5), ("9" * 5000, 5), ("-1", 0), ("x", 0), ("²", 0)])
def test_the_address_names_the_move(client, gallery, asked, shown):
    page = client.get(published(save=two_hands()).get_absolute_url(), {"move": asked, "seat": asked})
    assert f"Move {shown} of 5" in page.text


def test_the_chart_links_to_a_collision_and_an_upgrade(client, gallery):
    arriving = train("10", mainline=0, left=1)
    cars = {"at": (-1, 0), "card": "straight", "cars": ["boxcar:empty"]}
    table = board(cards=[cars], hand=["station"], trains=[arriving]).choose("draw").play_card("station").pass_turn()
    page = client.get(published(save=table.save).get_absolute_url()).text
    assert 'data-seek="2" aria-label="Player 1 upgraded' in page
    assert 'data-seek="3" aria-label="Collision!' in page


def test_something_complete_in_itself_is_not_called_unfinished():
    viewing = Viewing(ReplayedGame(two_hands()), "A puzzle", ending="Solved in 2 Moves.")
    caption = frames.frame(viewing, 5, None).pieces[-1].html()
    assert (viewing.labels, "Solved in 2 Moves." in caption, "unfinished" in caption) == (
        ["From a set position"],
        True,
        False,
    )


def test_pointing_explains_the_board_at_that_move(client, gallery):
    save = board(hand=["station"]).choose("draw").play_card("station").save
    address = f"{published(save=save).get_absolute_url()}point/"
    assert "Depot at 0,0" in client.get(address, {"move": 1, "spot": "square:0:0,0"}).text
    assert "Station at 0,0" in client.get(address, {"move": 2, "spot": "square:0:0,0"}).text


def test_looking_back_shows_only_ones_own_seat(ada, bo, as_ada):
    address = f"/games/{table_of(two_hands(), ada, bo).key}/replay/"
    for seat in ("", 0, 1):
        panels = frame(as_ada, address, move=5, seat=seat)
        assert "card:depot" in panels["hand"]
        assert "Bodhi drew from the Home Office" in panels["caption"]
        for seen in (as_ada.get(address, {"seat": seat}).text, *panels.values()):
            for secret in ("card:refinery", "Bodhi drew the", "private reason", "secret-seed", "Play from here"):
                assert secret not in seen


def test_looking_back_on_a_shared_device_shows_no_hand(ada, as_ada):
    table = table_of(two_hands(), ada)
    table.seats.filter(player=1).update(user=ada, shared=True, bot="")
    panels = frame(as_ada, f"/games/{table.key}/replay/", move=2)
    assert "card:" not in panels["hand"]
    assert "drew the" not in panels["history"] + panels["caption"]


def test_nothing_that_holds_the_deal_leaves_a_live_game(ada, bo, as_ada):
    table = table_of(two_hands(), ada, bo)
    address = f"/games/{table.key}/replay/"
    assert [as_ada.get(address + way).status_code for way in ("save/", "export/", "link/")] == [403] * 3
    assert as_ada.post(f"{address}fork/", {"move": 1, "player": 1}).status_code == 403
    as_ada.post(f"/games/{table.key}/publish/", {"title": "Early", "audience": "public"})
    assert not Replay.objects.exists()


def test_looking_back_keeps_up_with_the_game(ada, as_ada):
    save = bots_game()
    table = table_of(cut(save, 4), ada)
    assert "Move 4 of 4" in as_ada.get(f"/games/{table.key}/replay/").text
    write_path.submit(table.key, 0, live.current(table.key).revision, [read_move(save.moves[4], EDITION_1)])
    assert "Move 5 of 5" in as_ada.get(f"/games/{table.key}/replay/").text


def test_a_tables_replay_is_for_its_players(client, ada):
    address = f"/games/{table_of(bots_game(), ada).key}/replay/"
    assert client.get(address).url.startswith("/accounts/sign-in/")
    stranger = client_of(member("Stranger"))
    assert [stranger.get(address + way).status_code for way in ("", "frame/", "point/", "save/")] == [403] * 4


def test_a_sealed_deal_has_no_replay(ada, as_ada):
    save = bots_game()
    par = {"revenue": 1, "moves": save.moves}
    table = table_of(save, ada, sealed_until=timezone.now() + timedelta(days=1), par=par)
    for way in ("replay/", "replay/frame/", "replay/link/", "par/", "publish/"):
        assert as_ada.get(f"/games/{table.key}/{way}").status_code == 403


def test_par_is_the_bots_game_on_the_same_deal(ada, as_ada):
    save = bots_game()
    table = table_of(cut(save, 0), ada)
    assert as_ada.get(f"/games/{table.key}/par/").status_code == 404
    Table.objects.filter(pk=table.pk).update(par={"revenue": 1, "moves": save.moves})
    assert f"Move 0 of {len(save.moves)}" in as_ada.get(f"/games/{table.key}/par/").text
    assert "Strong Bot chose" in frame(as_ada, f"/games/{table.key}/par/", move=1)["caption"]


def test_a_visitor_plays_on_from_any_move_against_bots(client, gallery):
    save = bots_game(2)
    answer = client.post(f"{published(save=save).get_absolute_url()}fork/", {"move": 30, "player": 1})
    table = Table.objects.get()
    assert answer.url == table.get_absolute_url()
    assert [(seat.bot, bool(seat.user)) for seat in table.seats.all()] == [("quick", False), ("", True)]
    assert table.to_save().moves == [read_move(move, EDITION_1).to_json(EDITION_1) for move in save.moves[:30]]
    assert table.seed_known


def test_a_fork_draws_no_board_and_holds_nothing_while_the_game_is_copied(client, gallery, monkeypatch):
    address, held, depth = published().get_absolute_url(), [], len(connection.atomic_blocks)
    client.get(address)

    def fork(user, save, player):
        held.append((offload._working.locked(), len(connection.atomic_blocks) > depth, len(save.moves)))
        return "/"

    monkeypatch.setattr(Board, "after", None)
    monkeypatch.setattr(forks, "fork", fork)
    client.post(f"{address}fork/", {"move": 40, "player": 0})
    assert held == [(False, False, 40)]


def test_a_fork_needs_a_real_player_and_something_left_to_play(client, gallery):
    replay = published()
    address = f"{replay.get_absolute_url()}fork/"
    assert client.post(address, {"move": 1, "player": 1}).status_code == 400
    assert client.post(address, {"move": replay.moves + 1, "player": 0}).status_code == 400
    assert "The game is over by then" in client.post(address, {"move": replay.moves, "player": 0}, follow=True).text
    assert not Table.objects.exists()


def test_each_address_counts_as_one_watcher_and_the_owner_as_none(client, ada, as_ada):
    replay = published(ada)
    for address in ("127.0.0.2", "127.0.0.3", "127.0.0.2"):
        client.get(replay.get_absolute_url(), REMOTE_ADDR=address)
    as_ada.get(replay.get_absolute_url())
    assert Replay.objects.get().watched == 2


def test_only_the_embed_may_be_framed(client, gallery):
    address = published().get_absolute_url()
    page, embed = client.get(address), client.get(f"{address}embed/")
    assert "frame-ancestors 'none'" in page["Content-Security-Policy"]
    assert "frame-ancestors" not in embed["Content-Security-Policy"]
    assert "X-Frame-Options" not in embed
    assert 'method="post"' not in embed.text
