from datetime import timedelta

import pytest
from django.conf import settings as site_settings
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.lobby import lobbies
from games.models import Table
from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.settings import read_settings
from stationmaster.site.learn.models import Achievement
from stationmaster.site.operations.tasks import clear_away
from tests.support.accounts import as_guest, sign_in
from tests.support.replays import published
from tests.support.tables import lobby, now, someone, wait

pytestmark = pytest.mark.django_db(transaction=True)

LONG_AGO = timezone.now() - timedelta(days=400)


def lost_guest(name):
    guest = as_guest(client := Client())
    client.post("/accounts/", {"name": name})
    Session.objects.filter(pk=client.session.session_key).update(expire_date=LONG_AGO)
    guest.refresh_from_db()
    return guest


def clear_later():
    User.objects.update(date_joined=LONG_AGO, last_login=LONG_AGO)
    clear_away()


def test_it_is_on_the_timer():
    assert clear_away.name in [entry["task"] for entry in site_settings.CELERY_BEAT_SCHEDULE.values()]


def test_only_guests_whom_nobody_can_reach_are_cleared(client):
    active, waiting = as_guest(client), as_guest(shared := Client())
    sign_in(shared, someone("Ada").name, "secret word", leave_guest="on")
    _, one, other, rival, watched, author = map(lost_guest, ("Alone", "One", "Other", "Rival", "Watched", "Author"))
    between_them, with_ada = lobbies.open_table(one, 2, read_settings(None, 2, EDITION_1)), lobby()
    for table, guest in ((between_them, other), (with_ada, rival)):
        lobbies.join(table, guest)
        lobbies.start(table, table.host)
    Table.objects.filter(host=watched).update(spectators=True)
    published(author)

    clear_away()
    assert (User.objects.count(), Session.objects.count()) == (9, 2)
    clear_later()
    kept = {active, waiting, someone("Ada"), rival, watched, author}
    assert set(User.objects.all()) == {table.host for table in Table.objects.all()} == kept
    assert (sorted(now(with_ada).board.names), get_user(client)) == (["Ada", "Rival"], active)


def test_no_guest_is_cleared_while_the_secret_key_is_the_wrong_one(client, settings):
    guest, settings.SECRET_KEY = as_guest(client), "another"
    clear_later()
    assert User.objects.get() == guest


def test_a_spent_practice_table_goes_and_progress_stays(client):
    guest = as_guest(client)
    Achievement.objects.create(user=guest, exercise="puzzle:1")
    for path in ("/puzzles/1/start/", "/learn/time/start/"):
        client.post(path)
    guest.bookmarks.filter(table__home__startswith="/puzzles/").delete()
    for table in Table.objects.all():
        wait(table, days=8)
    clear_later()
    assert sorted(table.home[:7] for table in Table.objects.all()) == ["", "/learn/"]
    assert guest.achievements.count() == 1
