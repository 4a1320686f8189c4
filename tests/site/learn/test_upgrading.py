"""Rows as the first release stored them."""

from datetime import timedelta
from importlib import import_module

from django.apps import apps
from django.db.models import F
from django.utils import timezone

from games.models import Seat, Table
from stationmaster.site.learn import daily
from stationmaster.site.learn.lessons import course
from stationmaster.site.learn.models import Achievement, Bookmark
from tests.site.learn.playing import click, key_in, words_of

filling = import_module("stationmaster.site.learn.migrations.0003_fill_bookmarks_and_scores")


def test_games_finished_in_time_and_unassisted_keep_their_scores(signed_in):
    deal = daily.todays_deal()
    for name in ("Ada", "Helped", "Late"):
        signed_in(name).post("/daily/play/")
    Table.objects.update(status="finished", outcome={"winners": [0], "revenue": [9]}, sealed_until=deal.closes)
    Seat.objects.filter(name="Helped").update(aids=["orders"])
    passed = timezone.now() - timedelta(minutes=5)
    Table.objects.filter(seats__name="Late").update(sealed_until=passed)
    filling.keep_scores(apps, None)
    assert [(placing.name, placing.revenue) for placing in daily.leaderboard(deal, None)] == [("Ada", 9)]
    assert set(Table.objects.values_list("sealed_until", flat=True)) == {deal.unseals, passed}
    assert deal.games.filter(begun=F("table__created")).count() == 3


def test_a_lesson_left_halfway_is_resumed_and_a_pass_that_was_lost_is_found(ada):
    address = ada.post("/learn/time/start/").url
    click(key_in(address), *(step.move for step in course()["time"].steps))
    Achievement.objects.all().delete()
    assert not Bookmark.objects.exists()
    filling.mark_places(apps, None)
    assert ada.post("/learn/time/start/").url == address
    assert "Passed!" in words_of(ada.get(f"{address}coach/"))
    assert Achievement.objects.get().exercise == "lesson:time"
