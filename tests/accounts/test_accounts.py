import re

import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.forms import SignUpForm
from accounts.models import User
from games.lobby import lobbies
from games.models import Table
from tests.support.accounts import PASSWORD, as_guest, set_password, sign_in, sign_up
from tests.support.tables import PASS, click, lobby, now, someone, started

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize(("name", "typed"), [("Ada", " aDA "), ("Øystein", "øYSTEIN"), ("Ада", "ада")])
def test_names_match_whatever_their_case(client, name, typed):
    sign_up(client, name)
    client.post("/accounts/sign-out/")
    assert not get_user(client).is_authenticated
    assert "That name is taken" in sign_up(client, typed).text
    sign_in(client, typed)
    assert get_user(client).name == name


def test_a_guest_joins_by_link_and_keeps_their_games_on_signing_up(client):
    table = lobby()
    client.post("/play/")
    client.post(f"/games/{table.key}/lobby/join/")
    sign_up(client, "Bo")
    user = get_user(client)
    assert (user.name, user.is_guest, user.seats.count()) == ("Bo", False, 2)


def test_a_guest_who_signs_up_has_their_new_name_wherever_it_is_free(client):
    waiting, playing, namesake = lobby(), lobby(3), lobby(3)
    lobbies.share_device(namesake, namesake.host, "Bo")
    for table in (waiting, playing, namesake):
        client.post(f"/games/{table.key}/lobby/join/")
    lobbies.share_device(playing, get_user(client), "Cy")
    lobbies.start(playing, playing.host)
    assert sorted(now(playing).board.names) == ["Ada", "Cy", "Guest"]
    sign_up(client, "Bo")
    assert sorted(now(playing).board.names) == ["Ada", "Bo", "Cy"]
    assert [seat.name for seat in waiting.seats.all()] == ["Ada", "Bo"]
    assert [seat.name for seat in namesake.seats.all()] == ["Ada", "Bo (guest)", "Bo"]


def test_signing_up_at_a_shared_computer_can_leave_its_guest_their_games(client):
    guest = as_guest(client)
    sign_up(client, "Bo", leave_guest="on")
    assert (get_user(client).name, get_user(client).seats.count()) == ("Bo", 0)
    client.post("/accounts/sign-out/")
    assert (get_user(client), guest.seats.count()) == (guest, 1)


def test_signing_up_never_leads_to_another_site(client):
    assert sign_up(client, "Ada", next="https://example.org/").url == "/games/"


def test_closed_registration_still_lets_a_guest_take_an_invitation(client, settings):
    settings.REGISTRATION_OPEN, table = False, lobby()
    assert [sign_up(client, "Bo").status_code, client.post("/play/").status_code] == [403, 403]
    client.post(f"/games/{table.key}/lobby/join/", {"name": "  Bo\tB "})
    assert [seat.name for seat in table.seats.all()] == ["Ada", "Bo B"]
    assert client.post("/host/", {"size": "2"}).status_code == 403


def test_an_invitation_code_is_required_when_one_is_set(client, settings):
    settings.INVITATION_CODE = "Brass Lamp"
    assert "invitation code" in sign_up(client, "Ada", invitation="tin lamp").text
    assert not User.objects.exists()
    sign_up(client, "Ada", invitation=" brass lamp ")
    assert get_user(client).name == "Ada"


@pytest.mark.parametrize(
    ("path", "fields", "tries"),
    [
        ("/accounts/sign-in/", {"username": "Ada", "password": "guess"}, 10),
        ("/accounts/sign-up/", {"invitation": "guess"}, 60),
        ("/accounts/forgot/", {"email": "ada@example.org"}, 3),
        ("/admin/login/", {"username": "Ada", "password": "guess"}, 10),
    ],
)
def test_guessing_is_rate_limited(client, settings, path, fields, tries):
    settings.MAIL_WORKS, settings.INVITATION_CODE = True, "Brass Lamp"
    assert [client.post(path, fields).status_code for _ in range(tries + 1)] == [200] * tries + [429]


