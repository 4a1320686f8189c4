"""From a stored upload to a replay. Every step is harmless to repeat."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from stationmaster.engine.reading import Unreadable
from stationmaster.engine.saves import Save, read_save
from stationmaster.engine.state import Game
from stationmaster.server.processes import run_in_background

from .. import saves
from ..models import Origin, Replay, Upload
from ..participants import Participant, bot_name
from . import publish

# A worker that hasn't been heard from for this long is taken to be dead.
PATIENCE = timedelta(seconds=30)
KEPT = timedelta(days=7)
_MOVES_A_STEP = 500


def unattended() -> QuerySet[Upload]:
    silent = Q(heartbeat=None) | Q(heartbeat__lt=timezone.now() - PATIENCE)
    return Upload.objects.filter(silent, state=Upload.State.CHECKING)


def clear_old() -> None:
    Upload.objects.filter(created__lt=timezone.now() - KEPT).exclude(state=Upload.State.CHECKING).delete()


def _still_checking(pk: int) -> QuerySet[Upload]:
    return Upload.objects.filter(pk=pk, state=Upload.State.CHECKING)


def _replayed(upload: Upload, save: Save) -> Game:
    game, total = save.start(), len(save.moves)
    for played in range(0, total, _MOVES_A_STEP):
        moves = save.moves[played : played + _MOVES_A_STEP]
        game = run_in_background(saves.play_on, game, moves, played, total)
        _still_checking(upload.pk).update(played=played + len(moves), heartbeat=timezone.now())
    return game


def _participants(upload: Upload, save: Save) -> list[Participant]:
    """The uploader and the bots, of those named in the file. Nobody else has agreed to be named."""
    return [Participant(upload.owner if name == upload.owner.name else None, bot_name(name)) for name in save.players]


def _first(upload: Upload, digest: str) -> Replay | None:
    """The same game, among those that the uploader could find anyway."""
    same = Replay.objects.filter(digest=digest)
    return (same.listed() | same.filter(owner=upload.owner)).order_by("pk").first()


@transaction.atomic
def _finish(upload: Upload, save: Save, prepared: saves.Prepared) -> None:
    if not _still_checking(upload.pk).select_for_update().exists():
        return
    publish.lock_owner(upload.owner)
    first = _first(upload, prepared.digest)
    details = {"title": upload.title, "description": upload.description, "audience": upload.audience}
    replay = first or publish.create_replay(
        prepared, _participants(upload, save), owner=upload.owner, origin=Origin.UPLOAD, **details
    )
    state = Upload.State.DUPLICATE if first else Upload.State.PUBLISHED
    _still_checking(upload.pk).update(state=state, replay=replay, save_text="")


def check(pk: int) -> None:
    if not unattended().filter(pk=pk).update(heartbeat=timezone.now()):
        return
    upload = Upload.objects.select_related("owner").get(pk=pk)
    try:
        save = read_save(upload.save_text)
        _finish(upload, save, run_in_background(saves.prepare, save, _replayed(upload, save)))
    except Unreadable as problem:
        # A refusal may quote the file, and PostgreSQL can't store a NUL.
        _still_checking(pk).update(state=Upload.State.FAILED, problem=str(problem).replace("\0", ""))
