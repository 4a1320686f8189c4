import re
import ssl
import subprocess
from contextlib import contextmanager

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from accounts.models import User
from games.notify.mail import tell_who_is_waited_on
from games.play import agreements, handovers
from tests.games.clock import rounds_of
from tests.support.services import free_port
from tests.support.site_process import RunningSite
from tests.support.tables import DRAW, click, now, someone, started, wait

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def mail_works(settings):
    settings.MAIL_WORKS, settings.PUBLIC_URL = True, "https://station.example.org"


def test_one_mail_after_a_while_and_no_other_until_they_act(client, mailoutbox):
    table = started("Ada", "Bo")
    tell_who_is_waited_on()
    assert mailoutbox == []
    wait(table, minutes=31)
    client.force_login(someone("Ada"))
    client.get(table.get_absolute_url())
    tell_who_is_waited_on()
    wait(table, days=5)
    tell_who_is_waited_on()
    assert [mail.to for mail in mailoutbox] == [["ada@example.org"]]
    assert f"https://station.example.org/games/{table.key}/" in mailoutbox[0].body

    click(table, 0, DRAW)
    wait(table, minutes=31)
    tell_who_is_waited_on()
    assert len(mailoutbox) == 2


@pytest.mark.parametrize(("pace", "mails"), [("live", [0, 0]), ("slow", [0, 1])])
def test_a_slow_table_mails_after_a_few_minutes(mailoutbox, pace, mails):
    table, counted = started("Ada", "Bo", pace=pace), []
    for minutes in (1, 4):
        wait(table, minutes=minutes)
        tell_who_is_waited_on()
        counted.append(len(mailoutbox))
    assert counted == mails


def test_the_unsubscribe_link_works_signed_out_and_only_when_confirmed(client, mailoutbox):
    wait(started("Ada", "Bo"), hours=1)
    tell_who_is_waited_on()
    path = re.search(r"/accounts/unsubscribe/\S+", mailoutbox[0].body)[0]
    client.get(path)
    assert someone("Ada").turn_mail
    assert client.post(path[:-2] + "x/").status_code == 404
    client.post(path)
    wait(started("Ada", "Cy"), hours=1)
    tell_who_is_waited_on()
    assert len(mailoutbox) == 1


def test_nobody_is_mailed_about_a_game_that_only_bots_wait_on(mailoutbox):
    wait(started("Ada", "quick"), hours=1)
    tell_who_is_waited_on()
    assert mailoutbox == []


class Server:
    """It gives `answer` to each recipient, and keeps what it takes as it came over the wire."""

    def __init__(self):
        self.answer, self.tries, self.taken = "250 OK", 0, []

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.tries += 1
        envelope.rcpt_tos += [address] * self.answer.startswith("2")
        return self.answer

    async def handle_DATA(self, server, session, envelope):
        self.taken.append((session.authenticated, envelope.content))
        return "250 OK"


@contextmanager
def serving(**options):
    running = Controller(server := Server(), hostname="127.0.0.1", port=free_port(), **options)
    running.start()
    server.port = running.port
    try:
        yield server
    finally:
        running.stop()


@pytest.fixture
def server(settings):
    with serving() as running:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", running.port
        yield running


@pytest.fixture
def later(monkeypatch):
    return rounds_of(tell_who_is_waited_on, monkeypatch)


def test_the_unsubscribe_header_goes_out_as_a_plain_link(server, later):
    started("Ada", "Bo")
    later(minutes=31)
    ((_, sent),) = server.taken
    assert re.search(rb"\r\nList-Unsubscribe: <https://station.example.org/accounts/unsubscribe/[\w:-]+/>\r\n", sent)


@pytest.mark.parametrize(
    ("answer", "tries", "still_mailable"),
    [
        ("550 5.1.1 No such mailbox", 1, False),
        ("550 5.7.1 Relaying denied", 1, True),
        ("554 Go away", 1, True),
        ("451 Try later", 6, True),
    ],
)
def test_a_refusal_is_final_and_a_delay_backs_off_and_ends(server, later, caplog, answer, tries, still_mailable):
    started("Ada", "Bo")
    server.answer = answer
    later(minutes=31)
    later(seconds=30)
    assert server.tries == 1
    for _ in range(10):
        later(days=1)
    assert (server.tries, caplog.text.count(answer[:3]) >= tries, "ada@" in caplog.text) == (tries, True, False)
    assert bool(someone("Ada").mail_address) == still_mailable


def test_a_mail_outlasts_an_outage_unless_its_player_has_moved(server, later, settings):
    _, moved = started("Ada", "Bo"), started("Cy", "Bo")
    settings.EMAIL_PORT = free_port()
    later(minutes=31)
    settings.EMAIL_PORT = server.port
    click(moved, 0, DRAW)
    later(minutes=6)
    later(minutes=21)
    assert [b"To: ada@example.org" in sent for _, sent in server.taken] == [True]


def test_an_unconfirmed_address_and_a_lent_seat_get_no_mail(mailoutbox, later):
    started("Ada", "Bo")
    User.objects.filter(username="Ada").update(email="new@example.org")
    lent = started("Cy", "Bo")
    for player in (1, 0):
        handovers.hand_over(lent.key, player, "lend")
    later(hours=1)
    assert mailoutbox == []


def test_each_open_question_is_mailed_once_to_those_yet_to_answer(mailoutbox, later):
    table = started("Ada", "Bo", "Cy")
    for asked in (1, 2):
        agreements.propose(table.key, 0, "abandon")
        proposal = now(table).info.proposal["id"]
        later(seconds=30)
        agreements.answer(table.key, 1, proposal, True)
        later(minutes=29)
        assert sum(mail.to == ["cy@example.org"] for mail in mailoutbox) == asked - 1
        later(minutes=2)
        later(hours=5)
        agreements.answer(table.key, 2, proposal, False)
    assert sorted(mail.to[0] for mail in mailoutbox) == ["ada@example.org", "cy@example.org", "cy@example.org"]
    assert "Ada asks to abandon the game." in mailoutbox[-1].body


@pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")
@pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"])
def test_mail_goes_over_tls_with_a_password_and_only_to_a_trusted_server(scheme, tmp_path):
    authority, tls, passwords = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), []
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")

    def check(server, session, envelope, mechanism, given):
        passwords.append(given.password)
        return AuthResult(success=tuple(given) == (b"ada@example.org", b"p@ss/w#rd: 1+1"), handled=False)

    # aiosmtpd counts only STARTTLS as TLS.
    starttls = {"tls_context": tls, "require_starttls": True}
    options = starttls if scheme == "smtp+tls" else {"ssl_context": tls, "auth_require_tls": False}
    with serving(authenticator=check, auth_required=True, **options) as server:
        address = f"{scheme}://ada%40example.org:p%40ss%2Fw%23rd%3A%201%2B1@127.0.0.1:{server.port}"
        site = RunningSite(tmp_path, EMAIL_URL=address, STATIONMASTER_URL="https://station.example.org")
        with pytest.raises(subprocess.CalledProcessError):
            site.manage("sendtestemail", "bo@example.org")
        assert passwords == []
        site.manage("sendtestemail", "bo@example.org", SSL_CERT_FILE=str(tmp_path / "authority.pem"))
    assert [(signed_in, b"To: bo@example.org" in sent) for signed_in, sent in server.taken] == [(True, True)]
