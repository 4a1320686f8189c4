"""A guest signs in to an account that they already have."""

import pytest
from django.contrib.auth import get_user
from django.db import OperationalError

from accounts import mail, merging
from accounts.models import User
from accounts.signals import guest_merged, shut_out
from games.lobby import lobbies
from games.notify.models import Channel
from stationmaster.site.learn.models import Achievement, Debrief, Notebook
from tests.support.accounts import PASSWORD, as_guest, set_password, sign_in
from tests.support.replays import published
from tests.support.tables import lobby, now, someone

pytestmark = pytest.mark.django_db(transaction=True)

# Only a member can be staff, or upload.
MEMBERS_ONLY = {"admin.LogEntry", "accounts.User_groups", "accounts.User_user_permissions"}
MEMBERS_ONLY |= {"replays.Decision", "replays.Upload"}
WAYS = {
    "form": lambda client, user: sign_in(client, user.name, "secret word"),
    "admin": lambda client, user: sign_in(client, user.name, "secret word", "/admin/login/"),
    "reset link": lambda client, user: set_password(client, mail.reset_path(user), PASSWORD),
}


def rows_of(user):
    return {
        str(field): field.model._base_manager.filter(**{field.name: user}).count()
        for field in (relation.field for relation in merging.relations())
        if field.model._meta.label not in MEMBERS_ONLY
    }


def busy_guest(client):
    guest = as_guest(client)
    client.post("/daily/play/")
    client.post("/learn/time/start/")
    published(guest).reports.create(reporter=guest, complaint="Rude.")
    Achievement.objects.create(user=guest, exercise="puzzle:1")
    Notebook.objects.get_or_create(user=guest)
    Debrief.objects.create(user=guest, seat=guest.seats.first(), revision=0, report={})
    Channel.objects.create(table=guest.seats.first().table, owner=guest, address="https://127.0.0.1/hook")
    return guest


@pytest.fixture
def connected():
    made = []
    yield lambda signal, receiver: (made.append((signal, receiver)), signal.connect(receiver))
    for signal, receiver in made:
        signal.disconnect(receiver)


@pytest.mark.parametrize("way", WAYS)
def test_every_kind_of_row_comes_along(client, connected, way):
    guest, bo, table, closed = busy_guest(client), someone("Bo"), lobby(), []
    lobbies.join(table, guest)
    lobbies.start(table, table.host)
    before = rows_of(guest)
    assert [name for name, rows in before.items() if not rows] == [], "Give busy_guest one of each."
    connected(shut_out, lambda user_id, **_: closed.append(user_id))
    WAYS[way](client, bo)
    # A debrief is worked out from the moves again whenever it is missing.
    assert rows_of(bo) == before | {"learn.Debrief.user": 0}
    assert (get_user(client), guest.pk in closed) == (bo, True)
    assert not User.objects.filter(pk=guest.pk).exists()
    assert sorted(now(table).board.names) == ["Ada", "Bo"]
    assert "is now in this account" in client.get("/games/").text


@pytest.mark.parametrize("trouble", ["someone else's", "a failure", "a row left behind"])
def test_a_guest_who_is_not_brought_along_loses_nothing(client, connected, trouble):
    def interfere(guest, **_):
        if trouble == "a failure":
            raise OperationalError
        Achievement.objects.create(user=guest, exercise="puzzle:2")

    guest, bo = busy_guest(client), someone("Bo")
    before = rows_of(guest)
    assert "will move to your account" in client.get("/accounts/sign-in/").text
    connected(guest_merged, interfere)
    sign_in(client, "Bo", "secret word", **{"leave_guest": "on"} if trouble == "someone else's" else {})
    assert (get_user(client), rows_of(guest), sum(rows_of(bo).values())) == (bo, before, 0)
    assert ("Nothing is lost" in client.get("/games/").text) == (trouble != "someone else's")
    for _ in range(2):
        client.post("/accounts/sign-out/", {"member": ""})
        assert get_user(client) == guest


def test_a_wrong_password_moves_nothing_and_a_member_is_never_merged(client):
    guest, bo = as_guest(client), someone("Bo")
    sign_in(client, "Bo", "wrong")
    assert (get_user(client), bo.seats.count()) == (guest, 0)
    sign_in(client, "Bo", "secret word")
    sign_in(client, someone("Cy").name, "secret word")
    merging.merge(bo.pk, someone("Cy"))
    assert (get_user(client).name, bo.seats.count()) == ("Cy", 1)
