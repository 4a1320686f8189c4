import pytest

from tests.support.tables import started

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("asked", [{"size": "2"}, {"q": " {key} "}, {"size": "2", "status__exact": "playing"}])
def test_the_list_of_tables_is_narrowed_by_size_or_by_a_key_in_any_case(admin_client, asked):
    alone, pair = started("Ada"), started("Ada", "Bo")
    page = admin_client.get("/admin/games/table/", {k: v.format(key=pair.key.upper()) for k, v in asked.items()})
    assert (alone.key in page.text, pair.key in page.text) == (False, True)
