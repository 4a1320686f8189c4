"""Finding replays by the beginnings of words in their titles, descriptions and players' names."""

from django.db import connection, transaction
from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User

from ..models import Player, Replay, Replays, Word
from .spelling import index_words, query_words

_MOST_WORDS = 6
# A word with more matches than this is common enough to be met soon by reading the gallery in order.
_RARE = 2500


def index(replay: Replay) -> None:
    players = list(replay.players.select_related("user"))
    named = {player.user for player in players if player.user and player.user.show_name} | {replay.owner}
    texts = {user: index_words(user.name) for user in named if user}
    own = index_words(replay.title, replay.description, *(player.bot for player in players))
    replay.words.all().delete()
    Word.objects.bulk_create(
        Word(replay=replay, word=word, user=user) for user, words in ((None, own), *texts.items()) for word in words
    )


@transaction.atomic
def index_name(user: User) -> None:
    """Index a person's name afresh, in just those replays that show it."""
    showing = set(user.replays.values_list("pk", flat=True))
    if user.show_name:
        showing.update(Player.objects.filter(user=user).values_list("replay", flat=True))
    words = index_words(user.name)
    Word.objects.filter(user=user).delete()
    Word.objects.bulk_create(Word(replay_id=replay, word=word, user=user) for replay in showing for word in words)


def _beginning(word: str) -> QuerySet[Word]:
    # SQLite uses no index for LIKE, and PostgreSQL's order of text depends on its locale.
    if connection.vendor == "sqlite":
        return Word.objects.filter(word__gte=word, word__lt=f"{word}\U0010ffff")
    return Word.objects.filter(word__startswith=word)


def matching(replays: Replays, query: str) -> Replays:
    words = query_words(query)[:_MOST_WORDS]
    for found in map(_beginning, words):
        if found[:_RARE].count() < _RARE:
            replays = replays.filter(pk__in=found.values("replay"))
        else:
            replays = replays.filter(Exists(found.filter(replay=OuterRef("pk"))))
    return replays if words else replays.none()
