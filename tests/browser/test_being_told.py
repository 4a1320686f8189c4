"""What the timer's rounds do for a table that has gone quiet."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.table import SETTLED, act, button
from tests.support.mocks import chat_service, site_with_mail
from tests.support.site_process import PASSWORD, Visitor


@pytest.fixture(scope="module")
def channel(tmp_path_factory):
    with chat_service(tmp_path_factory.mktemp("channel")) as server:
        yield server


@pytest.fixture(scope="module")
def site(tmp_path_factory, channel):
    trusting = {"SSL_CERT_FILE": channel.authority, "STATIONMASTER_WEBHOOK_HOSTS": channel.host}
    with site_with_mail(tmp_path_factory.mktemp("site"), **trusting) as running:
        yield running
        assert running.log == ""


def test_a_channel_hears_the_history_a_player_is_mailed_and_a_dead_lobby_closes(new_page, site, channel):
    host, guest = Visitor(site.url).sign_up("Ada"), Visitor(site.url)
    guest.post("/accounts/sign-up/", username="Bo", email="bo@example.org", password1=PASSWORD, password2=PASSWORD)
    confirmation = re.search(r"http\S+", site.mailbox.pop().get_content())[0]
    guest.get(confirmation)
    guest.post(confirmation)
    ada, bo, waiting = new_page(host), new_page(guest), new_page(host)
    waiting.goto(host.post("/host/", size=3).url)
    ada.goto("/host/?game_type=shortLine")
    ada.get_by_text("and chat channel").click()
    ada.get_by_label("Discord or Slack webhook").fill(f"{channel.url}/api/webhooks/1/token")
    ada.get_by_text("Choose the deal").click()
    ada.get_by_label("Starting position").fill('{"seating": [0, 1], "superintendent": 0, "hands": [[], []]}')
    button(ada, "Open the table").click()
    ada.wait_for_url("**/games/*/")
    expect(ada.get_by_text("The webhook works")).to_be_visible()
    assert "This is a test" in channel.posts.pop()["content"]
    bo.goto(ada.url)
    button(bo, "Sit down").click()
    expect(ada.locator("#seats")).to_contain_text("Bo")
    button(ada, "Start the game").click()
    ada.wait_for_selector(SETTLED)
    act(ada, "#pile-deck button")
    act(ada, button(ada, "End turn"))
    expect(bo).to_have_title(re.compile("Your turn"))

    with closing(sqlite3.connect(site.data / "stationmaster.sqlite3", timeout=30)) as database, database:
        database.execute("UPDATE games_table SET updated = datetime('now', '-30 days')")
    expect(waiting.get_by_role("alert")).to_contain_text("closed")
    for _ in range(600):
        if channel.posts and site.mailbox:
            break
        bo.wait_for_timeout(100)
    assert channel.posts[0]["content"] == "Ada drew from the Home Office.\n"
    (mail,) = site.mailbox
    table, unsubscribe = re.findall(r"http\S+", mail.get_content())
    assert (mail["To"], table) == ("bo@example.org", bo.url)

    button(ada, "Menu").click()
    ada.get_by_role("link", name="Chat channel").click()
    ada.get_by_label("Discord or Slack webhook").fill("https://discord.com/channels/1/2")
    button(ada, "Test it, and use it instead").click()
    expect(ada.get_by_text("That is a link to a channel")).to_be_visible()
    button(ada, "Remove the webhook").click()
    expect(ada.locator("#channel-state")).to_contain_text("posts nowhere")

    signed_out = new_page()
    signed_out.goto(unsubscribe)
    button(signed_out, "Stop mailing me").click()
    expect(signed_out.get_by_role("status")).to_contain_text("You will get no more")
