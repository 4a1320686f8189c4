"""My games and the profile."""

import re

import pytest
from django.utils.html import strip_tags

from accounts.models import User
from games.lobby import lobbies, rematches
from games.models import Table
from games.play import agreements, handovers
from tests.support.tables import PASS, click, let_bots_play, lobby, someone, started

pytestmark = pytest.mark.django_db(transaction=True)

LAST_STAGE = {"days": 1, "minCombinedRevenue": 0}


def rows(client, who, path="/games/"):
    client.force_login(someone(who))
    return [" ".join(strip_tags(row).split()) for row in re.findall(r"<li class=.*?</li>", client.get(path).text, re.S)]


def last_stage(*who):
    return started(*who, settings=LAST_STAGE, board={"stage": 12, "revenue": [9, 1][: len(who)]})


def test_the_profile_counts_the_wins_that_my_games_does_not_set_aside(client):
    own, helped, chosen, given_up = last_stage("Ada"), last_stage("Ada"), last_stage("Ada"), last_stage("Ada", "Bo")
    helped.seats.update(aids=["hints"])
    for table in (own, helped, chosen):
        click(table, 0, *PASS)
    handovers.hand_over(given_up.key, 0, "resign")
    let_bots_play(given_up)
    click(given_up, 1, *PASS)
    let_bots_play(given_up)
    Table.objects.exclude(pk=chosen.pk).update(position=None)

    listed = rows(client, "Ada")
    assert [row.partition(" ago ")[2] for row in listed] == [
        "Resigned Not counted on your profile, as you resigned.",
        "Won Not counted on your profile, as the deal or position was chosen.",
        "Won Not counted on your profile, as you had help.",
        "Won",
    ]
    assert "Ada (with hints)" in listed[2]
    profile = client.get("/people/ada/")
    assert profile.context["record"] == [("Solitaire", 1, 1, 9)]
    assert "leaves out 3 finished games" in profile.text
    assert rows(client, "Bo")[0].endswith("Lost")
    assert client.get("/people/bo/").context["record"][0][1:3] == (1, 0)


def test_a_question_and_a_rematch_come_first_like_a_turn(client):
    over, asking = last_stage("Ada", "Bo"), started("Ada", "Bo")
    for player in (0, 1):
        click(over, player, *PASS)
    again = rematches.play_again(over, someone("Ada"), same_deal=False)
    agreements.propose(asking.key, 0, "abandon")
    started("Ada", "Bo")
    *urgent, last = rows(client, "Bo")
    assert sorted(row.partition(" ago ")[2].partition(" Not counted")[0] for row in urgent) == [
        "Lost A rematch is waiting for you",
        "Your answer is needed Ada asks to abandon the game.",
    ]
    assert last.endswith("Waiting for Ada")
    assert not re.search("rematch|answer", "".join(rows(client, "Ada")))
    lobbies.join(again, someone("Cy"))
    assert "rematch" not in "".join(rows(client, "Bo"))


def test_a_game_with_every_seat_lent_says_that_it_is_paused(client):
    handovers.hand_over(started("Ada", "quick").key, 0, "lend")
    assert rows(client, "Ada")[0].endswith("Paused: every seat is with a bot")


def test_guests_and_bots_are_marked_wherever_players_are_listed(client):
    table = lobby(4, listed=True)
    lobbies.join(table, User.objects.create_guest("Bo"))
    lobbies.share_device(table, table.host, "Cy")
    lobbies.add_bot(table, table.host, "strong")
    for path in ("/games/", "/join/"):
        assert "Ada, Bo (guest), Cy (shared device), Strong Bot (bot)" in rows(client, "Ada", path)[0]
    assert rows(client, "Di", table.get_absolute_url()) == [
        "Ada host",
        "Bo guest",
        "Cy shared device",
        "Strong Bot bot",
    ]
