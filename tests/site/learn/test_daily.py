from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from games.models import Seat, Table
from games.play import agreements, live
from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.game_types import preset
from stationmaster.engine.moves import Move
from stationmaster.engine.refusals import Refused
from stationmaster.engine.saves import replay
from stationmaster.site.learn import daily
from stationmaster.site.learn.models import Achievement, DailyDeal, DailyGame, Debrief, Notebook
from tests.site.learn.playing import click, pass_to_the_end, undo, words_of

pytestmark = pytest.mark.django_db

FIRST = date(2031, 3, 1)


class Clock:
    def __init__(self):
        self.now = datetime(2031, 3, 1, 23, 59, tzinfo=UTC)

    def wait(self, **time):
        self.now += timedelta(**time)


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock


@pytest.fixture
def deal():
    """One Day long, to be quick."""
    rules = preset("shortLine", "solitaire", 1, 1, EDITION_1).to_json()
    return DailyDeal.objects.create(day=FIRST, seed="a-seed-to-keep-secret", rule_settings=rules)


def start(client):
    return client.post("/daily/play/", follow=True).context["table"].key


def finish(client, revenue):
    """Only the stored score is read, so only that is set."""
    DailyGame.objects.filter(table__key=start(client)).update(revenue=revenue, finished=timezone.now())


def test_a_stored_deal_stays_as_it_was_and_the_next_day_deals_way_freight(ada, deal, clock):
    assert "1 Day of solitaire Short Line, with a floor of 3" in words_of(ada.get("/daily/"))
    assert Table.objects.get(key=start(ada)).type_name == "Short Line"
    clock.wait(days=1)
    assert "2 Days of solitaire Way Freight" in words_of(ada.get("/daily/"))
    assert daily.par_save(DailyDeal.objects.get(day=FIRST)).settings == preset(
        "shortLine", "solitaire", 1, 1, EDITION_1
    )


def test_everyone_gets_one_try_at_the_same_random_deal(ada, signed_in, clock):
    mine, theirs = (Table.objects.get(key=start(client)) for client in (ada, signed_in("Bo")))
    assert mine != theirs
    assert mine.seed == theirs.seed
    assert (mine.type_name, mine.game_settings.days, mine.hints) == ("Way Freight (Trainee)", daily.DAYS, False)
    assert start(ada) == mine.key
    clock.wait(minutes=1)
    assert Table.objects.get(key=start(ada)).seed != mine.seed


def test_the_seed_does_not_follow_from_the_date():
    seed = daily.todays_deal().seed
    DailyDeal.objects.all().delete()
    assert daily.todays_deal().seed != seed


def test_losing_the_table_gives_no_second_try(ada):
    Table.objects.filter(key=start(ada)).delete()
    assert "You have had your one try" in words_of(ada.post("/daily/play/", follow=True))
    assert not Table.objects.exists()


def test_no_move_is_taken_back(ada, deal):
    key = start(ada)
    click(key, Move("draw.deck"))
    with pytest.raises(Refused, match="same terms"):
        agreements.undo(key, 0, live.current(key).revision)


def test_all_that_would_show_the_deal_waits_until_no_try_can_count(ada, deal, queued, clock):
    key = start(ada)
    pass_to_the_end(key)
    ada.get("/daily/")
    ((task, arguments),) = queued
    task(*arguments)
    replays = [f"/games/{key}/replay/", "/daily/2031-03-01/par/"]
    pages = [f"/games/{key}/save/", f"/games/{key}/debrief/"]
    pages += [address + part for address in replays for part in ("", "frame/", "save/", "export/", "link/")]
    clock.wait(hours=3)
    assert "Watch par's game" not in words_of(ada.get("/daily/2031-03-01/"))
    assert {page: ada.get(page).status_code for page in pages} == dict.fromkeys(pages, 403)
    for address in replays:
        assert ada.post(f"{address}fork/", {"move": 0, "player": 0}).status_code == 403
    ada.post(f"/games/{key}/again/", {"deal": "same"})
    assert Table.objects.count() == 1
    for page in ("/daily/", "/daily/2031-03-01/game/", f"/games/{key}/history/", "/games/"):
        response = ada.get(page)
        assert response.status_code == 200
        assert deal.seed not in response.content.decode()

    clock.wait(minutes=1)
    assert {page: ada.get(page).status_code for page in pages} == dict.fromkeys(pages, 200)
    assert "Watch par's game" in words_of(ada.get("/daily/2031-03-01/"))


def test_par_is_asked_for_once_and_is_what_its_moves_earn(client, deal, queued):
    assert "still playing" in words_of(client.get("/daily/"))
    client.get("/daily/")
    ((task, arguments),) = queued
    task(*arguments)
    deal.refresh_from_db()
    game, _, refusal = replay(daily.par_save(deal))
    assert (refusal, game.actor, game.revenue) == (None, None, [deal.par])
    assert f"Strong Bot{deal.par}" in words_of(client.get("/daily/"))


