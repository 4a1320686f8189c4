import pytest
from django.contrib.auth.models import Group

from replays import offload, tasks
from replays.curation import decisions
from replays.gallery import views
from replays.models import Replay
from replays.publishing import uploads
from replays.viewer import finders, game_cache
from tests.support.replays import client_of, member


@pytest.fixture
def gallery(db, monkeypatch):
    """An empty gallery, whose tasks run at once and in this process."""
    Replay.objects.all().delete()
    game_cache.clear()
    monkeypatch.setattr(tasks, "queue", lambda name, *arguments: getattr(tasks, name)(*arguments))
    for module in (decisions, uploads):
        monkeypatch.setattr(module, "run_in_background", lambda work, *arguments, **named: work(*arguments, **named))
    for module in (offload, views, finders):
        monkeypatch.setattr(
            module, "run_for_request", lambda visitor_id, work, *arguments, **named: work(*arguments, **named)
        )


@pytest.fixture
def ada(gallery):
    return member("Ada")


@pytest.fixture
def bo(gallery):
    return member("Bodhi")


@pytest.fixture
def as_ada(ada):
    return client_of(ada)


@pytest.fixture
def as_curator(gallery):
    decisions.make_group()
    curator = member("Curator", is_staff=True)
    curator.groups.add(Group.objects.get(name="Curators"))
    return client_of(curator)
