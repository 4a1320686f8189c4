import pytest

from games.models import ChatLine
from replays.models import Audience, Replay, Status
from stationmaster.engine.saves import read_save, replay
from tests.support.boards import board, random_game
from tests.support.replays import bots_game, client_of, cut, frame, publish, published, table_of, titles

ADDRESSES = ("", "embed/", "frame/", "point/", "save/", "export/", "link/", "thumbnail.svg", "preview.png", "report/")


def edit(client, replay, **fields):
    client.post(f"{replay.get_absolute_url()}edit/", {"title": replay.title, "audience": replay.audience} | fields)
    return Replay.objects.get(pk=replay.pk)


def test_the_link_works_at_once_and_the_gallery_waits_for_approval(client, ada, as_ada):
    found = publish(as_ada, table_of(bots_game(), ada))
    assert "Our game" in client.get(found.get_absolute_url()).text
    assert titles(client) == []
    assert (found.revenue, found.game_type) == (replay(bots_game()).game.revenue[0], "Short Line")


@pytest.mark.parametrize(("audience", "listed"), [("public", ["Our game"]), ("link", [])])
def test_a_site_may_list_without_approval(client, settings, ada, as_ada, audience, listed):
    settings.REPLAYS_NEED_APPROVAL = False
    publish(as_ada, table_of(bots_game(), ada), audience=audience)
    assert titles(client) == listed


def test_only_a_player_publishes_and_only_a_finished_game(ada, bo, as_ada):
    assert publish(as_ada, table_of(cut(bots_game(), 9), ada)) is None
    assert publish(client_of(bo), table_of(bots_game(), ada)) is None


def test_publishing_twice_makes_one_replay(ada, as_ada):
    table = table_of(bots_game(), ada)
    assert publish(as_ada, table) == publish(as_ada, table, title="Again")


@pytest.mark.parametrize("title", ["", "   ", "x" * 101, "a\0b", "\u200b", "\u3164 \u2800", "\u202e\ufeff\u0301"])
def test_a_bad_title_is_refused_and_the_description_kept(ada, as_ada, title):
    fields = {"title": title, "description": "Hard won", "audience": "public"}
    page = as_ada.post(f"/games/{table_of(bots_game(), ada).key}/publish/", fields)
    assert list(page.context["form"].errors) == ["title"]
    assert "Hard won" in page.text


def test_only_a_fresh_deal_of_a_named_type_without_undo_is_ranked(ada, as_ada):
    undone = table_of(bots_game(seed="undone"), ada)
    undone.moves.create(revision=9999, step=0, player=0, move={}, made=undone.created, undone=True)
    tables = [
        table_of(bots_game(), ada),
        table_of(bots_game(seed="known"), ada, seed_known=True),
        table_of(random_game(1, settings={"days": 1, "passengerPerCoach": 5}).save, ada),
        table_of(board(settings={"days": 1}, stage=12).pass_stages().save, ada),
        undone,
    ]
    assert [publish(as_ada, table).ranked for table in tables] == [True, False, False, False, False]


def everything_shown(client, found):
    address = found.get_absolute_url()
    pages = [client.get(address + way, {"move": 40}).text for way in ("", "embed/", "frame/", "save/", "export/")]
    return [*pages, client.get("/replays/").text]


def test_anothers_name_follows_their_profile_and_chat_never_shows(client, settings, ada, bo, as_ada):
    settings.REPLAYS_NEED_APPROVAL = False
    table = table_of(bots_game(2), ada, bo)
    ChatLine.objects.create(table=table, player=1, text="Between ourselves")
    found = publish(as_ada, table)
    for allowed in (False, True, False):
        bo.show_name = allowed
        bo.save()
        for page in everything_shown(client, found):
            assert ("Ada" in page, "Bodhi" in page, "Player 2" in page) == (True, allowed, not allowed)
            assert "Between ourselves" not in page


def test_what_leaves_a_tables_own_replay_keeps_names_back_too(ada, bo, as_ada):
    address = f"/games/{table_of(bots_game(2), ada, bo).key}/replay/"
    assert "Bodhi" in as_ada.get(address).text
    assert read_save(as_ada.get(f"{address}save/").content).players == ("Ada", "Player 2")
    assert "Bodhi" not in as_ada.get(f"{address}export/").text


def test_a_lent_or_shared_seat_gives_no_name_away(ada, bo, as_ada):
    table = table_of(bots_game(4), ada, bo)
    table.seats.filter(player=1).update(bot="quick")
    table.seats.filter(player=2).update(bot="", user=ada, shared=True, name="Cousin")
    assert publish(as_ada, table).names == ("Ada", "Player 2", "Player 3", "Quick Bot 3")


def test_a_deleted_account_takes_its_name_and_its_replays(ada, bo):
    bo.show_name = True
    bo.save()
    kept = published(ada, bots_game(2), [(ada, ""), (bo, "")])
    published(bo)
    bo.delete()
    assert Replay.objects.get() == kept
    assert kept.names == ("Ada", "Player 2")


