"""Against a mock of a chat service, on loopback."""

import pytest
from django.core.exceptions import ValidationError
from django.db import connection

from accounts import merging
from accounts.models import User
from games.models import Seat, Table
from games.notify import channels, webhooks
from games.notify.models import Channel
from games.play import agreements, chat, handovers
from tests.games.clock import rounds_of
from tests.support.mocks import chat_service
from tests.support.tables import DECK, DRAW, END, PASS, click, let_bots_play, lobby, now, someone, started, wait

pytestmark = pytest.mark.django_db(transaction=True)

DREW = "Ada drew from the Home Office.\n"


@pytest.fixture
def service(settings, monkeypatch, tmp_path):
    with chat_service(tmp_path) as server:
        monkeypatch.setenv("SSL_CERT_FILE", server.authority)
        settings.WEBHOOK_HOSTS = [server.host]
        yield server


@pytest.fixture
def later(monkeypatch):
    return rounds_of(channels.post_news, monkeypatch)


@pytest.fixture
def as_host(client):
    client.force_login(someone("Ada"))
    return client


def connected(service, *who, path="/hook", **options):
    table = started(*who or ("Ada", "Bo"), **options)
    assert not channels.connect(table, table.host, service.url + path).problem
    service.posts.clear()
    return table


def heard(service):
    return "".join(post["content"] for post in service.posts)


def send(client, table, **fields):
    return client.post(f"/games/{table.key}/channel/", fields, follow=True).text


def test_public_history_is_posted_once_and_a_name_can_neither_mention_nor_link(service, later):
    table = connected(service)
    Seat.objects.filter(player=0).update(name="@everyone <!here> a.io")
    wait(table, seconds=1)
    click(table, 0, DRAW, DECK)
    later()
    later()
    said = "·everyone ··here· a·io drew from the Home Office.\n"
    assert service.posts == [{"content": said, "allowed_mentions": {"parse": []}}]


def test_an_undo_is_told_and_so_are_the_moves_made_in_its_place(service, later):
    table = connected(service, "Ada", "quick")
    click(table, 0, DRAW, DECK)
    later()
    agreements.undo(table.key, 0, now(table).revision)
    click(table, 0, DRAW, DECK)
    later()
    assert heard(service) == f"{DREW}Ada took back 2 moves.\n{DREW}"


def test_handovers_and_abandonment_are_told_and_chat_is_not(service, later):
    table = connected(service, "Ada", "Bo", "Cy")
    chat.say(now(table), 1, "between ourselves")
    handovers.hand_over(table.key, 1, "lend")
    click(table, 0, DRAW, DECK)
    handovers.hand_over(table.key, 2, "resign")
    agreements.propose(table.key, 0, "abandon")
    later()
    lent, drew, resigned, abandoned = heard(service).splitlines(keepends=True)
    assert (lent, drew) == ("Bo lent their railroad to a bot.\n", DREW)
    assert resigned.startswith("Cy resigned")
    assert "abandon" in abandoned
    later(days=1)
    later(days=7)
    assert (len(service.posts), Channel.objects.count()) == (1, 0)


