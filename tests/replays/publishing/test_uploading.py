from concurrent.futures.process import BrokenProcessPool
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from django.utils.html import escape

from accounts.models import User
from replays import saves, tasks
from replays.models import Audience, Recording, Replay, Status, Upload
from replays.publishing import uploads
from stationmaster.engine.saves import replay
from stationmaster.server.repeated_forms import MARK
from stationmaster.server.sizes import UPLOAD_BYTES
from tests.support.boards import board
from tests.support.replays import FIELDS, as_file, bots_game, client_of, cut, published, upload


@pytest.fixture
def lost_tasks(gallery, monkeypatch):
    """The broker loses every task, until the function given is called."""
    working = tasks.queue
    monkeypatch.setattr(tasks, "queue", lambda *_: None)
    return lambda: monkeypatch.setattr(tasks, "queue", working)


def test_every_figure_comes_from_replaying(as_ada):
    page = upload(as_ada, as_file(bots_game(), revenue=999, result="won", title="Boast", ranked=True))
    found = Replay.objects.get()
    assert "Every move replays" in page.text
    assert (found.revenue, found.title) == (replay(bots_game()).game.revenue[0], "From a file")
    assert (found.labels, found.ranked, found.status) == (["Upload"], False, Status.WAITING)
    assert "Boast" not in found.recording.save_text


def test_a_save_may_be_pasted_or_in_utf_16(as_ada):
    as_ada.post("/replays/upload/", FIELDS | {"pasted": as_file(bots_game())})
    upload(as_ada, as_file(bots_game(2)).encode("utf-16"))
    assert Replay.objects.count() == 2


def test_an_unfinished_game_from_a_position_says_so(client, as_ada):
    upload(as_ada, as_file(board().pass_turn().save))
    page = client.get(Replay.objects.get().get_absolute_url(), {"move": 2}).text
    for label in ("Upload", "Unfinished", "From a set position"):
        assert f">{label}</span>" in page
    assert "it has gone no further" in page


def test_of_the_names_in_a_file_only_the_uploaders_and_bots_are_kept(as_ada, bo):
    upload(as_ada, as_file(bots_game(3), players=["Bodhi", "Ada", "Strong Bot"]))
    found = Replay.objects.get()
    assert found.names == ("Player 1", "Ada", "Strong Bot")
    assert "Bodhi" not in found.recording.save_text


@pytest.mark.parametrize(
    "third", [{"type": "cargo.end"}, {"type": "fly"}, None, {"type": "switch.move", "train": "\0"}]
)
def test_a_refused_move_is_named_and_the_save_handed_back(as_ada, third):
    moves = bots_game().moves
    page = upload(as_ada, as_file(bots_game(), moves=[*moves[:2], third, *moves[3:8]]), description="Long story").text
    assert "move 3 of 8, which is refused: " in page
    assert "Long story" in page
    assert "stationmaster-save" in page
    assert not Replay.objects.exists()


def test_a_move_after_the_end_is_not_dropped_in_silence(as_ada):
    moves = [*bots_game().moves, {"type": "draw.end"}]
    assert f"move {len(moves)} of {len(moves)}" in upload(as_ada, as_file(bots_game(), moves=moves)).text


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (lambda save: b"", "empty"),
        (lambda save: b"\x89PNG\r\n\x1a\n\xff", "not JSON"),
        (lambda save: as_file(save)[:300], "cut short"),
        (lambda save: "[" * 5000 + "]" * 5000, "nested deeper"),
        (lambda save: '{"hello": 1}', "not a Station Master save"),
        (lambda save: as_file(save, version=2), "newer version"),
        (lambda save: as_file(save, settings={"dayz": 3}), "dayz"),
        (lambda save: as_file(save, position={"day": 99}), "position.day"),
        (lambda save: as_file(save, seed="a\0"), "NUL"),
        (lambda save: as_file(save, moves=[{"note": "x" * 1001}]), "note on move 1"),
        (lambda save: as_file(save, moves=[0] * 20_001), "limit of 20,000"),
        (lambda save: as_file(save).ljust(UPLOAD_BYTES + 1), "limit of 2 MB"),
    ],
)
def test_a_file_that_is_no_save_is_told_why(as_ada, content, told):
    assert told in upload(as_ada, content(bots_game())).text
    assert not Replay.objects.exists()


def test_an_odd_note_does_no_harm(client, as_ada):
    moves = bots_game().moves
    upload(as_ada, as_file(bots_game(), moves=[moves[0] | {"note": "a\0\ud800"}, moves[1] | {"note": [1]}]))
    address = Replay.objects.get().get_absolute_url()
    assert {client.get(address + way, {"move": 1}).status_code for way in ("", "save/", "export/")} == {200}


def test_a_mended_file_takes_the_place_of_the_refused_one(as_ada):
    form = upload(as_ada, as_file(bots_game(), moves=[{"type": "cargo.end"}])).context["form"]
    page = upload(as_ada, as_file(bots_game()), pasted=form["pasted"].value(), replaces=form["replaces"].value())
    assert "Every move replays" in page.text
    assert "Upload refused" not in as_ada.get("/replays/mine/").text


def test_only_its_owner_removes_a_refused_upload(as_ada, bo):
    upload(as_ada, as_file(bots_game(), moves=[{"type": "cargo.end"}]))
    address = Upload.objects.get().get_absolute_url()
    client_of(bo).post(address)
    assert "Upload refused" in as_ada.get("/replays/mine/").text
    assert [as_ada.post(address).url for _ in range(2)] == ["/replays/mine/"] * 2
    assert not Upload.objects.exists()


