import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.replays import published
from tests.support.tables import PASS, click, lobby, someone, started

pytestmark = pytest.mark.django_db(transaction=True)

PAGES = (
    "/", "/games/", "/join/", "/games/{key}/", "/games/{key}/replay/frame/?move=1", "/replays/", "/people/Ada/",
    "/admin/accounts/user/", "/admin/games/table/", "/admin/replays/replay/",
)  # fmt: skip


def test_no_page_takes_more_queries_as_the_site_grows(client):
    ada, table = someone("Ada"), started("Ada")
    ada.is_staff = ada.is_superuser = True
    ada.save()
    client.force_login(ada)

    def queries_after_growing(newcomers):
        for name in newcomers:
            started("Ada", name)
            lobby(host=name, listed=True)
            published(ada)
            click(table, 0, *PASS)
        counts = {}
        for page in PAGES:
            with CaptureQueriesContext(connection) as made:
                assert client.get(page.format(key=table.key)).status_code == 200
            counts[page] = len(made)
        return counts

    assert queries_after_growing(["Bo"]) == queries_after_growing(["Cy", "Di", "Ed"])
