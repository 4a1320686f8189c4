import pytest
from django.apps import apps
from django.contrib.auth.models import Group
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.test.utils import CaptureQueriesContext

from replays.apps import set_up_new_site
from replays.gallery import listing, search
from replays.models import Audience, Replay, Status
from replays.publishing import publish
from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.game_types import LEVELS, preset
from stationmaster.engine.saves import Save
from tests.support.replays import bots_game, cut, member, published, titles

pytestmark = pytest.mark.usefixtures("gallery")


def test_only_public_approved_games_that_replay_are_listed(client):
    published(title="Listed", featured=2)
    for unlisted in (
        *({"audience": audience} for audience in (Audience.LINK, Audience.NOBODY)),
        *({"status": status} for status in (Status.WAITING, Status.REJECTED, Status.HIDDEN)),
        {"broken": True},
    ):
        published(featured=1, **unlisted)
    assert titles(client) == [replay.title for replay in listing.shelf()] == ["Listed"]


def test_filters(client):
    published(title="Solo", save=bots_game(days=2))
    published(title="Pair", save=bots_game(2))
    published(title="Begun", save=cut(bots_game(2), 5))
    assert titles(client, players=2) == ["Begun", "Pair"]
    assert titles(client, days=2) == ["Solo"]
    assert titles(client, players=2, outcome="unfinished", type="Short Line") == ["Begun"]
    assert titles(client, type="Cutthroat") == []


def test_sorting(client):
    for title, watched, revenue, ranked in (("A", 5, 10, True), ("B", 9, 99, False), ("C", 1, 7, True)):
        Replay.objects.filter(pk=published(title=title, watched=watched, ranked=ranked).pk).update(revenue=revenue)
    assert titles(client) == ["C", "B", "A"]
    assert titles(client, sort="watched") == ["B", "A", "C"]
    assert titles(client, sort="revenue") == ["A", "C"]


@pytest.mark.parametrize("rare", [0, 100])
def test_search_finds_the_beginnings_of_words_whether_rare_or_common(client, monkeypatch, rare):
    monkeypatch.setattr(search, "_RARE", rare)
    published(title="ÉCLAIR express", description="Coal and coaches")
    published(title="Slow coal")
    published(title="Coal in private", audience=Audience.LINK)
    assert titles(client, q="coa") == ["Slow coal", "ÉCLAIR express"]
    assert titles(client, q="éclair, COAL") == titles(client, q="eclair") == ["ÉCLAIR express"]
    for nothing in ("oal", "%", "_", "' OR 1=1 --", "coal diesel"):
        assert titles(client, q=nothing) == []


@pytest.mark.parametrize(
    ("title", "queries"),
    [
        ("Łódź to Tromsø", ["lodz", "ŁÓDŹ", "tromso"]),
        ("Straße, Œuvre, Đà Nẵng", ["strasse", "oeuvre", "da nang"]),
        ("東京駅の貨物列車Express", ["貨物", "列車", "東京 貨物", "express"]),
        ("ワンマンディーゼル", ["ディーゼル", "ﾃﾞｨｰｾﾞﾙ"]),
        ("รถไฟสายเหนือ", ["เหนือ"]),
        ("화물열차", ["열차"]),
    ],
)
def test_search_finds_words_as_people_type_them(client, title, queries):
    published(title=title)
    published(title="大阪の旅客 bus")
    assert [titles(client, q=query) for query in queries] == [[title]] * len(queries)


def test_a_mode_finds_its_games_of_every_type(client):
    for game_type, mode in (("shortLine", "coop"), ("coop", "coop"), ("shortLine", "competitive")):
        published(title=f"{game_type} {mode}", save=Save("seed", ("A", "B"), preset(game_type, mode, 2, 1, EDITION_1)))
    published(title="Solo")
    assert titles(client, type="Co-op") == ["coop coop", "shortLine coop"]
    assert titles(client, type="Competitive") == ["shortLine competitive"]
    assert titles(client, type="Solitaire") == ["Solo"]
    assert len(titles(client, type="Short Line")) == 3
    assert "Short Line co-op · 2 players" in client.get("/replays/").text


def test_search_follows_a_new_title(client, settings):
    settings.REPLAYS_NEED_APPROVAL = False
    publish.revise(published(title="Before"), "After", "", Audience.PUBLIC)
    assert (titles(client, q="before"), titles(client, q="after")) == ([], ["After"])


def test_paging_keeps_the_filters_and_misses_nothing(client, monkeypatch):
    monkeypatch.setattr(listing, "PAGE_SIZE", 2)
    for title in "ABCD":
        published(title=title)
    assert [titles(client, sort="watched", page=page) for page in (1, 2, 3)] == [["D", "C"], ["B", "A"], []]
    assert 'href="?players=1&amp;page=2"' in client.get("/replays/?players=1").text
    assert "page=3" not in client.get("/replays/?page=2").text


@pytest.mark.parametrize("query", ["page=0", "page=" + "9" * 30, "players=x", "sort=seed", "q=%00", "q=" + "x" * 101])
def test_a_bad_query_is_told_so(client, query):
    answer = client.get(f"/replays/?{query}")
    assert (answer.status_code, "errorlist" in answer.text) == (400, True)


def test_a_page_costs_the_same_queries_however_many_it_shows(client):
    counts = []
    for more in (1, 8):
        for number in range(more):
            published(member(f"Owner{more}{number}"), bots_game(2), featured=1)
        with CaptureQueriesContext(connection) as queries:
            client.get("/replays/")
        counts.append(len(queries))
    assert counts == [5, 5]


def test_a_new_site_gets_games_by_the_bots_and_a_curators_group_once(client):
    Group.objects.all().delete()
    first = MigrationLoader(None).get_migration("replays", "0001_initial")
    set_up_new_site(apps.get_app_config("replays"), plan=[])
    assert titles(client) == []
    set_up_new_site(apps.get_app_config("replays"), plan=[(first, False)])
    assert client.get("/replays/").text.count("Played by bots") == len(titles(client)) == 4
    assert Group.objects.get(name="Curators").permissions.count() == 5


def test_way_freight_is_labelled_and_filtered_by_its_level(client, gallery):
    first, second, _ = LEVELS
    published(title="Short Line")
    for level in (first, second):
        settings = preset("wayFreight", "coop", 2, 2, EDITION_1, level)
        found = published(title=level, save=Save("seed", ("A", "B"), settings))
    assert titles(client, type="Way Freight") == titles(client, type="Co-op") == [second, first]
    assert titles(client, level=second) == [second]
    assert found.summary == f"Way Freight ({LEVELS[second].name}) co-op · 2 players · 2 Days"
    assert f"Way Freight ({LEVELS[second].name})" in client.get(found.get_absolute_url()).text
