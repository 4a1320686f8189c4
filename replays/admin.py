"""The curators' pages. Every change goes through `curation`, which logs it."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ActionForm
from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, PositiveSmallIntegerField, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST

from accounts.guests import person
from stationmaster.admin_lists import LongList
from stationmaster.engine import words

from . import curation, tasks
from .checking import NOTE_LENGTH
from .models import Audience, Decision, Replay, Report

_OPEN_REPORT = Exists(Report.objects.filter(replay=OuterRef("pk"), handled=False))


class ReasonForm(ActionForm):
    reason = forms.CharField(label="Reason, for the owner:", required=False, max_length=NOTE_LENGTH)


class Curated(LongList):
    class Media:
        css = {"all": ["css/replays.css"]}

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Only along with an account: curators hide a replay, which keeps it and is logged."""
        page = request.resolver_match.url_name if request.resolver_match else ""
        return not (page or "").startswith("replays_") and super().has_delete_permission(request, obj)

    def done(self, request: HttpRequest, verb: str, count: int, noun: str = "replay") -> None:
        self.message_user(request, f"{verb} {words.counted(count, noun)}.")


def _reason(request: HttpRequest) -> str:
    return request.POST.get("reason", "").strip()


def _preview(replay: Replay) -> str:
    return render_to_string("admin/replays/_preview.html", {"replay": replay})


class Attention(admin.SimpleListFilter):
    title = parameter_name = "attention"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("queue", "Waiting for approval"), ("reported", "Reported"), ("featured", "Featured")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Replay]) -> QuerySet[Replay]:
        chosen = {
            "queue": queryset & curation.queue(),
            "reported": queryset.filter(_OPEN_REPORT),
            "featured": queryset.exclude(featured=None),
        }
        return chosen.get(self.value() or "", queryset)


@admin.register(Replay)
class ReplayAdmin(Curated):
    action_form = ReasonForm
    actions = ("approve", "reject", "feature", "unfeature", "hide", "recheck")
    list_display = ("title", "preview", "owner", "status", "featured")
    list_editable = ("featured",)
    list_filter = (Attention, "status", "audience", "origin", "broken")
    list_select_related = ("owner",)
    formfield_overrides = {
        PositiveSmallIntegerField: {"widget": forms.NumberInput({"aria-label": "Place on the shelf", "class": "place"})}
    }
    search_fields = ("title", "=key", "owner__username")
    readonly_fields = ("title", "preview", "owner", "audience", "status", "reason", "published", "checked", "fault")
    fields = (*readonly_fields, "featured")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Replay]:
        return Replay.objects.exclude(audience=Audience.NOBODY).prefetch_related("notes")

    def get_urls(self) -> list[URLPattern]:
        everything = self.admin_site.admin_view(require_POST(self.recheck_all))
        return [path("recheck/", everything, name="replays_replay_recheck"), *super().get_urls()]

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        counts = {
            "waiting": curation.queue().count,
            "reported": Report.objects.filter(handled=False).count,
            "due": Replay.objects.filter(checked=None).count,
        }
        return super().changelist_view(request, counts | (extra_context or {}))

    def view_on_site(self, replay: Replay) -> str:
        return f"{replay.get_absolute_url()}review/"

    def save_model(self, request: HttpRequest, replay: Replay, form: Any, change: bool) -> None:
        if form.has_changed():
            curation.place(person(request), replay, replay.featured)

    def preview(self, replay: Replay) -> str:
        return _preview(replay)

    @admin.action(description="Approve, or show again", permissions=["change"])
    def approve(self, request: HttpRequest, replays: QuerySet[Replay]) -> None:
        self.done(request, "Approved", curation.approve(person(request), replays))

    @admin.action(description="Reject, with a reason", permissions=["change"])
    def reject(self, request: HttpRequest, replays: QuerySet[Replay]) -> None:
        if _reason(request):
            self.done(request, "Rejected", curation.reject(person(request), replays, _reason(request)))
        else:
            self.message_user(request, "Nothing was rejected. Give a reason that the owner can act on.", messages.ERROR)

    @admin.action(description="Feature", permissions=["change"])
    def feature(self, request: HttpRequest, replays: QuerySet[Replay]) -> None:
        if replays.exclude(pk__in=Replay.objects.listed()).exists():
            self.message_user(request, "Only public, approved replays can be featured.", messages.WARNING)
        self.done(request, "Featured", curation.feature(person(request), replays))

    @admin.action(description="Stop featuring", permissions=["change"])
    def unfeature(self, request: HttpRequest, replays: QuerySet[Replay]) -> None:
        self.done(request, "Stopped featuring", curation.unfeature(person(request), replays))

    @admin.action(description="Hide from every address", permissions=["change"])
    def hide(self, request: HttpRequest, replays: QuerySet[Replay]) -> None:
        self.done(request, "Hid", curation.hide(person(request), replays, _reason(request)))

    @admin.action(description="Re-check against the engine", permissions=["change"])
    def recheck(self, request: HttpRequest, replays: QuerySet[Replay]) -> None:
        self.done(request, "Re-checking", curation.ask_for_recheck(person(request), replays))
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
    fields = readonly_fields = (*list_display, "reporter", "made")
    list_filter = ("handled",)
    ordering = ("handled", "-pk")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return Report.objects.select_related("replay", "reporter").prefetch_related("replay__notes")

    def preview(self, report: Report) -> str:
        return "Withdrawn" if report.replay.audience == Audience.NOBODY else _preview(report.replay)

    @admin.action(description="Dismiss", permissions=["change"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self.done(request, "Dismissed", curation.dismiss(person(request), reports), "report")

    @admin.action(description="Hide the reported replays", permissions=["change"])
    def hide(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        replays = Replay.objects.filter(pk__in=reports.values("replay"))
        self.done(request, "Hid", curation.hide(person(request), replays, _reason(request)))


@admin.register(Decision)
class DecisionAdmin(Curated):
    list_display = fields = ("made", "curator", "action", "replay", "replay_key", "detail")
    list_filter = ("action",)
    list_select_related = ("curator", "replay")
    search_fields = ("=replay_key", "curator__username")

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