@pytest.mark.parametrize("by", ["owner", "curator"])
def test_a_withdrawn_or_hidden_replay_is_gone_from_every_address(client, ada, as_ada, as_curator, by):
    found = published(ada, featured=1)
    address = found.get_absolute_url()
    before = {way: client.get(address + way) for way in ADDRESSES}
    for answer in before.values():
        assert answer.status_code == 200
        assert {"private", "no-cache"} <= set(answer["Cache-Control"].split(", "))
    if by == "owner":
        as_ada.post(f"{address}withdraw/")
    else:
        as_curator.post("/admin/replays/replay/", {"action": "hide", "_selected_action": found.pk, "reason": "Rude"})
    for visitor in (client, as_ada):
        for way, answer in before.items():
            assert visitor.get(address + way, headers={"If-None-Match": answer.get("ETag", "")}).status_code == 404
        assert visitor.post(f"{address}fork/", {"move": 1, "player": 0}).status_code == 404
        assert visitor.get(f"{address}review/").status_code == 404
        assert found.key not in visitor.get("/replays/").text
    assert ("You have withdrawn" if by == "owner" else "reason: Rude") in as_ada.get(address).text
    assert not any(word in client.get(address).text for word in ("Rude", "A game"))
    assert as_curator.get(f"{address}review/").status_code == (404 if by == "owner" else 200)


def test_an_owner_can_bring_back_what_they_withdrew_but_not_what_was_hidden(client, ada, as_ada):
    withdrawn, hidden = published(ada, audience=Audience.NOBODY), published(ada, status=Status.HIDDEN)
    assert edit(as_ada, withdrawn, audience="public") in Replay.objects.listed()
    assert not edit(as_ada, hidden, title="New words").is_watchable


@pytest.mark.parametrize("status", [Status.APPROVED, Status.REJECTED])
def test_new_words_go_back_to_the_curators(ada, as_ada, status):
    found = published(ada, status=status)
    assert edit(as_ada, found).status == status
    assert edit(as_ada, found, description="Something else").status == Status.WAITING


def test_a_note_is_written_shown_and_removed(client, ada, as_ada):
    address = published(ada).get_absolute_url()
    assert as_ada.post(f"{address}note/", {"move": 7, "text": "The turning point"}).url == f"{address}?move=7"
    assert "The turning point" in frame(client, address, move=7)["caption"]
    assert "The turning point" not in frame(client, address, move=8)["caption"]
    assert Replay.objects.get().status == Status.WAITING
    as_ada.post(f"{address}note/", {"move": 7, "text": ""})
    assert "The turning point" not in client.get(address).text


@pytest.mark.parametrize(("move", "text"), [(9999, "Too late"), (1, "x" * 1001)])
def test_a_bad_note_is_refused_and_handed_back(ada, as_ada, move, text):
    found = published(ada)
    answer = as_ada.post(f"{found.get_absolute_url()}note/", {"move": move, "text": text})
    assert (answer.status_code, text in answer.text, found.notes.count()) == (400, True, 0)


def test_nobody_else_changes_a_replay(ada, bo):
    address, fields = published(ada).get_absolute_url(), {"title": "Mine", "audience": "link", "move": 1, "text": "x"}
    assert {client_of(bo).post(address + way, fields).status_code for way in ("edit/", "withdraw/", "note/")} == {404}


def test_a_title_keeps_its_joiners_and_loses_what_would_turn_the_page_around(ada, as_ada):
    assert edit(as_ada, published(ada), title=" 👩\u200d✈️  \u202eEast\x1b").title == "👩\u200d✈️ East"


@pytest.mark.parametrize(("status", "then"), [(Status.REJECTED, Status.WAITING), (Status.APPROVED, Status.APPROVED)])
def test_removing_a_note_requeues_only_what_was_rejected(ada, as_ada, status, then):
    found = published(ada, status=status)
    found.notes.create(move=3, text="Rude")
    as_ada.post(f"{found.get_absolute_url()}note/", {"move": 4, "text": ""})
    assert Replay.objects.get().status == status
    as_ada.post(f"{found.get_absolute_url()}note/", {"move": 3, "text": "\u200b"})
    assert (Replay.objects.get().status, found.notes.count()) == (then, 0)


@pytest.mark.parametrize("way", ["note", "withdraw", "fork"])
def test_signing_in_after_a_form_was_sent_signed_out_leads_to_a_page(client, ada, way):
    ada.set_password("a long secret")
    ada.save()
    found = published(ada)
    page = f"/games/{table_of(bots_game(), ada).key}/replay/" if way == "fork" else found.get_absolute_url()
    sign_in = client.post(f"{page}{way}/", {"move": 7, "text": "Hard won"}).url
    assert client.post(sign_in, {"username": "Ada", "password": "a long secret"}, follow=True).status_code == 200
    assert Replay.objects.listed().get() == found
