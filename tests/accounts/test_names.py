"""Nobody passes for another person or for a bot."""

from urllib.parse import urljoin

import pytest
from django.contrib.auth import get_user
from django.core.exceptions import ValidationError
from django.test import Client
from django.urls import reverse

from accounts.models import User
from accounts.names import alike
from games.lobby import lobbies
from tests.support.accounts import PASSWORD, as_guest, sign_in, sign_up
from tests.support.tables import lobby, now, someone

pytestmark = pytest.mark.django_db(transaction=True)

LIKE_ADA = ["Ada", " aDA ", "A d a", "A_da.", "A\u200bda", "Ada\u3164", "\u0410d\u0430", "Ａｄａ", "Ạda", "\u202eAda"]
KEPT = ["Strong Bot", "strong_bot", "Str0ng-B0t2", "Qu\u0456ckBot", "TheStrongBot", "Former player 2", "Former.player"]
KEPT += ["Guest", "guest_3", "Player2", "Bot", "Bo (guest)"]
NO_NAMES = [".", "..", "-", "\u200b", "\u3164", "\u2800", "x" * 31]


def names(table):
    return [seat.name for seat in table.seats.all()]


def act(client, table, action, **fields):
    return client.post(f"/games/{table.key}/lobby/{action}/", fields, follow=True).text


def test_no_way_of_giving_a_name_takes_a_members_a_bots_or_none(settings):
    settings.LIMIT_SCALE, table, guest, stranger = 100, lobby(4), Client(), Client()
    act(guest, table, "join", name="Bo")
    for name in LIKE_ADA + KEPT + NO_NAMES:
        assert sign_up(stranger, name).context["form"].has_error("username"), name
        assert guest.post("/accounts/", {"name": name}).context["form"].has_error("name"), name
        for client, action in ((stranger, "join"), (guest, "share"), (guest, "rename")):
            assert "notice error" in act(client, table, action, name=name), (action, name)
    for name in ("\u0410da", "Strong Bot"):
        assert guest.post("/host/", {"name": name}).context["form"].has_error("name")
        with pytest.raises(ValidationError):
            User.objects.create_superuser(name)
    assert names(table) == sorted(user.name for user in User.objects.all()) == ["Ada", "Bo"]


def test_names_that_only_resemble_each_other_to_a_machine_are_told_apart():
    for one, other in [
        ("Ada", "Ada2"),
        ("Ada", "Adam"),
        ("はな", "ばな"),
        ("राम", "रम"),
        ("Вера", "Нина"),
        ("李", "林"),
    ]:
        assert not alike(one, other)
    for name in ("Abbot", "Botond", "Guestrin", "Łucja", "O'Neil", "Mary Ann", "محمد", "7"):
        User.objects.check_name(name)


def test_two_guests_at_a_table_are_told_apart():
    table, first, second = lobby(4), Client(), Client()
    act(first, table, "join", name="Bo")
    assert "Bo is already at this table" in act(second, table, "join", name="\u0412O")
    assert "Bo is already at this table" in act(first, table, "share", name="bo")
    assert "notice error" not in act(first, table, "join", name="Bo")
    someone("Bo2")
    lobbies.join(table, User.objects.create_guest("bo"))
    assert names(table) == ["Ada", "Bo", "bo 3"]


def test_a_member_who_takes_a_guests_name_is_the_only_one_to_bear_it(client):
    playing, waiting = lobby(), lobby(4)
    act(client, playing, "join", name="Bo")
    lobbies.start(playing, playing.host)
    lobbies.share_device(waiting, waiting.host, "Bo")
    sign_up(member := Client(), "BO")
    act(member, waiting, "join")
    assert get_user(client).name == "Bo (guest)"
    assert sorted(now(playing).board.names) == ["Ada", "Bo (guest)"]
    assert names(waiting) == ["Ada", "Bo (guest)", "BO"]


def test_a_guest_stored_under_a_bots_name_sits_down_marked(client):
    table = lobby()
    client.force_login(User.objects.create_guest("Strong Bot"))
    act(client, table, "join")
    assert names(table) == ["Ada", "Strong Bot (guest)"]


@pytest.mark.parametrize("path", ["/accounts/", "/host/", "/games/{}/lobby/join/", "/games/{}/lobby/rename/"])
def test_a_guest_from_play_now_gives_a_name_and_it_reaches_their_seats(client, path):
    guest = as_guest(client)
    client.post(path.format(lobby().key), {"name": " Mary\u00a0 Ann "})
    assert {seat.name for seat in guest.seats.all()} == {get_user(client).name} == {"Mary Ann"}


@pytest.mark.parametrize("name", [".", "..", "Strong_Bot"])
def test_an_account_stored_under_a_name_now_refused_keeps_working(client, name):
    User.objects.create_user(name, password=PASSWORD)
    sign_in(client, name)
    assert client.post("/accounts/", {"show_name": "on"}).status_code == 302
    as_a_browser_reads_it = urljoin("/", reverse("profile", args=[name]))
    assert client.get(as_a_browser_reads_it).context["person"].name == name
