"""Every form that a person can reach by following links, sent twice, does its work once."""

import re
from copy import deepcopy
from urllib.parse import urlsplit

import pytest
from django.apps import apps
from django.core import mail
from django.core.cache import cache
from django.db import transaction
from django.test import Client
from django.urls import Resolver404, resolve

from accounts.models import User
from games.lobby import lobbies
from games.play import live
from tests.replays.conftest import gallery  # noqa: F401
from tests.server.forms import Page
from tests.support.replays import as_file, bots_game, published, table_of
from tests.support.tables import lobby, someone, started

PASSWORD, NEW = "secret word", "all aboard for the west"
TYPED = {
    "username": "Newcomer",
    "name": "Visitor",
    "email": "Ada@example.org",
    "title": "A title",
    "text": "Some words",
    "reason": "Some words",
    **dict.fromkeys(("password", "old_password"), PASSWORD),
    **dict.fromkeys(("password1", "password2", "new_password1", "new_password2"), NEW),
}
# Their work shows in the database, so the walk must have met each of them.
MUST_WORK = {
    "stranger": {"/play/", "/accounts/sign-up/", "/accounts/sign-in/", "/accounts/forgot/", "/lobby/join/", "/start/"},
    "guest": {"/play/", "/accounts/sign-up/", "/accounts/sign-in/", "/host/", "/daily/play/", "/fork/"},
    "member": {"/lobby/add-bot/", "/lobby/share/", "/publish/", "/upload/", "/withdraw/", "/sign-out/", "/password/"},
    "admin": {"/admin/auth/group/add/", "/change/", "/delete/"},
}


def everything():
    rows = {
        model._meta.label: list(model._base_manager.order_by("pk").values_list())
        for model in apps.get_models(include_auto_created=True)
    }
    return rows | {"mail": len(mail.outbox)}


def kind_of(path):
    try:
        found = resolve(urlsplit(path).path)
    except Resolver404:
        return None
    return found.route, found.kwargs.get("action"), KINDS.get(found.kwargs.get("key"))


KINDS = {}


def pages(client, first, in_admin):
    """One page of each kind."""
    waiting, seen = list(first), set()
    while waiting:
        path = waiting.pop(0)
        wanted = path.startswith("/") and path.startswith("/admin/") == in_admin
        if not wanted or re.search(r"/(export|rules|link)/", path) or (kind := kind_of(path)) in seen or not kind:
            continue
        seen.add(kind)
        response = client.get(path)
        if response.has_header("Location"):
            waiting.append(response["Location"])
        elif response.status_code == 200 and "html" in response["Content-Type"]:
            yield (page := Page(path, response.text))
            waiting += page.links


def filled_in(action, values):
    typed = TYPED | {"pasted": as_file(bots_game(seed="uploaded"))}
    if "sign-in" in action or "login" in action:
        typed["username"] = "Ada"
    return {name: [typed.get(name, "")] if value == [""] else value for name, value in values.items()}


def answer(response):
    return response.status_code, response.get("Location"), response.content, response.cookies.output()


@pytest.mark.parametrize("who", MUST_WORK)
@pytest.mark.usefixtures("gallery")
def test_every_form_sent_twice_does_its_work_once(who, settings):
    settings.MAIL_WORKS, settings.PUBLIC_URL = True, "http://testserver"
    ada, full = someone("Ada"), lobby(2)
    lobbies.add_bot(full, ada, "quick")
    places = {
        "lobby": lobby(3),
        "full": full,
        "playing": started("Ada", "Bodhi"),
        "over": table_of(bots_game(), ada),
        "replay": published(ada, bots_game(seed="published")),
    }
    KINDS.update({place.key: name for name, place in places.items()})
    client = Client(enforce_csrf_checks=True)
    if who != "stranger":
        chief = User.objects.create_superuser("Chief", password=PASSWORD)
        client.force_login({"guest": User.objects.create_guest(""), "member": ada, "admin": chief}[who])
    first = ["/", "/admin/", "/accounts/forgot/", f"/games/{places['over'].key}/publish/"]
    first += [place.get_absolute_url() for place in places.values()]

    tried, worked = set(), set()
    for page in pages(client, first, who == "admin"):
        for action, values in (way for form in page.forms for way in form.each_way()):
            if (kind := (kind_of(action), *values)) in tried:
                continue
            tried.add(kind)
            assert "csrfmiddlewaretoken" in values, action
            sent, cookies, before = filled_in(action, values), deepcopy(client.cookies), everything()
            with transaction.atomic():
                first_answer, once = answer(client.post(action, sent)), everything()
                # The second click comes after the browser has the first answer's cookies, or before.
                for jar in (client.cookies, deepcopy(cookies)):
                    client.cookies = jar
                    second_answer = answer(client.post(action, sent))
                    assert everything() == once, action
                    assert second_answer == first_answer or second_answer[0] == first_answer[0] >= 400, action
                transaction.set_rollback(True)
            if once != before:
                worked.add(urlsplit(action).path)
            client.cookies = cookies
            live.forget_all()
            cache.clear()
    assert {end for end in MUST_WORK[who] if not any(path.endswith(end) for path in worked)} == set()
