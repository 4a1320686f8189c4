"""Give stored replays their mode, and index their words and names afresh.

It imports nothing of the site or the engine, so it does the same in every later release.
"""

import json
import re
import unicodedata
from contextlib import suppress
from hashlib import sha256
from typing import Any

from django.db import migrations

TYPED_AS = {"æ": "ae", "œ": "oe", "þ": "th", "ð": "d", "\u0131": "i", "ŋ": "n", "ə": "e"}
UNSPACED_SCRIPTS = ("THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN")


def plain(letter: str) -> str:
    adorned = re.match(r"LATIN SMALL LETTER (\w) (?:WITH|BAR)", unicodedata.name(letter, ""))
    kept = unicodedata.category(letter) not in ("Mn", "Mc", "Me", "Cf")
    return (adorned[1].lower() if adorned else TYPED_AS.get(letter, letter)) * kept


def unspaced(letters: str) -> bool:
    wide = "W" in map(unicodedata.east_asian_width, letters)
    return wide or any(unicodedata.name(letter, "").startswith(UNSPACED_SCRIPTS) for letter in letters)


def findable(*texts: str) -> set[str]:
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKC", " ".join(texts)).casefold())
    runs = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", "".join(map(plain, letters))))
    return {run[at : at + 30] for run in runs for at in range(len(run)) if not at or unspaced(run[at - 1 : at + 1])}


def digest(save: dict[str, Any]) -> str:
    """Edition 1's digest of a stored save, without the parts of its position that the rules skip."""
    position = {key: part for key, part in save["position"].items() if key not in ("deck", "departments")}
    moves = [{key: value for key, value in move.items() if key != "note"} for move in save["moves"]]
    game = [save["seed"], len(save["players"]), save["settings"], position, moves]
    return sha256(json.dumps(game, sort_keys=True).encode()).hexdigest()


def fill(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    Replay, Recording, Word = (apps.get_model("replays", name) for name in ("Replay", "Recording", "Word"))
    for recording in Recording.objects.using(alias).defer("picture").iterator(50):
        with suppress(ValueError):
            save = json.loads(recording.save_text)
            same = Replay.objects.using(alias).filter(pk=recording.pk)
            same.update(mode=save["settings"]["mode"])
            if save.get("position"):
                same.update(digest=digest(save))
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
