from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from games.models import PlayedMove, Table
from stationmaster.site.learn import daily, practice
from stationmaster.site.learn.lessons import course
from stationmaster.site.learn.models import Achievement
from stationmaster.site.learn.puzzles import collection
from tests.site.learn.playing import click, key_in, undo, words_of

STEPS = [step.move for step in course()["time"].steps]


def start(client, **form):
    return key_in(client.post("/learn/time/start/", form).url)


def test_a_lesson_left_halfway_is_resumed_until_it_is_started_again_or_passed(ada):
    first = start(ada)
    click(first, STEPS[0])
    assert "Go on with lesson 1" in words_of(ada.get("/learn/"))
    assert start(ada) == first
    second = start(ada, afresh="yes")
    assert second != first
    assert start(ada, afresh="yes") == start(ada) == second
    click(second, *STEPS)
    assert "Resume" not in words_of(ada.get("/learn/"))
    undo(second)
    assert start(ada) == second
    click(second, STEPS[-1])
    assert start(ada) not in (first, second)


def test_a_pass_and_its_move_are_stored_together_or_not_at_all(ada, monkeypatch):
    key = start(ada)
    click(key, *STEPS[:-1])
    made = PlayedMove.objects.count()
    with monkeypatch.context() as broken:
        broken.setattr(practice, "record", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            click(key, STEPS[-1])
    assert PlayedMove.objects.count() == made
    click(key, STEPS[-1])
    assert Achievement.objects.get(user=ada.user).exercise == "lesson:time"


def test_only_tables_that_no_page_has_led_to_for_a_week_are_spent(ada):
    restarted = start(ada)
    click(restarted, STEPS[0])
    passed = start(ada, afresh="yes")
    click(passed, *STEPS)
    click(start(ada), STEPS[0])
    ada.post("/daily/play/")
    assert not practice.spent().exists()
    Table.objects.update(updated=timezone.now() - timedelta(days=8))
    assert {table.key for table in practice.spent()} == {restarted, passed}


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    "begin",
    [
        lambda user: practice.table_for(user, course()["time"], afresh=True),
        lambda user: practice.table_for(user, collection()[1]),
        lambda user: daily.take_part(daily.todays_deal(), user).table,
    ],
    ids=["lesson", "puzzle", "daily"],
)
def test_starts_that_race_deal_one_table(ada, begin):
    together = Barrier(3)

    def press(_):
        together.wait()
        try:
            return begin(ada.user).pk
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        assert set(pool.map(press, range(3))) == {Table.objects.get().pk}
