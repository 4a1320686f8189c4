from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.db import connection

from accounts.models import User
from games.models import Table
from games.play import live
from games.tasks import play_bot
from tests.support.tables import PASS, click, now, someone, started

pytestmark = pytest.mark.django_db(transaction=True)


def test_an_account_is_deleted_while_bots_play_at_its_tables(client):
    """The race is PostgreSQL's, where a move could arrive between the deletion of a table's moves and of the table."""

    def keep_playing(table, playing):
        try:
            for _ in range(200):
                play_bot(table.key, now(table).revision)
                playing.set()
        except Table.DoesNotExist:
            pass
        finally:
            connection.close()

    for _ in range(4):
        tables, playing = [started("Ada", "quick", "quick") for _ in range(2)], Event()
        for table in tables:
            click(table, 0, *PASS)
            table.seats.filter(player=0).update(bot="quick")
        Table.objects.update(finishing=True)
        live.forget_all()
        client.force_login(someone("Ada"))
        with ThreadPoolExecutor(2) as pool:
            bots = [pool.submit(keep_playing, table, playing) for table in tables]
            assert playing.wait(30)
            assert client.post("/accounts/delete/", {"password": "secret word"}).url == "/"
        assert [bot.result() for bot in bots] == [None, None]
        assert (User.objects.count(), Table.objects.count()) == (0, 0)
