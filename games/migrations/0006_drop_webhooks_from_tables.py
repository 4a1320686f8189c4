from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0005_move_webhooks_to_channels")]

    operations = [
        migrations.RemoveIndex(
            model_name="table",
            name="tables_with_webhooks",
        ),
        migrations.RemoveField(
            model_name="table",
            name="webhook",
        ),
        migrations.RemoveField(
            model_name="table",
            name="webhook_nudged",
        ),
        migrations.RemoveField(
            model_name="table",
            name="webhook_posted",
        ),
    ]
