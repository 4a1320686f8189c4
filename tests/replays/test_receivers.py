"""Replays follow their people."""

import pytest
from django.test import Client

from accounts import guests
from accounts.models import User
from replays.models import Decision, Word
from tests.support.replays import bots_game, client_of, member, published, titles

pytestmark = pytest.mark.usefixtures("gallery")


def test_a_guest_who_signs_in_brings_their_replays_along():
    guest, user = User.objects.create_guest("Wanderer"), member("Ada", password="a long secret")
    own, others = published(guest, title="Own"), published(member("Bodhi"), bots_game(2), [(None, ""), (guest, "")])
    report = others.reports.create(reporter=guest, complaint="Rude")
    upload = guest.uploads.create(title="Begun", moves=0)
    decision = Decision.objects.create(curator=guest)
    client = client_of(guest)
    client.post("/accounts/sign-in/", {"username": "Ada", "password": "a long secret"})
    for row in (own, report, upload, decision):
        row.refresh_from_db()
    assert {own.owner, report.reporter, upload.owner, decision.curator, others.players.last().user} == {user}
    assert not User.objects.filter(pk=guest.pk).exists()
    assert (titles(client, q="ada"), titles(client, q="wanderer")) == (["Own"], [])


def test_search_finds_a_name_only_while_it_is_shown(client, ada, bo):
    published(ada, bots_game(3), [(ada, ""), (bo, ""), (None, "Strong Bot")], title="Three")
    assert titles(client, q="ada") == titles(client, q="strong bot three") == ["Three"]
    for shown in (False, True, False, True):
        bo.show_name = shown
        bo.save()
        assert titles(client, q="bodh") == ["Three"] * shown
    bo.username = "Zoë_K"
    bo.save()
    assert (titles(client, q="bodhi"), titles(client, q="zoe_k")) == ([], ["Three"])


def test_search_follows_a_guests_new_name(client):
    guest = User.objects.create_guest()
    published(guest)
    guests.rename(guest, "Wanderer")
    assert titles(client, q="wanderer") == ["A game"]


def test_a_deleted_accounts_name_is_nowhere_on_a_replay(ada):
    bo, visitor = member("Bodhi", password="a long secret", show_name=True), Client()
    address = published(ada, bots_game(2), [(ada, ""), (bo, "")]).get_absolute_url()
    pages = ["/replays/", *(f"{address}{way}?move=999" for way in ("", "embed/", "frame/", "save/"))]
    assert all("Bodhi" in visitor.get(page).text for page in pages)
    client_of(bo).post("/accounts/delete/", {"password": "a long secret"})
    assert not any("Bodhi" in visitor.get(page).text for page in pages)
    assert not Word.objects.filter(word="bodhi").exists()
