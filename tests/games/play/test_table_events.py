"""Random games, with people lending, resigning, undoing, leaving, signing in and sharing a device."""

import json
import random
import re
from contextlib import suppress
from datetime import timedelta
from html import unescape

import pytest
from django.utils import timezone

from accounts.models import User
from games import people
from games.models import Table
from games.play import agreements, handovers, live, write_path
from games.realtime.seat_panels import Device, own
from games.tasks import play_bot
from stationmaster.engine.refusals import Refused
from stationmaster.screen import reports
from tests.support.boards import SHORT_LINE, random_move
from tests.support.tables import click, now, shared_device, someone, started

pytestmark = pytest.mark.django_db(transaction=True)

SETTINGS = SHORT_LINE | {"days": 1, "trainPerTransit": 3, "maxCollisionsPerDay": 0, "maxCollisionsTotal": 0}


def offered(table, user):
    """Every request that this person's screen has a button for, whoever of its players has the device."""
    found, players = [], now(table).info.players_of(user)
    for viewer in players + [None] * (len(players) > 1):
        markup = "".join(piece.html() for piece in own(now(table), Device(tuple(players), viewer)))
        found += [{"player": viewer} | json.loads(unescape(sent)) for sent in re.findall("data-send='(.*?)'", markup)]
    return [request for request in found if request["type"] not in ("reveal", "hint")]


def send(table, request, revision):
    asked = table.key, request["player"]
    match request["type"]:
        case "undo":
            agreements.undo(*asked, revision)
        case "answer":
            agreements.answer(*asked, request["proposal"], request["agree"])
        case "order":
            handovers.give_order(*asked, request["order"], request["on"])
        case kind:
            (agreements.propose if kind == "propose" else handovers.hand_over)(*asked, request["what"])


def state(table):
    return now(table).board.played, now(table).info, table.chat.count()


def users(table):
    return sorted({seat.user for seat in now(table).info.seats if seat.user})


def step(table, rng, present):
    """A bot, or someone who is present, makes a move. False if neither can."""
    at = now(table)
    if at.bot_to_act:
        play_bot(table.key, at.revision)
    elif at.actor in at.info.playing and at.info.seats[at.actor].user in present:
        click(table, at.actor, random_move(at.board.game, rng))
    return now(table).board.played > at.board.played


def something_happens(table, rng):
    user, chance = User.objects.get(pk=rng.choice(users(table))), rng.random()
    requests = [one for one in offered(table, user.pk) if one.get("what") not in ("finish", "abandon") or chance > 0.95]
    if chance < 0.04 and len(users(table)) > 1:
        people.forget(user)
    elif chance < 0.1:
        people.transfer(user, rng.choice([someone(f"New{user.pk}"), *User.objects.exclude(pk=user.pk)]))
    elif requests:
        request, revision = rng.choice(requests), now(table).revision
        if request.get("what") != "replace":
            send(table, request, revision)
            once = state(table)
            with suppress(Refused):
                send(table, request, revision)
            assert state(table) == once, request


def days_pass(table, present):
    long_ago = timezone.now() - timedelta(days=3)
    table.seats.exclude(user__in=present).update(visited=long_ago)
    proposal = now(table).info.proposal
    Table.objects.update(updated=long_ago, proposal=proposal and proposal | {"asked": long_ago.isoformat()})
    live.forget_all()
    agreements.settle_overdue()


def bring_to_an_end(table, rng, user, goal):
    """One person, with only the buttons on their screen, while everyone else is gone for good."""
    for _ in range(2000):
        if now(table).actor is None:
            return
        if goal != "abandon" and step(table, rng, [user]):
            continue
        buttons = offered(table, user)
        wanted = [one for one in buttons if one["type"] == "answer" and not one["agree"]]
        wanted += [one for what in (goal, "return", "replace") for one in buttons if one.get("what") == what]
        days_pass(table, [user])
        with suppress(Refused):
            send(table, wanted[0], now(table).revision)
        days_pass(table, [user])
    raise AssertionError("The game is stuck.")


def check_revenue(table):
    board = now(table).board
    rows = re.findall(r'<th scope="row">.*?</th>(.*?)</tr>', reports.result(board.view(None), board).content)
    figures = [[int(cell) for cell in re.findall(r">(-?\d+)<", row)] for row in rows]
    assert [total for total, *_ in figures] == sorted(board.game.revenue, reverse=True)
    assert all(total == sum(columns) for total, *columns in figures)


@pytest.mark.parametrize("seed", range(12))
def test_whoever_is_left_can_end_the_game_and_a_request_sent_twice_works_once(seed):
    rng, options = random.Random(seed), {"settings": SETTINGS, "seed": str(seed), "bot_seed": "bots"}
    others = rng.sample(["Cy", "Di", "quick"], rng.randint(0, 2))
    options["board"] = {"stage": 7, "timetable": {"7": "5", "8": "4"}, "revenue": [3, *[0] * (len(others) + 1)]}
    table = shared_device(*others, **options) if seed % 3 == 0 else started("Ada", "Bo", *others, **options)
    for _ in range(rng.randint(10, 60)):
        if now(table).actor is None:
            break
        if rng.random() < 0.4 or not step(table, rng, users(table)):
            something_happens(table, rng)
        row = Table.objects.get()
        assert write_path.summary(live.load(row)).items() <= vars(row).items()
    info = now(table).info
    if now(table).actor is not None:
        stays = info.seats[rng.choice(sorted(info.people))].user
        bring_to_an_end(table, rng, stays, ("abandon", "finish")[seed % 2])
    check_revenue(table)
