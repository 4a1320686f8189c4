"""Storing a replay, and the changes that its owner can make to it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.models import Seat, Table
from stationmaster.engine.explain.outcome import winners
from stationmaster.engine.game_types import CUSTOM, level_of, type_name
from stationmaster.engine.state import Game

from ..gallery import pictures, search
from ..models import Audience, Origin, Outcome, Player, Recording, Replay, Status
from ..participants import Participant, participant_of
from ..saves import Prepared


def _outcome(game: Game, participants: Sequence[Participant]) -> Outcome:
    if not game.result:
        return Outcome.UNFINISHED
    if winners(game, [player for player, participant in enumerate(participants) if participant.resigned]):
        return Outcome.WON
    return Outcome.RESIGNED if game.result.winners else Outcome(game.result.why)


def figures(game: Game, participants: Sequence[Participant]) -> dict[str, Any]:
    """The fields of a `Replay` that come from replaying it."""
    return {
        "game_type": type_name(game.settings, game.players),
        "level": level_of(game.settings, game.players),
        "mode": game.settings.mode,
        "size": game.players,
        "days": game.settings.days,
        "outcome": _outcome(game, participants),
        "revenue": sum(game.revenue) if game.settings.mode == "coop" else max(game.revenue),
    }


def _first_status() -> Status:
    return Status.WAITING if settings.REPLAYS_NEED_APPROVAL else Status.APPROVED


@transaction.atomic
def create_replay(prepared: Prepared, participants: Sequence[Participant], **fields: Any) -> Replay:
    """Store a game with its players, picture and search words. `fields` are more of a `Replay`'s."""
    game, moves, from_position, digest, save_text = prepared
    fields = {"status": _first_status()} | fields | figures(game, participants)
    replay = Replay.objects.create(moves=moves, from_position=from_position, digest=digest, **fields)
    Recording.objects.create(replay=replay, picture=pictures.last_board(game), save_text=save_text)
    Player.objects.bulk_create(
        Player(replay=replay, number=number, **participant._asdict()) for number, participant in enumerate(participants)
    )
    search.index(replay)
    return replay


def lock_owner(owner: User) -> None:
    """Lock the person's row until the transaction ends, so that a double click makes one replay."""
    User.objects.select_for_update().get(pk=owner.pk)


def already_published(owner: User, digest: str) -> Replay | None:
    return owner.replays.filter(digest=digest, origin=Origin.PLAYED).first()


def _is_ranked(table: Table, seats: list[Seat], game: Game) -> bool:
    """Whether the Revenue that a replay is listed with was earned by people alone, on a deal that was new to them."""
    earners = [seat for seat in seats if game.settings.mode == "coop" or game.revenue[seat.player] == max(game.revenue)]
    fresh = not table.seed_known and table.position is None and not table.moves.filter(undone=True).exists()
    return fresh and table.type_name != CUSTOM and all(seat.unassisted for seat in earners)


@transaction.atomic
def publish_table(table: Table, prepared: Prepared, owner: User, **fields: Any) -> Replay:
    lock_owner(owner)
    seats = list(table.seats.select_related("user"))
    ranked = _is_ranked(table, seats, prepared.game)
    return already_published(owner, prepared.digest) or create_replay(
        prepared, list(map(participant_of, seats)), owner=owner, origin=Origin.PLAYED, ranked=ranked, **fields
    )


@contextmanager
def _changing(replay: Replay) -> Iterator[Replay]:
    """Lock the replay, read it afresh and save it, so that a curator's latest decision isn't overwritten."""
    with transaction.atomic():
        locked = Replay.objects.select_for_update().get(pk=replay.pk)
        yield locked
        locked.save()


def _reworded(replay: Replay, *, added: bool = True) -> None:
    """Send a replay whose words have changed back to the curators' queue, unless they have hidden it."""
    replay.changed = timezone.now()
    unapproved = added and replay.status == Status.APPROVED and settings.REPLAYS_NEED_APPROVAL
    if replay.status == Status.REJECTED or unapproved:
        replay.status, replay.reason = Status.WAITING, ""


def revise(replay: Replay, title: str, description: str, audience: str) -> None:
    with _changing(replay) as locked:
        if (title, description) != (locked.title, locked.description):
            locked.title, locked.description = title, description
            _reworded(locked)
            search.index(locked)
        if audience != locked.audience:
            locked.audience, locked.featured = audience, None


def withdraw(replay: Replay) -> None:
    Replay.objects.filter(pk=replay.pk).update(audience=Audience.NOBODY, featured=None)


def annotate(replay: Replay, move: int, text: str) -> None:
    """Set the note on a move. An empty one removes it."""
    with _changing(replay) as locked:
        if not text:
            if locked.notes.filter(move=move).delete()[0]:
                _reworded(locked, added=False)
        elif not locked.notes.filter(move=move, text=text).exists():
            locked.notes.update_or_create(move=move, defaults={"text": text})
            _reworded(locked)
