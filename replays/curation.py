"""What curators do. Each act is logged with who did it."""

from collections.abc import Iterable
from typing import Any

from django.contrib.auth.models import Group, Permission
from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from accounts.models import User
from games.thinking import think
from stationmaster.engine.reading import Unreadable

from . import checking, publishing
from .models import Audience, Decision, Replay, Report, Status

GROUP = "Curators"
PERMISSIONS = ("view_replay", "change_replay", "view_report", "change_report", "view_decision")


def make_group() -> None:
    group, made = Group.objects.get_or_create(name=GROUP)
    if made:
        group.permissions.set(Permission.objects.filter(content_type__app_label="replays", codename__in=PERMISSIONS))


def _log(curator: User | None, action: str, replays: Iterable[tuple[int, str]], detail: str = "") -> int:
    entries = [
        Decision(curator=curator, action=action, replay_id=pk, replay_key=key, detail=detail) for pk, key in replays
    ]
    return len(Decision.objects.bulk_create(entries))


@transaction.atomic
def _decide(curator: User, action: str, replays: QuerySet[Replay], detail: str = "", **changes: Any) -> int:
    count = _log(curator, action, replays.values_list("pk", "key"), detail)
    Replay.objects.filter(pk__in=replays.values("pk")).update(**changes)
    return count


def approve(curator: User, replays: QuerySet[Replay]) -> int:
    return _decide(curator, "approved", replays, status=Status.APPROVED, reason="")


def reject(curator: User, replays: QuerySet[Replay], reason: str) -> int:
    """Hidden ones are left as they are, since a rejected replay's link works."""
    shown = replays.exclude(status=Status.HIDDEN)
    return _decide(curator, "rejected", shown, reason, status=Status.REJECTED, reason=reason, featured=None)


@transaction.atomic
def hide(curator: User, replays: QuerySet[Replay], reason: str) -> int:
    # Chosen first, since the choice may be of those with open reports.
    chosen = Replay.objects.filter(pk__in=list(replays.values_list("pk", flat=True)))
    Report.objects.filter(replay__in=chosen).update(handled=True)
    return _decide(curator, "hid", chosen, reason, status=Status.HIDDEN, reason=reason, featured=None)


def place(curator: User, replay: Replay, featured: int | None) -> None:
    chosen = Replay.objects.filter(pk=replay.pk)
    if featured is None:
        unfeature(curator, chosen)
    else:
        _decide(curator, "featured", chosen, f"Place {featured}", featured=featured)


@transaction.atomic
def feature(curator: User, replays: QuerySet[Replay]) -> int:
    """Each goes at the end of the shelf. Only what is listed can be featured."""
    listed = list(Replay.objects.listed().filter(pk__in=replays.values("pk"), featured=None).order_by("pk"))
    last = Replay.objects.aggregate(last=Max("featured"))["last"] or 0
    for featured, replay in enumerate(listed, last + 1):
        place(curator, replay, featured)
    return len(listed)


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
    """The database holds what is due, so that a stopped worker loses none of it."""
    count = Replay.objects.filter(pk__in=replays.values("pk")).update(checked=None)
    Decision.objects.create(curator=curator, action="asked for a re-check", detail=f"Replays: {count}")
    return count


def _fault(replay: Replay) -> str:
    try:
        save = replay.to_save()
        now = publishing.figures(think(checking.last_board, save))
    except Unreadable as problem:
        return str(problem)
    if (now["outcome"], now["revenue"]) == (replay.outcome, replay.revenue):
        return ""
    return f"It now ends differently: {now['outcome'].label}, with {now['revenue']} Revenue."


def recheck(replay: Replay) -> None:
    """One that fails is kept, and leaves the gallery until it passes again."""
    fault = _fault(replay)
    with transaction.atomic():
        same = Replay.objects.filter(pk=replay.pk)
        if same.exclude(fault=fault).update(broken=bool(fault), fault=fault):
            _log(None, "failed a re-check" if fault else "passed a re-check", [(replay.pk, replay.key)], fault)
        same.update(checked=timezone.now())
