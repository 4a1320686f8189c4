from typing import Any

from django.db import migrations, models

from accounts.names import likeness


def fill_in(apps: Any, editor: Any) -> None:
    """Stored addresses count as confirmed. Of members with look-alike names, the first holds the likeness."""
    people = apps.get_model("accounts", "User").objects.using(editor.connection.alias)
    people.update(confirmed_email=models.F("email"))
    held = set()
    for pk, username, guest_name in list(people.order_by("pk").values_list("pk", "username", "guest_name")):
        found = likeness(guest_name or username)
        if guest_name or found not in held:
            people.filter(pk=pk).update(likeness=found)
        if not guest_name:
            held.add(found)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="confirmed_email",
            field=models.EmailField(
                blank=True, editable=False, help_text="The last address proved to be theirs.", max_length=254
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="likeness",
            field=models.TextField(
                blank=True,
                editable=False,
                help_text="Empty for a member who took a look-alike name before those were refused.",
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="mail_refusal",
            field=models.CharField(
                blank=True, editable=False, help_text="Why mail to them was refused for good.", max_length=200
            ),
        ),
        migrations.AddIndex(
            model_name="user",
            index=models.Index(fields=["likeness"], name="people_by_likeness"),
        ),
        migrations.AddConstraint(
            model_name="user",
            constraint=models.UniqueConstraint(
                condition=models.Q(("guest_name", ""), ("likeness__gt", "")),
                fields=("likeness",),
                name="one_member_a_likeness",
            ),
        ),
        migrations.RunPython(fill_in, migrations.RunPython.noop),
    ]