def test_a_class_behind_one_address_gets_in_whatever_it_mistypes(settings):
    settings.INVITATION_CODE, table = "Brass Lamp", lobby()
    for number in range(30):
        pupil, name = Client(), f"Pupil{number}"
        for mistake in ({"invitation": "brass lump"}, {"password2": "oops"}, {"username": "Ada"}):
            assert sign_up(pupil, name, **{"invitation": "brass lamp"} | mistake).status_code == 200
        answers = [sign_up(pupil, name, invitation="brass lamp"), pupil.post("/accounts/sign-out/")]
        answers += [sign_in(pupil, name), pupil.get("/join/", {"code": table.code})]
        assert [answer.status_code for answer in answers] == [302] * 4


@pytest.mark.parametrize("twin", ["Ada", "A_da"])
def test_a_name_taken_while_the_form_is_checked_gets_a_true_message(client, monkeypatch, twin):
    save = SignUpForm.save
    monkeypatch.setattr(SignUpForm, "save", lambda form, commit: someone(twin) and save(form, commit))
    assert "That name has just been taken" in sign_up(client, "Ada").text
    assert (User.objects.get().name, get_user(client).pk) == (twin, None)


def test_changing_a_password(client):
    client.force_login(someone("Ada"))
    client.post(
        "/accounts/password/", {"old_password": "secret word", "new_password1": PASSWORD, "new_password2": PASSWORD}
    )
    assert get_user(client).check_password(PASSWORD)


def test_a_reset_by_mail_links_to_the_sites_own_address_and_works_once(client, settings, mailoutbox):
    settings.MAIL_WORKS, settings.PUBLIC_URL, settings.ALLOWED_HOSTS = True, "https://station.example.org", ["*"]
    someone("Ada")
    client.post("/accounts/forgot/", {"email": " ADA@Example.org"}, headers={"Host": "elsewhere.example.org"})
    link = re.search(r"https://station.example.org(/\S+)", mailoutbox[0].body)[1]
    set_password(client, link, PASSWORD)
    assert get_user(client).check_password(PASSWORD)
    assert "has been used" in client.get(link, follow=True).text


def test_with_no_mail_it_says_so_and_an_admin_hands_over_a_link(client, admin_client, mailoutbox):
    ada = someone("Ada")
    assert "isn't set up to send mail" in client.post("/accounts/forgot/", {"email": ada.email}).text
    assert mailoutbox == []
    page = admin_client.post(
        "/admin/accounts/user/", {"action": "make_reset_link", "_selected_action": ada.pk}, follow=True
    )
    set_password(client, re.search(r"/accounts/reset/[\w/-]+", page.text)[0], PASSWORD)
    assert get_user(client) == ada


def test_a_suspended_person_is_signed_out_and_stays_out(client, admin_client):
    sign_up(client, "Ada")
    admin_client.post("/admin/accounts/user/", {"action": "suspend", "_selected_action": get_user(client).pk})
    assert client.get("/games/").status_code == 302
    assert "suspended" in sign_in(client, "Ada").text


def test_a_profile_counts_only_fresh_deals(client):
    for fresh in (True, False):
        table = started("Ada", settings={"days": 1, "minCombinedRevenue": 0}, board={"stage": 12, "revenue": [9]})
        click(table, 0, *PASS)
        if fresh:
            Table.objects.filter(pk=table.pk).update(position=None)
    assert client.get("/people/ada/").context["record"] == [("Solitaire", 1, 1, 9)]


def test_my_data_has_each_game_but_no_seed_that_is_still_secret(client):
    own, shared = started("Ada"), started("Ada", "Bo")
    click(shared, 0, *PASS)
    client.force_login(someone("Ada"))
    games = {game["table"]: game for game in client.get("/accounts/data/").json()["games"]}
    assert games[own.key]["save"]["seed"] == own.seed
    assert ("save" in games[shared.key], len(games[shared.key]["myMoves"])) == (False, 2)


def test_a_game_whose_settings_cannot_be_read_spoils_no_download(client):
    table = started("Ada")
    click(table, 0, *PASS)
    Table.objects.filter(pk=table.pk).update(rule_settings={"days": -4})
    client.force_login(table.host)
    (game,) = client.get("/accounts/data/").json()["games"]
    assert (game["settings"], len(game["myMoves"])) == ({"days": -4}, 2)
    assert client.get(f"/games/{table.key}/save/").url == table.get_absolute_url()


def test_deleting_an_account_takes_its_password(client):
    client.force_login(someone("Ada"))
    assert "nothing was deleted" in client.post("/accounts/delete/", {"password": "wrong"}).text
    client.post("/accounts/delete/", {"password": "secret word"})
    assert not User.objects.exists()
