"""Against a mock of a chat service, on loopback."""

import pytest
from django.core.cache import cache

from games import webhooks
from games.models import Seat
from tests.games.tables import DECK, DRAW, END, click, let_bots_play, now, started, wait
from tests.mocks import chat_service

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def channel(settings, monkeypatch, tmp_path):
    with chat_service(tmp_path) as server:
        monkeypatch.setenv("SSL_CERT_FILE", server.authority)
        settings.WEBHOOK_HOSTS = [server.host]
        yield server


def later_round():
    cache.clear()
    webhooks.post_news()


def test_public_history_is_posted_once_and_a_name_can_neither_mention_nor_link(channel):
    table = started("Ada", "Bo", webhook=f"{channel.url}/api/webhooks/1/token")
    Seat.objects.filter(player=0).update(name="@everyone <!here> a.io")
    wait(table, seconds=1)
    click(table, 0, DRAW, DECK)
    later_round()
    later_round()
    said = "·everyone ··here· a·io drew from the Home Office.\n"
    assert channel.posts == [{"content": said, "allowed_mentions": {"parse": []}}]


def test_a_long_wait_gets_one_nudge(channel):
    table = started("Ada", "Bo", webhook=f"{channel.url}/services/T/B/token")
    later_round()
    wait(table, hours=13)
    later_round()
    later_round()
    assert channel.posts == [{"text": "Still waiting on Ada to choose Draw, Switch or Freight Agent.", "mrkdwn": False}]


def test_a_backlog_goes_in_messages_that_fit_and_the_address_is_dropped_at_the_end(channel):
    table = started("Ada", "quick", settings={"days": 2}, position=None, seed="news", webhook=f"{channel.url}/hook")
    Seat.objects.filter(player=0).update(bot="quick")
    wait(table, seconds=1)
    let_bots_play(table)
    for _ in range(20):
        later_round()
    messages = [post["content"] for post in channel.posts]
    assert len(messages) > 1
    assert max(map(len, messages)) <= 2000
    assert "".join(messages).splitlines()[:-1] == [
        line for entry in now(table).board.entries() if (line := entry.line(None))
    ]
    table.refresh_from_db()
    assert table.webhook == ""


@pytest.mark.parametrize(("status", "kept"), [(302, True), (429, True), (500, True), (404, False)])
def test_a_refusal_is_not_followed_or_counted_as_delivered(channel, status, kept):
    table, channel.status = started("Ada", "Bo", webhook=f"{channel.url}/hook"), status
    click(table, 0, DRAW, DECK, END)
    webhooks.post_news()
    webhooks.post_news()
    table.refresh_from_db()
    assert (len(channel.posts), table.webhook_posted, bool(table.webhook)) == (1, 0, kept)


def test_a_host_taken_off_the_list_is_not_posted_to(channel, settings):
    click(started("Ada", "Bo", webhook=f"{channel.url}/hook"), 0, DRAW, DECK)
    settings.WEBHOOK_HOSTS = []
    webhooks.post_news()
    assert channel.posts == []