def test_nudges_taper_off_and_stop(service, later):
    connected(service, path="/services/T/B/token")
    nudged = []
    for hours in range(7, 24 * 30, 6):
        later(hours=7 if hours == 7 else 6)
        nudged += [hours // 12 / 2] * (len(service.posts) - len(nudged))
    later(days=400)
    assert nudged == [0.5, 2, 5, 14]
    said = "Still waiting on Ada to choose Draw, Switch or Freight Agent."
    assert service.posts == [{"text": said, "mrkdwn": False}] * 4


def test_a_backlog_goes_in_messages_that_fit(service, later):
    table = connected(service, "Ada", "quick", settings={"days": 2}, position=None, seed="news")
    dealt = len([entry for entry in now(table).board.entries() if now(table).board.line(entry, None)])
    handovers.hand_over(table.key, 0, "finish")
    let_bots_play(table)
    for _ in range(20):
        later()
    assert len(service.posts) > 1
    assert max(len(post["content"]) for post in service.posts) <= 2000
    lines = [line for entry in now(table).board.entries() if (line := now(table).board.line(entry, None))]
    assert heard(service).splitlines()[1:-1] == lines[dealt:]


@pytest.mark.parametrize(("status", "tries"), [(302, 3), (400, 3), (403, 3), (404, 3), (429, 11), (500, 11)])
def test_failures_are_logged_back_off_and_end_with_the_host_told(service, later, caplog, as_host, status, tries):
    table, service.status = connected(service), status
    click(table, 0, DRAW, DECK, END)
    later()
    later()
    assert len(service.posts) == 1
    for _ in range(15):
        later(hours=10)
    assert (len(service.posts), caplog.text.count(f"answered {status}")) == (tries, tries)
    assert service.url not in caplog.text
    assert "stopped posting" in table.chat.get(tell=0).text
    assert "Its webhook failed" in as_host.get("/games/").text
    assert f"answered {status}" in as_host.get(f"/games/{table.key}/channel/").text

    service.status = 204
    assert "The webhook works" in send(as_host, table, action="test")
    service.posts.clear()
    click(table, 1, DRAW, DECK)
    later()
    assert heard(service) == "Bo drew from the Home Office.\n"


def test_one_refusal_loses_nothing(service, later):
    table, service.status = connected(service), 404
    click(table, 0, DRAW, DECK)
    later()
    service.status, service.posts = 204, []
    later(minutes=2)
    assert (heard(service), Channel.objects.get().problem) == (DREW, "")


def test_a_host_taken_off_the_list_is_not_posted_to(service, later, settings):
    click(connected(service), 0, DRAW, DECK)
    settings.WEBHOOK_HOSTS = []
    later()
    assert service.posts == []


def test_the_host_sets_changes_and_removes_a_webhook_during_play(service, later, as_host, monkeypatch):
    table, locked, post = started("Ada", "Bo"), [], webhooks.post
    monkeypatch.setattr(webhooks, "post", lambda *sent: locked.append(connection.in_atomic_block) or post(*sent))
    click(table, 0, *PASS)
    assert "The webhook works" in send(as_host, table, webhook=f" {service.url}/first\n")
    service.status = 404
    assert "answered 404" in (page := send(as_host, table, webhook=f"{service.url}/second"))
    assert (f"{service.url}/second" in page, f"{service.url}/first" in page) == (True, False)
    service.status = 204
    click(table, 1, DRAW, DECK)
    later()
    assert heard(service) == f"{channels.GREETING * 2}Bo drew from the Home Office.\n"
    assert Channel.objects.get().address == f"{service.url}/first"
    assert "posts nowhere" in send(as_host, table, action="remove")
    assert "posts nowhere" in send(as_host, table, action="remove")
    assert (table.chat.filter(notice=True).count(), any(locked)) == (2, False)


def test_only_the_host_changes_it_until_they_have_gone(service, client):
    table = connected(service)
    address = f"/games/{table.key}/channel/"
    for name, sees in (("Cy", 403), ("Bo", 200)):
        client.force_login(someone(name))
        assert client.get(address).status_code == sees
        assert {client.post(address, {"action": action}).status_code for action in ("remove", "test", "")} == {403}
    handovers.hand_over(table.key, 0, "resign")
    assert "posts nowhere" in send(client, table, action="remove")


@pytest.mark.parametrize(("status", "told"), [(204, "The webhook works"), (401, "answered 401")])
def test_the_host_form_tests_its_webhook_and_shows_the_answer(service, as_host, status, told):
    service.status = status
    for size in (1, 2):
        assert told in as_host.post("/host/", {"size": size, "webhook": f"{service.url}/hook"}, follow=True).text
    assert [channel.stopped for channel in Channel.objects.all()] == [status != 204] * 2


def test_a_webhook_follows_a_guest_who_signs_in_and_goes_with_an_account(service):
    guest, table = User.objects.create_guest(), lobby()
    channels.connect(table, guest, f"{service.url}/hook")
    merging.merge(guest.pk, someone("Bo"))
    assert Channel.objects.exists()
    someone("Bo").delete()
    assert (Channel.objects.exists(), Table.objects.exists()) == (False, True)


@pytest.mark.parametrize("host", ["discord.com", "discordapp.com", "ptb.discord.com", "Canary.Discord.com"])
def test_every_address_that_discord_copies_is_taken(host):
    webhooks.check_address(f"https://{host}/api/webhooks/123/a-b_C?thread_id=4")


@pytest.mark.parametrize(
    ("address", "reason"),
    [
        ("https://discord.com/channels/1/2", "link to a channel"),
        ("https://ptb.discord.com/channels/1/2", "link to a channel"),
        ("https://discord.gg/abc", "link to a channel"),
        ("https://club.slack.com/archives/C1", "link to a channel"),
        ("https://discord.com/api/webhooks/123", "whole address"),
        ("https://hooks.slack.com/services/T1", "whole address"),
        ("https://discordapp.com.example.org/api/webhooks/1/a", "only by HTTPS"),
    ],
)
def test_anything_else_is_refused_with_its_reason(address, reason):
    with pytest.raises(ValidationError, match=reason):
        webhooks.check_address(address)


def test_an_old_page_neither_removes_nor_replaces_a_newer_webhook(service, as_host):
    table = connected(service)
    address = f"/games/{table.key}/channel/"
    seen = as_host.get(address).context["seen"]
    send(as_host, table, webhook=f"{service.url}/newer", seen=seen)
    assert "is kept" in send(as_host, table, action="remove", seen=seen)
    refused = as_host.post(address, {"webhook": f"{service.url}/mine", "seen": seen})
    assert f"{service.url}/mine" in refused.text
    assert Channel.objects.get().address == f"{service.url}/newer"
    assert "posts nowhere" in send(as_host, table, action="remove", seen=refused.context["seen"])
