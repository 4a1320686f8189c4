"""Who really played a published game, and with what help."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from accounts.models import User
from games.models import Table
from games.play import write_path
from replays.gallery import pictures, views
from replays.models import Replay
from stationmaster.bots.self_play import play_out
from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.game_types import preset
from stationmaster.engine.moves import read_move
from stationmaster.engine.saves import Save, replay
from tests.support.boards import board
from tests.support.replays import (
    as_file,
    bots_game,
    client_of,
    cut,
    frame,
    offline_frames,
    publish,
    table_of,
    titles,
    upload,
)


@pytest.fixture(autouse=True)
def listed_at_once(gallery, settings):
    settings.REPLAYS_NEED_APPROVAL = False


def everywhere(client, found, monkeypatch):
    """The card, the viewer, the embed, the offline file, the result, the link's summary and its picture's lettering."""
    monkeypatch.setattr(pictures.resvg_py, "svg_to_bytes", lambda drawn, **_: drawn.encode())
    monkeypatch.setattr(views, "_preview", views._preview.__wrapped__)
    address = found.get_absolute_url()
    pages = [client.get(page).text for page in ("/replays/", *(address + way for way in ("", "embed/", "export/")))]
    summary = pages[1].partition('"og:description"')[2].partition(">")[0]
    return [*pages, frame(client, address, move=9999)["result"], summary, client.get(f"{address}preview.png").text]


@pytest.mark.parametrize(("aid", "told"), [("bot", "partly played by a bot"), ("hints", "with hints")])
def test_help_is_shown_everywhere_and_never_ranked(client, ada, as_ada, monkeypatch, aid, told):
    table = table_of(bots_game(), ada)
    table.seats.update(aids=[aid])
    assert told in as_ada.get(f"/games/{table.key}/publish/").text
    found = publish(as_ada, table)
    table.delete()
    assert [told in page.lower() for page in everywhere(client, found, monkeypatch)] == [True] * 7
    assert titles(client, sort="revenue") == []


def test_a_fork_of_anothers_game_says_so(client, ada, as_ada):
    found = publish(as_ada, table_of(bots_game(), ada))
    guest = client_of(User.objects.create_guest("Copycat"))
    guest.post(f"{found.get_absolute_url()}fork/", {"move": found.moves - 1, "player": 0})
    table = Table.objects.latest("pk")
    write_path.submit(table.key, 0, table.revision, [read_move(bots_game().moves[-1], EDITION_1)])
    publish(guest, table, title="Mine")
    assert "Copycat (guest, taken over from a replay)" in client.get("/replays/").text
    assert titles(client, sort="revenue") == ["Our game"]


def test_an_assisted_save_uploaded_again_claims_nothing(client, ada, as_ada, monkeypatch):
    upload(as_ada, as_file(bots_game(2), players=["Ada", "Strong Bot"]))
    found = Replay.objects.get()
    assert found.byline == "Ada (named in the file), Strong Bot (named in the file)"
    assert all("named in the file" in page.lower() for page in everywhere(client, found, monkeypatch))
    assert titles(client, sort="revenue") == []


def test_revenue_is_ranked_only_if_people_earned_it_alone(ada, bo):
    rivals = bots_game(2, days=2)
    revenue = replay(rivals).game.revenue
    leader = revenue.index(max(revenue))
    assert len(set(revenue)) == 2
    together = play_out(Save("coop", ("A", "B"), preset("shortLine", "coop", 2, 1, EDITION_1)), ["quick"] * 2, "bots")[
        0
    ]
    ranked = []
    for save, bot in ((rivals, 1 - leader), (rivals, leader), (together, None), (together, 0), (together, 1)):
        table = table_of(save, ada, bo)
        table.seats.filter(player=bot).update(user=None, bot="quick", name="Quick Bot")
        ranked.append(publish(client_of(ada if bot else bo), table).ranked)
        Replay.objects.all().delete()
    assert ranked == [True, False, True, False, False]


def ended(revenue):
    return board(2, stage=12, revenue=revenue, settings={"days": 1, "minCombinedRevenue": 0}).pass_stages().save


@pytest.mark.parametrize(
    ("revenue", "headline", "outcome"),
    [([4, 4], ">Ada wins<", "Won"), ([4, 9], "had the most Revenue, but resigned", "Best player resigned")],
)
def test_a_player_who_resigned_has_no_part_in_the_win(client, ada, bo, as_ada, as_curator, revenue, headline, outcome):
    table = table_of(ended(revenue), ada, bo)
    table.seats.filter(player=1).update(resigned=True, bot="quick")
    found = publish(as_ada, table)
    as_curator.post("/admin/replays/replay/recheck/")
    for visitor, address in ((client, found.get_absolute_url()), (as_ada, f"/games/{table.key}/replay/")):
        assert headline in frame(visitor, address, move=99)["result"]
        assert headline in offline_frames(visitor.get(f"{address}export/").text)(-1)["result"]
    assert f">{outcome}<" in client.get("/replays/").text


def test_an_abandoned_games_replay_waits_for_nobody_at_its_end(ada, bo, as_ada):
    address = f"/games/{table_of(cut(bots_game(2), 9), ada, bo, status='abandoned').key}/replay/"
    before, last = frame(as_ada, address, move=8), frame(as_ada, address, move=9)
    assert ("to act" in before["chart"], "Abandoned" in before["result"]) == (True, False)
    assert ("to act" in last["chart"], "Abandoned" in last["result"]) == (False, True)


def test_replays_that_were_stored_without_it_learn_it_from_their_tables(ada, bo, as_ada):
    tables = [table_of(save, ada, bo) for save in (bots_game(2, seed="alone"), bots_game(2), ended([4, 9]))]
    stored = [publish(as_ada, table) for table in tables]
    tables[1].seats.update(aids=["bot"])
    tables[2].seats.filter(player=1).update(resigned=True, bot="quick")
    Table.objects.filter(pk=tables[2].pk).update(outcome=tables[2].outcome | {"winners": []})
    assert [found.ranked for found in stored] == [True, True, False]
    import_module("replays.migrations.0005_fill_who_played").fill(apps, SimpleNamespace(connection=connection))
    alone, helped, resigned = Replay.objects.order_by("pk")
    assert (alone.byline, alone.ranked) == ("Ada, Player 2", True)
    assert (helped.byline.count("partly played by a bot"), helped.ranked) == (2, False)
    assert (resigned.byline, resigned.outcome) == ("Ada, Player 2 (resigned)", "resigned")
