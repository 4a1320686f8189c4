"""Writers take turns."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.models import Group
from django.db import IntegrityError, OperationalError, connection, transaction

from stationmaster.server.sqlite import base

pytestmark = [
    pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL queues its own writers"),
    pytest.mark.usefixtures("transactional_db"),
]


def write(name, alone=False):
    create = Group.objects.create if alone else transaction.atomic(Group.objects.create)
    try:
        create(name=name)
    finally:
        connection.close()


def test_those_who_wait_write_before_a_busy_writers_next_transaction():
    Group.objects.all().delete()
    with ThreadPoolExecutor(2) as pool:
        with transaction.atomic():
            Group.objects.create(name="first")
            for waiting, (name, alone) in enumerate([("second", False), ("third", True)], 2):
                writing = pool.submit(write, name, alone)
                while len(base._writers) < waiting and not writing.done():
                    time.sleep(0.01)
        write("fourth")
    assert [group.name for group in Group.objects.order_by("pk")] == ["first", "second", "third", "fourth"]


def test_a_writer_that_fails_or_gives_up_leaves_the_line(monkeypatch):
    write("taken")
    for create in (Group.objects.create, transaction.atomic(Group.objects.create)):
        with pytest.raises(IntegrityError):
            create(name="taken")
        assert not base._writers
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 0.05)
    with transaction.atomic(), ThreadPoolExecutor(1) as pool:
        assert isinstance(pool.submit(write, "late").exception(), OperationalError)
    assert not base._writers
