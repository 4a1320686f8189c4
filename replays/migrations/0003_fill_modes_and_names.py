"""Give stored replays their mode, and index their words and names as search now spells them."""

from contextlib import suppress
from typing import Any

from django.db import migrations

from replays.gallery.spelling import findable
from replays.publishing.checking import bare, digest
from stationmaster.engine.reading import Unreadable
from stationmaster.engine.refusals import Refused
from stationmaster.engine.saves import read_save


def fill(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    Replay, Recording, Word = (apps.get_model("replays", name) for name in ("Replay", "Recording", "Word"))
    for recording in Recording.objects.using(alias).defer("picture").iterator(50):
        with suppress(Unreadable, Refused):
            save = read_save(recording.save_text)
            same = Replay.objects.using(alias).filter(pk=recording.pk)
            same.update(mode=save.settings.mode)
            if save.position:
                same.update(digest=digest(bare(save)))
    Word.objects.using(alias).all().delete()
    for replay in Replay.objects.using(alias).prefetch_related("owner", "players__user").iterator(500):
        players = replay.players.all()
        named = {player.user for player in players if player.user and player.user.show_name} | {replay.owner}
        texts = {user: findable(user.guest_name or user.username) for user in named if user}
        texts[None] = findable(replay.title, replay.description, *(player.bot for player in players))
        Word.objects.using(alias).bulk_create(
            Word(replay=replay, word=word, user=user) for user, words in texts.items() for word in words
        )


class Migration(migrations.Migration):
    dependencies = [("replays", "0002_modes_and_names")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
