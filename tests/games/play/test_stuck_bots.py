"""A bot whose move can't be made is reported once, and isn't woken for ever."""

import pytest

from games import tasks
from games.play import write_path
from stationmaster.bots.choice import Choice
from tests.support.tables import END, PASS, click, now, started, wait

pytestmark = pytest.mark.django_db(transaction=True)


def crash(*_):
    raise ValueError("a bug in the bot")


@pytest.mark.parametrize(
    ("module", "name", "value"),
    [(write_path, "MAX_MOVES", 2), (tasks, "decide", lambda *_: [Choice(END, "")]), (tasks, "decide", crash)],
    ids=["the move limit", "an illegal move", "a crash"],
)
def test_a_stuck_bot_is_left_alone_until_its_table_changes(monkeypatch, caplog, module, name, value):
    table, queued = started("Ada", "quick"), []
    monkeypatch.setattr(tasks, "queue_task", lambda _, *arguments, **__: queued.append(arguments))
    click(table, 0, *PASS)

    def run_the_timer():
        wait(table, seconds=6)
        tasks.wake_bots()
        while queued:
            tasks.play_bot(*queued.pop(0))

    queued.clear()
    with monkeypatch.context() as faulty:
        faulty.setattr(module, name, value)
        for _ in range(3):
            run_the_timer()
    assert [table.key in record.getMessage() for record in caplog.records] == [True]
    assert now(table).board.played == 2

    with write_path.amending(table.key):
        pass
    queued.clear()
    run_the_timer()
    assert now(table).board.played > 2
