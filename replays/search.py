"""Finding replays by the beginnings of words in their titles and descriptions."""

import re
import unicodedata

from django.db import connection
from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import folded

from .models import WORD_LENGTH, Replay, Replays, Word

_MOST_WORDS = 6
# A word with more matches than this is common enough to be met soon by reading the gallery in order.
_RARE = 2500


def words_in(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", folded(text))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return list(dict.fromkeys(word[:WORD_LENGTH] for word in re.findall(r"\w+", plain)))


def index(replay: Replay) -> None:
    replay.words.all().delete()
    Word.objects.bulk_create(Word(replay=replay, word=word) for word in words_in(f"{replay} {replay.description}"))


def _beginning(word: str) -> QuerySet[Word]:
    # SQLite uses no index for LIKE, and PostgreSQL's order of text depends on its locale.
    if connection.vendor == "sqlite":
        return Word.objects.filter(word__gte=word, word__lt=f"{word}\U0010ffff")
    return Word.objects.filter(word__startswith=word)


def matching(replays: Replays, query: str) -> Replays:
    words = words_in(query)[:_MOST_WORDS]
    for found in map(_beginning, words):
        if found[:_RARE].count() < _RARE:
            replays = replays.filter(pk__in=found.values("replay"))
        else:
            replays = replays.filter(Exists(found.filter(replay=OuterRef("pk"))))
    return replays if words else replays.none()
