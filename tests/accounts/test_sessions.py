from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from tests.support.accounts import as_guest, sign_up

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_guest_who_keeps_coming_is_never_signed_out(client, monkeypatch):
    guest, began = as_guest(client), timezone.now()
    assert "sessionid" not in client.get("/games/").cookies
    for days in (300, 600):
        monkeypatch.setattr(timezone, "now", lambda days=days: began + timedelta(days))
        assert client.get("/games/").cookies["sessionid"]["max-age"] == 365 * 24 * 3600
    assert (get_user(client), Session.objects.get().expire_date) == (guest, began + timedelta(965))


def test_a_request_from_another_tab_does_not_delete_the_new_cookie(client):
    as_guest(client)
    tab = Client()
    tab.cookies["sessionid"] = client.cookies["sessionid"].value
    sign_up(client, "Bo")
    assert "sessionid" not in tab.get("/").cookies
    assert client.post("/accounts/sign-out/").cookies["sessionid"].value == ""
