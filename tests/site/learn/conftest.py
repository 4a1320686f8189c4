import pytest
from django.test import Client

from accounts.models import User
from stationmaster.server import queueing
from stationmaster.site.learn import tasks


@pytest.fixture
def signed_in(db):
    def sign_in(name):
        client = Client()
        client.user = User.objects.create_user(name)
        client.force_login(client.user)
        return client

    return sign_in


@pytest.fixture
def ada(signed_in):
    return signed_in("Ada")


@pytest.fixture(autouse=True)
def queued(monkeypatch):
    """Tasks wait here, as (task, arguments), for a test to run them. They then think in this process."""
    waiting = []
    named = {task.name: task for task in (tasks.set_par, tasks.write_debrief)}
    monkeypatch.setattr(queueing, "queue_task", lambda name, *arguments: waiting.append((named[name], arguments)))
    monkeypatch.setattr(tasks, "run_in_background", lambda work, *arguments: work(*arguments))
    return waiting
