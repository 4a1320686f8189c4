import pytest

from games.models import Table
from stationmaster import admin_lists
from tests.support.tables import started

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("asked", [{"size": "2"}, {"q": " {key} "}, {"size": "2", "status__exact": "playing"}])
def test_the_list_of_tables_is_narrowed_by_size_or_by_a_key_in_any_case(admin_client, asked):
    alone, pair = started("Ada"), started("Ada", "Bo")
    page = admin_client.get("/admin/games/table/", {k: v.format(key=pair.key.upper()) for k, v in asked.items()})
    assert (alone.key in page.text, pair.key in page.text) == (False, True)


def test_a_long_list_is_counted_only_some_pages_ahead_and_every_row_can_be_reached(admin_client, monkeypatch):
    monkeypatch.setattr(admin_lists, "PAGES_AHEAD", 2)
    oldest, *_ = Table.objects.bulk_create(Table(size=1, rule_settings={}) for _ in range(85))
    first, second, last = (admin_client.get("/admin/games/table/", asked).text for asked in ({}, {"p": 2}, {"p": 5}))
    assert ("40+ tables" in first, "80+ tables" in second, "85 tables" in last) == (True, True, True)
    assert (oldest.key in first, oldest.key in last) == (False, True)


@pytest.mark.parametrize("page", ["-3", "x", "9" * 5000, "999999999"])
def test_a_page_that_cant_be_is_no_server_error(admin_client, page):
    Table.objects.bulk_create(Table(size=1, rule_settings={}) for _ in range(25))
    assert admin_client.get("/admin/games/table/", {"p": page}, follow=True).status_code == 200
