"""Each form is sent as its page had it, after what it edits has changed."""

from html.parser import HTMLParser

import pytest
from django.contrib.auth.models import Group, Permission

from accounts.models import User
from replays.models import Replay
from tests.support.replays import client_of, member, published

pytestmark = pytest.mark.django_db


class Fields(HTMLParser):
    """What a browser would send from a page."""

    def __init__(self, response):
        super().__init__()
        self.sent, self.name = {}, None
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.name = given.get("name", self.name)
        if tag == "input" and "name" in given and given.get("type") != "submit":
            if given.get("type") != "checkbox" or "checked" in given:
                self.sent.setdefault(self.name, []).append(given.get("value", "on" * ("checked" in given)))
        elif tag == "option" and "selected" in given:
            self.sent.setdefault(self.name, []).append(given["value"])

    def handle_data(self, text):
        if self.lasttag == "textarea":
            self.sent.setdefault(self.name, [text[1:]])


def send(client, page, **typed):
    return client.post(page.request["PATH_INFO"], Fields(page).sent | typed)


def test_a_clash_shows_both_texts_and_saving_again_replaces_only_that():
    replay = published(member("Ada"), description="Kept")
    client, stored = client_of(replay.owner), Replay.objects.filter(pk=replay.pk)
    page = client.get(f"{replay.get_absolute_url()}edit/")
    stored.update(title="<Theirs>", audience="nobody")
    refused = send(client, page, title="Mine")
    assert "“&lt;Theirs&gt;”" in refused.text
    assert (Fields(refused).sent["audience"], stored.get().title) == (["nobody"], "<Theirs>")
    assert "“Nobody: it is withdrawn”" in send(client, page, audience="link").text
    for _ in range(2):
        assert send(client, refused, csrfmiddlewaretoken="").status_code == 302
    assert stored.values_list("title", "description", "audience").get() == ("Mine", "Kept", "nobody")


def test_preferences_keep_a_newer_address_and_an_unsubscription():
    client = client_of(member("Ada", email="old@example.org"))
    page, ada = client.get("/accounts/"), User.objects.filter(username="Ada")
    ada.update(email="new@example.org", turn_mail=False)
    assert "“new@example.org”" in send(client, page, email="third@example.org").text
    send(client, page, show_name="on")
    assert ada.values_list("email", "turn_mail", "show_name").get() == ("new@example.org", False, True)


def test_a_guest_keeps_a_newer_name():
    guest = User.objects.create_guest("Ann")
    client = client_of(guest)
    page = client.get("/accounts/")
    send(client, page, name="Bea")
    assert "“Bea”" in send(client, page, name="Cy").text
    send(client, page)
    assert User.objects.get(pk=guest.pk).name == "Bea"


def test_the_admin_neither_lifts_a_suspension_nor_gives_back_a_right():
    client, bo = client_of(User.objects.create_superuser("Root")), member("Bodhi")
    group = Group.objects.create(name="Helpers")
    bo.groups.add(group)
    group.permissions.add(Permission.objects.first())
    page, groups = (client.get(f"/admin/{row}/change/") for row in (f"accounts/user/{bo.pk}", f"auth/group/{group.pk}"))
    assert bo.password not in page.text
    User.objects.filter(pk=bo.pk).update(is_active=False, first_name="Theirs", last_login=bo.date_joined)
    bo.groups.clear()
    group.permissions.clear()
    refused = send(client, page, first_name="Mine", date_joined_0="2020-02-02")
    assert "“Theirs”" in refused.text
    assert send(client, refused).status_code == send(client, groups, name="Aides").status_code == 302
    bo.refresh_from_db()
    assert (bo.first_name, bo.date_joined.year, bo.is_active, bool(bo.last_login)) == ("Mine", 2020, False, True)
    assert not bo.groups.exists()
    assert not Group.objects.get(name="Aides").permissions.exists()
