"""The curators' pages. Every change goes through `decisions`, which logs it."""

import re
from collections.abc import Callable
from datetime import datetime
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ActionForm
from django.core.exceptions import BadRequest, PermissionDenied
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from accounts.guests import person
from stationmaster.engine import words

from .. import tasks
from ..fields import visible
from ..models import Audience, Decision, Replay, Report, Status
from ..saves import NOTE_LENGTH
from . import decisions

_OPEN_REPORT = Exists(Report.objects.filter(replay=OuterRef("pk"), handled=False))


class ReasonForm(ActionForm):
    reason = forms.CharField(label="Reason, for the owner:", required=False, max_length=NOTE_LENGTH)


class PlaceForm(forms.Form):
    """One row of the Featured column: what the page showed, and what the curator left in it."""

    seen = forms.IntegerField(required=False)
    place = forms.IntegerField(required=False, min_value=0, max_value=9999)


class Curated(admin.ModelAdmin):  # type: ignore[type-arg]
    list_per_page, show_full_result_count = 20, False
    change_list_template = "admin/replays/change_list.html"

    class Media:
        css = {"all": ["css/replays.css"]}

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """By the list's actions only. A row's own page is for reading."""
        return obj is None and super().has_change_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Only along with an account: curators hide a replay, which keeps it and is logged."""
        page = request.resolver_match.url_name if request.resolver_match else ""
        return not (page or "").startswith("replays_") and super().has_delete_permission(request, obj)

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().changelist_view(request, {"opened": timezone.now().isoformat()} | (extra_context or {}))

    def reason_given(self, request: HttpRequest, verb: str) -> str:
        reason = visible(request.POST.get("reason", ""))
        if not reason:
            self.message_user(request, f"Nothing was {verb}. Give a reason, which the owner will see.", messages.ERROR)
        return reason

    def hide_replays(self, request: HttpRequest, replays: QuerySet[Replay]) -> None:
        if reason := self.reason_given(request, "hidden"):
            self.done(request, "Hid", decisions.hide(person(request), replays, reason))

    def done(self, request: HttpRequest, verb: str, count: int, noun: str = "replay") -> None:
        level = messages.SUCCESS if count else messages.WARNING
        self.message_user(request, f"{verb} {words.counted(count, noun)}.", level)


def _opened(request: HttpRequest) -> datetime:
    """When the list that the curator is acting on was drawn."""
    try:
        opened: datetime | None = forms.DateTimeField(required=False).clean(request.POST.get("opened"))
    except forms.ValidationError:
        raise BadRequest("That list's time can't be read.") from None
    return opened or timezone.now()


def _preview(replay: Replay) -> str:
    return render_to_string("admin/replays/_preview.html", {"replay": replay})


class Attention(admin.SimpleListFilter):
    title = parameter_name = "attention"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("queue", "Waiting for approval"), ("reported", "Reported"), ("featured", "Featured")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Replay]) -> QuerySet[Replay]:
        chosen = {
            "queue": queryset & decisions.queue(),
            "reported": queryset.filter(_OPEN_REPORT),
            "featured": queryset & decisions.on_shelf(),
        }
        return chosen.get(self.value() or "", queryset)


@admin.register(Replay)
class ReplayAdmin(Curated):
    action_form = ReasonForm
    actions = ("approve", "reject", "feature", "unfeature", "hide", "recheck")
    list_display = ("title", "preview", "owner", "status", "place")
    change_list_template = "admin/replays/replay/change_list.html"
    list_filter = (Attention, "status", "audience", "origin", "broken")
    list_select_related = ("owner",)
    search_fields = ("title", "=key", "owner__username")
    fields = ("title", "preview", "owner", "audience", "status", "reason", "featured", "published", "checked", "fault")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Replay]:
        return Replay.objects.exclude(audience=Audience.NOBODY).with_names().prefetch_related("notes")

    def get_urls(self) -> list[URLPattern]:
        everything = self.admin_site.admin_view(require_POST(self.recheck_all))
        return [path("recheck/", everything, name="replays_replay_recheck"), *super().get_urls()]

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        if "_save" in request.POST:
            return self.save_places(request)
        counts = {
            "waiting": decisions.queue().count,
            "reported": Report.objects.filter(handled=False).count,
            "due": Replay.objects.filter(checked=None).count,
        }
        return super().changelist_view(request, counts | (extra_context or {}))

    def view_on_site(self, replay: Replay) -> str:
        return f"{replay.get_absolute_url()}review/"

    @admin.display(description="Featured", ordering="featured")
    def place(self, replay: Replay) -> str:
        field = (
            '<input type="hidden" name="{0}-seen" value="{1}"><input type="number" name="{0}-place" value="{1}" '
            'min="0" class="place" aria-label="Place on the shelf" autocomplete="off">'
        )
        return format_html(field, replay.pk, "" if replay.featured is None else replay.featured)

    def save_places(self, request: HttpRequest) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        ids = (found[1] for name in request.POST if (found := re.fullmatch(r"([0-9]{1,18})-place", name)))
        rows = {int(pk): PlaceForm(request.POST, prefix=pk) for pk in ids}

        def arrange() -> int:
            if not all(row.is_valid() for row in rows.values()):
                raise decisions.Refused("A place is a whole number from 0 to 9,999.")
            moves = {pk: (row.cleaned_data["seen"], row.cleaned_data["place"]) for pk, row in rows.items()}
            return decisions.arrange(person(request), moves)

        self.change_shelf(request, "Moved", arrange)
        return redirect(request.get_full_path())

    def change_shelf(self, request: HttpRequest, verb: str, change: Callable[[], int]) -> None:
        try:
            self.done(request, verb, change())
        except decisions.Refused as refused:
            self.message_user(request, f"The shelf is as it was. {refused}", messages.ERROR)

    def as_seen(self, request: HttpRequest, replays: QuerySet[Replay], status: Status | None) -> QuerySet[Replay]:
        """Those that are as the list showed them. The curator is told of the rest, unless they have that status."""
        opened = _opened(request)
        if count := replays.filter(changed__gt=opened).exclude(status=status).count():
            told = f"Left {words.counted(count, 'replay')} alone, as changed since you opened the page. Look again."
            self.message_user(request, told, messages.WARNING)
        return replays.filter(changed__lte=opened)

    def preview(self, replay: Replay) -> str:
        return _preview(replay)

    @admin.action(description="Approve, or show again", permissions=["change"])
    def approve(self, request: HttpRequest, replays: QuerySet[Replay]) -> None:
        seen = self.as_seen(request, replays, Status.APPROVED)
        self.done(request, "Approved", decisions.approve(person(request), seen))

    @admin.action(description="Reject, with a reason", permissions=["change"])
    def reject(self, request: HttpRequest, replays: QuerySet[Replay]) -> None:
        if reason := self.reason_given(request, "rejected"):
            seen = self.as_seen(request, replays, Status.REJECTED)
            self.done(request, "Rejected", decisions.reject(person(request), seen, reason))

    @admin.action(description="Feature", permissions=["change"])
    def feature(self, request: HttpRequest, replays: QuerySet[Replay]) -> None:
        listed = Replay.objects.listed()
        if replays.exclude(pk__in=listed).exists():
            self.message_user(request, "Only public, approved replays can be featured.", messages.WARNING)
        seen = self.as_seen(request, replays.filter(pk__in=listed), None)
        self.change_shelf(request, "Featured", lambda: decisions.feature(person(request), seen))

    @admin.action(description="Stop featuring", permissions=["change"])
    def unfeature(self, request: HttpRequest, replays: QuerySet[Replay]) -> None:
        self.done(request, "Stopped featuring", decisions.unfeature(person(request), replays))

    @admin.action(description="Hide from every address, with a reason", permissions=["change"])
    def hide(self, request: HttpRequest, replays: QuerySet[Replay]) -> None:
        self.hide_replays(request, replays)

    @admin.action(description="Re-check against the engine", permissions=["change"])
    def recheck(self, request: HttpRequest, replays: QuerySet[Replay]) -> None:
        self.done(request, "Re-checking", decisions.ask_for_recheck(person(request), replays))
        tasks.queue("recheck_due")

    def recheck_all(self, request: HttpRequest) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        self.recheck(request, Replay.objects.all())
        return redirect("admin:replays_replay_changelist")


@admin.register(Report)
class ReportAdmin(Curated):
    action_form = ReasonForm
    actions = ("dismiss", "hide")
    list_display = ("complaint", "replay", "preview", "handled")
    fields = (*list_display, "reporter", "made")
    list_filter = ("handled",)
    ordering = ("handled", "-pk")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return Report.objects.select_related("replay", "reporter").prefetch_related(
            "replay__notes", "replay__players__user"
        )

    def preview(self, report: Report) -> str:
        return "Withdrawn" if report.replay.audience == Audience.NOBODY else _preview(report.replay)

    @admin.action(description="Dismiss", permissions=["change"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        seen = reports.filter(made__lte=_opened(request))
        self.done(request, "Dismissed", decisions.dismiss(person(request), seen), "report")

    @admin.action(description="Hide the reported replays, with a reason", permissions=["change"])
    def hide(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self.hide_replays(request, Replay.objects.filter(pk__in=reports.values("replay")))


@admin.register(Decision)
class DecisionAdmin(Curated):
    list_display = fields = ("made", "curator", "action", "replay", "replay_key", "detail")
    list_filter = ("action",)
    list_select_related = ("curator", "replay")
    search_fields = ("=replay_key", "curator__username")

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
