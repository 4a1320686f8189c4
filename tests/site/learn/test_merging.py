"""A guest signs in to an account that they already have."""

import pytest

from accounts.models import User
from games.models import Table
from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.game_types import preset
from stationmaster.site.learn import daily
from stationmaster.site.learn.lessons import course
from stationmaster.site.learn.models import Achievement, DailyDeal, Notebook
from tests.site.learn.playing import click, key_in, pass_to_the_end, words_of


@pytest.fixture(autouse=True)
def deal(db):
    return DailyDeal.objects.create(
        day=daily.today(), rule_settings=preset("shortLine", "solitaire", 1, 1, EDITION_1).to_json()
    )


def sign_in(client, member):
    member.set_password("a long enough password")
    member.save()
    client.post("/accounts/sign-in/", {"username": member.username, "password": "a long enough password"})
    assert list(User.objects.all()) == [member]


def begin_daily(client):
    return client.post("/daily/play/", follow=True).context["table"].key


def test_the_best_of_both_is_kept(client, ada):
    first_step = course()["track"].steps[0].move
    click(key_in(ada.post("/learn/track/start/").url), first_step)
    halfway = client.post("/learn/track/start/").url
    click(key_in(halfway), first_step)
    guest = User.objects.exclude(pk=ada.user.pk).get()
    for user, done in (
        (guest, {"lesson:time": 0, "puzzle:1": 2, "puzzle:2": 5}),
        (ada.user, {"puzzle:1": 4, "puzzle:2": 3}),
    ):
        Achievement.objects.bulk_create(Achievement(user=user, exercise=key, moves=best) for key, best in done.items())
    Notebook.objects.create(user=guest, seen=["turn", "cars"])
    Notebook.objects.create(user=ada.user, seen=["turn", "sign"], wanted=False)
    sign_in(client, ada.user)
    assert dict(ada.user.achievements.values_list("exercise", "moves")) == {
        "lesson:time": 0,
        "puzzle:1": 2,
        "puzzle:2": 3,
    }
    assert Notebook.objects.values_list("seen", "wanted").get() == (["turn", "sign", "cars"], False)
    assert client.post("/learn/track/start/").url == halfway
    click(key_in(halfway), *(step.move for step in course()["track"].steps[1:]))
    assert "You have passed 2 of 10" in words_of(client.get("/learn/"))


def test_a_daily_deal_begun_as_a_guest_is_the_accounts_one_try(client, ada, deal):
    key = begin_daily(client)
    sign_in(client, ada.user)
    assert begin_daily(client) == Table.objects.get().key == key
    pass_to_the_end(key)
    assert [placing.name for placing in daily.leaderboard(deal, None)] == ["Ada"]


@pytest.mark.parametrize("guest_first", [True, False])
def test_of_two_tries_the_earlier_stands_and_the_later_is_kept_unranked(client, ada, deal, guest_first):
    earlier, later = map(begin_daily, (client, ada) if guest_first else (ada, client))
    pass_to_the_end(later)
    sign_in(client, ada.user)
    assert begin_daily(client) == earlier
    assert (daily.leaderboard(deal, None), daily.streak(ada.user, deal.day)) == ([], 0)
    assert "the later one is kept but doesn't count" in words_of(client.get("/daily/"))
    assert client.get(f"/games/{later}/", follow=True).context["table"].key == later
    pass_to_the_end(earlier)
    assert [placing.name for placing in daily.leaderboard(deal, None)] == ["Ada"]