def test_the_leaderboard_ranks_accounts_that_finished_in_time(signed_in, client, deal, clock):
    for name, revenue in (("Ada", 9), ("Bo", 10), ("Cy", -5), ("Di", 9)):
        finish(signed_in(name), revenue)
        clock.wait(seconds=1)
    finish(client, 30)
    start(signed_in("Unfinished"))
    late = start(signed_in("Late"))
    clock.wait(hours=3, minutes=1)
    pass_to_the_end(late)
    placings = [(placing.rank, placing.name, placing.revenue) for placing in daily.leaderboard(deal, None)]
    assert placings == [(1, "Bo", 10), (2, "Ada", 9), (2, "Di", 9), (4, "Cy", -5)]
    assert "1Bo10 2Ada9 2Di9 4Cy-5" in words_of(client.get("/daily/2031-03-01/"))


def test_a_game_under_way_at_midnight_counts_and_keeps_the_streak(ada, signed_in, deal, clock):
    yesterday = DailyDeal.objects.create(day=FIRST - timedelta(days=1), rule_settings=deal.rule_settings)
    DailyGame.objects.create(deal=yesterday, user=ada.user, revenue=4, finished=clock.now)
    key = start(ada)
    clock.wait(minutes=6)
    page = ada.get("/daily/")
    assert "Your game on the deal of 1 March counts if you finish it by Sunday 03:00 UTC" in words_of(page)
    assert '<time datetime="2031-03-03T00:00:00+00:00" data-local>' in page.content.decode()
    assert page.context["streak"] == 1
    pass_to_the_end(key)
    assert daily.leaderboard(deal, None) == [(1, ada.user.pk, "Ada", 0)]
    assert daily.streak(ada.user, daily.today()) == 2
    assert Table.objects.get(key=start(signed_in("Bo"))).seed != deal.seed


def test_a_score_stands_whatever_is_done_at_its_table_later(ada, deal, clock):
    key = start(ada)
    pass_to_the_end(key)
    before = DailyGame.objects.values_list("revenue", "finished").get()
    clock.wait(days=2)
    undo(key)
    assert daily.leaderboard(deal, None) == [(1, ada.user.pk, "Ada", 0)]
    pass_to_the_end(key)
    assert DailyGame.objects.values_list("revenue", "finished").get() == before


def test_a_game_played_with_help_is_neither_ranked_nor_counted(ada, deal):
    key = start(ada)
    Seat.objects.update(aids=["orders"])
    pass_to_the_end(key)
    assert (daily.leaderboard(deal, None), daily.streak(ada.user, FIRST)) == ([], 0)
    assert "played with help, so it doesn't count" in words_of(ada.get("/daily/"))


def test_a_player_far_down_still_sees_their_own_place(signed_in, deal, monkeypatch):
    monkeypatch.setattr(daily, "LEADERS_SHOWN", 1)
    for revenue, name in enumerate(("Ada", "Bo", "Cy")):
        finish(signed_in(name), revenue)
    assert [placing.name for placing in daily.leaderboard(deal, User.objects.get(username="Ada").pk)] == ["Cy", "Ada"]


def test_people_are_told_of_the_leaderboard_before_they_play(ada, client):
    assert "your name, Ada, goes on the public leaderboard" in words_of(ada.get("/daily/"))
    assert "As a guest you are left off it" in words_of(client.get("/daily/"))


def test_a_streak_lasts_through_today_and_ends_with_a_missed_day(ada, clock):
    def streak():
        return daily.streak(ada.user, daily.today())

    assert streak() == 0
    for length in (1, 2):
        finish(ada, 0)
        assert streak() == length
        clock.wait(days=1)
    assert streak() == 2
    clock.wait(days=1)
    assert streak() == 0
    finish(ada, 0)
    assert streak() == 1


@pytest.mark.parametrize(
    ("revenue", "par", "bar"),
    [(6, 12, "■■■■■□□□□□"), (12, 12, "■" * 10), (13, 12, "■" * 10 + " ★"), (-5, 12, "□" * 10), (-1, 0, "□" * 10)],
)
def test_the_result_to_share_holds_only_totals(deal, revenue, par, bar):
    deal.par = par
    assert daily.result_to_share(deal, revenue, 3, "ADDRESS").splitlines() == [
        "Station Master daily deal, 2031-03-01",
        f"{revenue} Revenue, par {par}",
        bar,
        "3 days in a row",
        "ADDRESS",
    ]


@pytest.mark.parametrize("day", ["2031-03-02", "2031-02-30", "yesterday"])
def test_asking_for_another_day_deals_nothing(client, day):
    assert client.get(f"/daily/{day}/").status_code == 404
    assert client.get(f"/daily/{day}/par/").status_code == 404
    assert not DailyDeal.objects.exists()


def test_every_record_of_learning_goes_with_its_user(ada):
    seat = Table.objects.get(key=start(ada)).seats.get()
    Achievement.objects.create(user=ada.user, exercise="lesson:time")
    Notebook.objects.create(user=ada.user)
    Debrief.objects.create(user=ada.user, seat=seat, revision=0, report={})
    ada.user.delete()
    assert [model.objects.count() for model in (Achievement, Notebook, DailyGame, Debrief)] == [0] * 4
