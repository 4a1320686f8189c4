"""What curators do. Each act is logged with who did it."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.contrib.auth.models import Group, Permission
from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from accounts.models import User
from stationmaster.engine.reading import Unreadable
from stationmaster.server.processes import run_in_background

from .. import saves
from ..models import SHELF_SIZE, Audience, Decision, Replay, Report, Status
from ..publishing import publish

GROUP = "Curators"
PERMISSIONS = ("view_replay", "change_replay", "view_report", "change_report", "view_decision")


class Refused(Exception):
    """Nothing was changed. The message says why, for the curator."""


def make_group() -> None:
    group, made = Group.objects.get_or_create(name=GROUP)
    if made:
        group.permissions.set(Permission.objects.filter(content_type__app_label="replays", codename__in=PERMISSIONS))


def _log(curator: User | None, action: str, replays: Iterable[tuple[int, str]], detail: str = "") -> int:
    entries = [
        Decision(curator=curator, action=action, replay_id=pk, replay_key=key, detail=detail) for pk, key in replays
    ]
    return len(Decision.objects.bulk_create(entries))


def _locked(replays: QuerySet[Replay]) -> QuerySet[Replay]:
    """Lock the replays that match now, until the transaction ends."""
    return Replay.objects.filter(pk__in=list(replays.select_for_update(of=["self"]).values_list("pk", flat=True)))


@transaction.atomic
def _decide(curator: User, action: str, replays: QuerySet[Replay], detail: str = "", **changes: Any) -> int:
    chosen = _locked(replays)
    chosen.update(**changes)
    return _log(curator, action, chosen.values_list("pk", "key"), detail)


def _judge(curator: User, action: str, replays: QuerySet[Replay], status: Status, reason: str = "") -> int:
    shelf = {} if status == Status.APPROVED else {"featured": None}
    differing = replays.exclude(status=status, reason=reason)
    return _decide(curator, action, differing, reason, status=status, reason=reason, changed=timezone.now(), **shelf)


def approve(curator: User, replays: QuerySet[Replay]) -> int:
    return _judge(curator, "approved", replays, Status.APPROVED)


def reject(curator: User, replays: QuerySet[Replay], reason: str) -> int:
    """Reject all but the hidden ones, which would be shown again: a rejected replay's link works."""
    return _judge(curator, "rejected", replays.exclude(status=Status.HIDDEN), Status.REJECTED, reason)


@transaction.atomic
def hide(curator: User, replays: QuerySet[Replay], reason: str) -> int:
    # Chosen first, since the choice may be of those with open reports.
    chosen = _locked(replays)
    Report.objects.filter(replay__in=chosen).update(handled=True)
    return _judge(curator, "hid", chosen, Status.HIDDEN, reason)


def on_shelf() -> QuerySet[Replay]:
    """The featured replays. One that is back in the queue, or has failed a re-check, keeps its place."""
    return Replay.objects.filter(featured__isnull=False, audience=Audience.PUBLIC)


def _lock_shelf() -> None:
    """Keep other curators from changing the shelf until the transaction ends."""
    Replay.objects.select_for_update().order_by("pk").first()


@transaction.atomic
def arrange(curator: User, moves: Mapping[int, tuple[int | None, int | None]]) -> int:
    """Move replays, by id, from the place that the curator saw to another: all of them, or `Refused`."""
    _lock_shelf()
    moved, grown = 0, False
    for replay in Replay.objects.filter(pk__in=moves).order_by("pk"):
        (seen, wanted), same = moves[replay.pk], Replay.objects.filter(pk=replay.pk)
        if wanted in (seen, replay.featured):
            continue
        if replay.featured != seen:
            raise Refused(f"The place of “{replay}” has changed since you opened the page.")
        if seen is None and not same.listed().exists():
            raise Refused(f"“{replay}” is not in the gallery. Only public, approved replays can be featured.")
        action, detail = ("unfeatured", "") if wanted is None else ("featured", f"Place {wanted}")
        moved += _decide(curator, action, same, detail, featured=wanted)
        grown |= seen is None
    if grown and (count := on_shelf().count()) > SHELF_SIZE:
        raise Refused(f"The shelf holds {SHELF_SIZE}, and that would make {count}. Stop featuring another first.")
    return moved


@transaction.atomic
def feature(curator: User, replays: QuerySet[Replay]) -> int:
    """Add replays to the end of the shelf."""
    _lock_shelf()
    last = on_shelf().aggregate(last=Max("featured"))["last"] or 0
    new = replays.filter(featured=None).order_by("pk").values_list("pk", flat=True)
    return arrange(curator, {pk: (None, place) for place, pk in enumerate(new, last + 1)})


def unfeature(curator: User, replays: QuerySet[Replay]) -> int:
    return _decide(curator, "unfeatured", replays.exclude(featured=None), featured=None)


@transaction.atomic
def dismiss(curator: User, reports: QuerySet[Report]) -> int:
    unhandled = Report.objects.filter(pk__in=reports.values("pk"), handled=False)
    _log(curator, "dismissed a report", unhandled.values_list("replay", "replay__key"))
    return unhandled.update(handled=True)


def queue() -> QuerySet[Replay]:
    return Replay.objects.filter(status=Status.WAITING, audience=Audience.PUBLIC)


@transaction.atomic
def ask_for_recheck(curator: User, replays: QuerySet[Replay]) -> int:
    """Mark replays as due for a re-check, in the database, so that a stopped worker loses none."""
    count = Replay.objects.filter(pk__in=replays.values("pk")).update(checked=None)
    Decision.objects.create(curator=curator, action="asked for a re-check", detail=f"Replays: {count}")
    return count


def _fault(replay: Replay) -> str:
    try:
        save = replay.to_save()
        now = publish.figures(run_in_background(saves.last_board, save), replay.participants)
    except Unreadable as problem:
        return str(problem)
    if (now["outcome"], now["revenue"]) == (replay.outcome, replay.revenue):
        return ""
    return f"It now ends differently: {now['outcome'].label}, with {now['revenue']} Revenue."


def recheck(replay: Replay) -> None:
    """Replay it on today's engine. One that fails is kept, and leaves the gallery until it passes again."""
    fault = _fault(replay)
    with transaction.atomic():
        same = Replay.objects.filter(pk=replay.pk)
        if same.exclude(fault=fault).update(broken=bool(fault), fault=fault):
            _log(None, "failed a re-check" if fault else "passed a re-check", [(replay.pk, replay.key)], fault)
        same.update(checked=timezone.now())