@pytest.mark.parametrize("key", ["deck", "departments"])
def test_what_the_rules_skip_in_a_position_is_not_published(client, as_ada, key):
    save = board().pass_turn().save
    spoilt = as_file(save, position=save.position | {key: "Unseen words \ud800\0"})
    upload(as_ada, spoilt)
    found = Replay.objects.get()
    assert "Unseen" not in found.recording.save_text
    # As an earlier release stored it.
    Recording.objects.update(save_text=spoilt)
    address = found.get_absolute_url()
    assert client.get(f"{address}save/").json()["position"] == save.position
    assert [client.get(address + way).status_code for way in ("", "export/", "link/")] == [200] * 3
    assert client.post(f"{address}fork/", {"move": 1, "player": 0}).url.startswith("/games/")
    assert "already here" in upload(as_ada, as_file(save)).text


def test_it_takes_an_account_and_a_csrf_token(client, ada):
    strict = Client(enforce_csrf_checks=True)
    strict.force_login(ada)
    assert upload(client, as_file(bots_game())).redirect_chain[0][0].startswith("/accounts/sign-in/")
    assert upload(client_of(User.objects.create_guest()), as_file(bots_game())).status_code == 403
    assert upload(strict, as_file(bots_game())).status_code == 403
    assert not Upload.objects.exists()


@pytest.mark.parametrize("guest", [False, True])
def test_a_save_pasted_before_signing_out_is_given_back(client, gallery, guest):
    if guest:
        client.force_login(User.objects.create_guest())
    pasted = as_file(bots_game())
    refused = client.post("/replays/upload/", {MARK: "a page", "title": "Mine", "pasted": pasted})
    assert (refused.status_code, escape(pasted) in refused.text) == (403, True)


def test_there_is_a_limit_to_how_often(as_ada):
    # Twice the limit and one more, in case the hour turns on the way.
    answers = [as_ada.post("/replays/upload/").status_code for _ in range(41)]
    assert answers[:20] == [200] * 20
    assert 429 in answers


def test_a_duplicate_points_to_the_first_whatever_its_names_and_notes(as_ada, bo):
    first = published(bo, title="The first")
    moves = [move | {"note": "Mine", "extra": 1} for move in bots_game().moves]
    page = upload(as_ada, as_file(bots_game(), players=["Ada"], moves=moves)).text
    assert "already here" in page
    assert first.get_absolute_url() in page
    assert Replay.objects.count() == 1


@pytest.mark.parametrize(
    "unseen", [{"audience": Audience.LINK}, {"audience": Audience.NOBODY}, {"status": Status.WAITING}]
)
def test_a_duplicate_of_what_the_uploader_may_not_see_gives_nothing_away(as_ada, bo, unseen):
    first = published(bo, **unseen)
    assert first.key not in upload(as_ada, as_file(bots_game())).text
    assert Replay.objects.count() == 2


def test_uploading_again_does_not_bring_back_a_hidden_replay(ada, as_ada):
    published(ada, status=Status.HIDDEN)
    assert "Hidden by a curator" in upload(as_ada, as_file(bots_game())).text
    assert not Replay.objects.watchable().exists()


def test_the_sweep_finds_an_upload_whose_task_was_lost(as_ada, bo, lost_tasks):
    assert "Waiting its turn" in upload(as_ada, as_file(bots_game())).text
    address = Upload.objects.get().get_absolute_url()
    assert client_of(bo).get(address).status_code == 404
    lost_tasks()
    tasks.sweep()
    tasks.check_upload(Upload.objects.get().pk)
    assert Replay.objects.count() == 1
    assert as_ada.get(address, headers={"HX-Request": "true"})["HX-Refresh"] == "true"


def test_an_upload_outlives_a_worker_that_dies_part_way(as_ada, lost_tasks, monkeypatch):
    upload(as_ada, as_file(cut(bots_game(), 25)))
    lost_tasks()

    def die_after_ten(work, game, moves, played, total):
        if played:
            raise BrokenProcessPool
        return work(game, moves, played, total)

    with monkeypatch.context() as dying:
        dying.setattr(uploads, "_MOVES_A_STEP", 10)
        dying.setattr(uploads, "run_in_background", die_after_ten)
        with pytest.raises(BrokenProcessPool):
            tasks.sweep()
    assert "Replayed 10 of 25 moves" in as_ada.get(Upload.objects.get().get_absolute_url()).text
    assert not uploads.unattended().exists()
    Upload.objects.update(heartbeat=timezone.now() - 2 * uploads.PATIENCE)
    tasks.sweep()
    assert Replay.objects.get().moves == 25


def test_a_fault_in_the_engine_ends_the_wait(as_ada, monkeypatch, caplog):
    monkeypatch.setattr(saves, "play", lambda game, move: 1 / 0)
    assert "move 1 of 9, on a fault" in upload(as_ada, as_file(cut(bots_game(), 9))).text
    assert "ZeroDivisionError" in caplog.text


def test_old_uploads_are_cleared_unless_still_to_be_checked(as_ada, lost_tasks):
    for _ in range(2):
        upload(as_ada, as_file(bots_game()))
    tasks.check_upload(Upload.objects.first().pk)
    Upload.objects.update(created=timezone.now() - timedelta(days=8))
    tasks.sweep()
    assert Upload.objects.get().state == Upload.State.CHECKING
    assert Replay.objects.count() == 1
