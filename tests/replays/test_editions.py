"""Games of two editions of the rules, side by side in one process."""

import json
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from replays.models import Replay, Status
from replays.saves import digest
from replays.viewer import links
from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.reading import Unreadable
from tests.support import edition2
from tests.support.boards import board, train
from tests.support.replays import (
    as_file,
    bots_game,
    frame,
    offline_frames,
    publish,
    published,
    table_of,
    titles,
    upload,
)

AFTER_OVERTIME = 2


@pytest.fixture
def second():
    """A finished game of edition 2, which uses its card, its setting and its move type."""
    with edition2.registered() as rules:
        settings = {"days": 1, "overtimeMoves": 3, "minCombinedRevenue": 0}
        table = board(rules=rules, settings=settings, stage=12, hand=["overtime"] * 2, trains=[train("10", at=(0, 0))])
        table.choose("switch").play("maneuver.overtime", train="10").play("switch.end")
        assert table.game.result
        yield table.save


def test_a_link_names_its_edition(second, client, ada, as_ada):
    for save, told in ((second, True), (bots_game(), False)):
        code = as_ada.get(f"/games/{table_of(save, ada).key}/replay/link/").context["code"]
        assert (links.unpack(code).rules, digest(links.unpack(code))) == (save.rules, digest(save))
        caption = frame(client, f"/replays/shared/{code}/", move=AFTER_OVERTIME)["caption"]
        assert ("paid Overtime on Train 10" in caption) == told


def test_a_link_of_an_edition_that_the_site_lacks_is_refused():
    with edition2.registered() as rules:
        code = links.pack(board(rules=rules).save)
    with pytest.raises(Unreadable, match="newer Station Master"):
        links.unpack(code)


@pytest.mark.parametrize("way", ["upload", "table"])
def test_both_are_listed_watched_and_exported_by_their_own_rules(second, client, ada, as_ada, way):
    for title, save in (("First", bots_game()), ("Second", second)):
        if way == "upload":
            upload(as_ada, as_file(save), title=title)
        else:
            publish(as_ada, table_of(save, ada), title=title)
    Replay.objects.update(status=Status.APPROVED)
    assert titles(client) == titles(client, type="Solitaire") == ["Second", "First"]
    assert [titles(client, type=name) for name in ("Short Line", "Custom")] == [["First"], ["Second"]]
    old, new = (replay.get_absolute_url() for replay in Replay.objects.order_by("pk"))
    assert [json.loads(client.get(f"{address}save/").text)["rules"] for address in (old, new)] == [1, 2]
    assert ["Moves for Overtime" in client.get(address).text for address in (old, new)] == [False, True]
    exported = offline_frames(client.get(f"{new}export/").text)(AFTER_OVERTIME)
    for panels in (frame(client, new, move=AFTER_OVERTIME), exported):
        assert "paid Overtime on Train 10" in panels["caption"]
        assert "Overtime" in panels["hand"]
    assert "its 7 Moves" in client.get(f"{new}point/", {"spot": "card:overtime"}).text
    assert client.get(f"{new}thumbnail.svg").status_code == 200
    client.post(f"{new}fork/", {"move": AFTER_OVERTIME, "player": 0})
    assert apps.get_model("games", "Table").objects.latest("pk").to_save().rules is second.rules


def test_the_same_moves_in_another_edition_are_another_game():
    assert digest(board().save) != digest(board(rules=edition2.EDITION_2).save)


def test_the_migration_of_old_replays_gives_the_digest_and_words_of_today(gallery, client):
    save = board(hand=["train6"], rules=EDITION_1).choose("draw").play_card("train6").save
    found = published(save=save, title="Łódź 東京駅")
    stored = json.loads(found.recording.save_text)
    stored["position"]["deck"] = ["train2"]
    found.recording.save_text = json.dumps(stored)
    found.recording.save()
    words = set(found.words.values_list("word", flat=True))
    Replay.objects.update(digest="", mode="")
    import_module("replays.migrations.0003_fill_modes_and_names").fill(apps, SimpleNamespace(connection=connection))
    assert Replay.objects.values_list("digest", "mode").get() == (digest(save), "solitaire")
    assert set(found.words.values_list("word", flat=True)) == words == {"lodz", "東京駅", "京駅", "駅"}
