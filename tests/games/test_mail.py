import re

import pytest

from games.mail import tell_whose_turn
from tests.games.tables import DRAW, click, someone, started, wait

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def mail_works(settings):
    settings.MAIL_WORKS, settings.PUBLIC_URL = True, "https://station.example.org"


def test_one_mail_after_a_while_and_no_other_until_they_act(client, mailoutbox):
    table = started("Ada", "Bo")
    tell_whose_turn()
    assert mailoutbox == []
    wait(table, minutes=31)
    client.force_login(someone("Ada"))
    client.get(table.get_absolute_url())
    tell_whose_turn()
    wait(table, days=5)
    tell_whose_turn()
    assert [mail.to for mail in mailoutbox] == [["ada@example.org"]]
    assert f"https://station.example.org/games/{table.key}/" in mailoutbox[0].body

    click(table, 0, DRAW)
    wait(table, minutes=31)
    tell_whose_turn()
    assert len(mailoutbox) == 2


def test_the_unsubscribe_link_works_signed_out_and_only_when_confirmed(client, mailoutbox):
    wait(started("Ada", "Bo"), hours=1)
    tell_whose_turn()
    path = re.search(r"/accounts/unsubscribe/\S+", mailoutbox[0].body)[0]
    client.get(path)
    assert someone("Ada").turn_mail
    assert client.post(path[:-2] + "x/").status_code == 404
    client.post(path)
    wait(started("Ada", "Cy"), hours=1)
    tell_whose_turn()
    assert len(mailoutbox) == 1


def test_nobody_is_mailed_about_a_game_that_only_bots_wait_on(mailoutbox):
    wait(started("Ada", "quick"), hours=1)
    tell_whose_turn()
    assert mailoutbox == []


def test_a_mail_that_fails_is_tried_again(mailoutbox, monkeypatch):
    def refuse(_):
        raise ConnectionRefusedError

    wait(started("Ada", "Bo"), hours=1)
    with monkeypatch.context() as patch:
        patch.setattr("django.core.mail.EmailMessage.send", refuse)
        tell_whose_turn()
    tell_whose_turn()
    assert len(mailoutbox) == 1
