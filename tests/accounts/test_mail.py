"""Mail about an account, against a mail server on loopback."""

import pytest
from aiosmtpd.controller import Controller
from django.contrib.auth import get_user
from django.test import Client

from accounts.models import User
from tests.support.accounts import link_in, sign_up
from tests.support.services import free_port
from tests.support.tables import someone

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def with_mail(settings):
    settings.MAIL_WORKS, settings.PUBLIC_URL = True, "http://testserver"


def forgot(address):
    return Client().post("/accounts/forgot/", {"email": address}).text


def save(client, address, **more):
    return client.post("/accounts/", {"email": address, "turn_mail": "on", **more}, follow=True).text


def test_an_address_gets_nothing_but_its_link_until_it_is_confirmed(client, mailoutbox):
    sign_up(client, "Ada", email="Ada@Example.org")
    assert "isn't confirmed yet" in client.get("/accounts/").text
    forgot("ada@example.org")
    (message,), elsewhere = mailoutbox, Client()
    elsewhere.get(link_in(message))
    assert (message.to, User.objects.mailable().count()) == (["ada@example.org"], 0)
    assert "is confirmed for Ada" in elsewhere.post(link_in(message), follow=True).text
    assert (User.objects.mailable().get().mail_address, get_user(elsewhere).pk) == ("ada@example.org", None)
    forgot("ada@example.org")
    save(client, "ADA@example.org")
    assert [sent.subject.split()[0] for sent in mailoutbox] == ["Confirm", "Set"]

    save(client, "other@example.org")
    assert client.post(link_in(message)).status_code == 404
    assert (get_user(client).mail_address, mailoutbox[-1].to) == ("", ["other@example.org"])
    client.post(link_in(mailoutbox[-1]))
    assert get_user(client).mail_address == "other@example.org"


def test_links_to_confirm_are_limited_for_an_address_and_for_a_person(client, mailoutbox):
    sign_up(client, "Ada", email="ada@example.org")
    pages = [save(client, "ada@example.org", resend="on") for _ in range(3)]
    assert (len(mailoutbox), "on its way" in pages[1], "on its way" in pages[2]) == (3, True, False)
    for number in range(5):
        page = save(client, f"ada{number}@example.org")
    assert len(mailoutbox) <= 5
    assert "too many confirmation mails" in page


def test_a_refused_address_is_shown_and_revived_by_confirming_it(client, mailoutbox):
    client.force_login(ada := someone("Ada"))
    ada.refuse_address("550 No such\0 mailbox")
    assert "550 No such mailbox" in save(client, ada.email)
    assert (mailoutbox, User.objects.mailable().count()) == ([], 0)
    save(client, ada.email, resend="on")
    client.post(link_in(mailoutbox[0]))
    assert User.objects.mailable().get() == ada


@pytest.mark.parametrize("refused_at", ["connecting", "MAIL", "RCPT", "DATA", "nothing"])
def test_a_refusal_is_told_and_an_unknown_address_gets_the_same_answer(settings, client, refused_at):
    class Server:
        taken = 0

        async def handle_DATA(self, *_):
            self.taken += 1
            return "250 OK"

    async def refuse(*_):
        return "550 No"

    setattr(Server, f"handle_{refused_at}", refuse)
    server = Controller(Server(), hostname="127.0.0.1", port=free_port())
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port() if refused_at == "connecting" else server.port
    someone("Ada")
    server.start()
    try:
        pages = [forgot("ada@example.org"), forgot("nobody@example.org")]
        sign_up(client, "Bo", email="bo@example.org")
    finally:
        server.stop()
    works = refused_at == "nothing"
    for page in (*pages, client.get("/games/").text):
        assert ("on its way" in page, "No link" in page) == (works, not works)
    assert server.handler.taken == 2 * works
