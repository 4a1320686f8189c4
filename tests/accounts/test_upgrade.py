import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from accounts.models import User


@pytest.mark.django_db(transaction=True)
def test_stored_addresses_and_look_alike_names_keep_working():
    released = MigrationExecutor(connection).migrate([("accounts", "0001_initial")]).apps.get_model("accounts", "User")
    for name, address in (("Ada", "ada@example.org"), ("A.da", ""), (".", ""), ("..", "")):
        released.objects.create(username=name, folded_name=name.lower(), email=address)
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())
    for user in User.objects.all():
        user.clean()
        user.save()
    assert User.objects.mailable().get().mail_address == "ada@example.org"
    assert User.objects.members_like("a-d-a").get().name == "Ada"
