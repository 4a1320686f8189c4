"""Reporting a replay, and a curator's look at one that the public may not see."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from stationmaster.server.limits import limited

from ..fields import Paragraphs, PlainForm
from ..models import Audience, Replay, Report
from ..saves import NOTE_LENGTH
from ..viewer.finders import of_replay
from ..viewer.viewing import Viewing


class ReportForm(PlainForm):
    complaint = Paragraphs(label="What is wrong with it?", max_length=NOTE_LENGTH)


@never_cache
@limited("reports")
def report(request: HttpRequest, key: str) -> HttpResponse:
    replay = get_object_or_404(Replay.objects.watchable(), key=key)
    form = ReportForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        Report.objects.create(replay=replay, reporter_id=request.user.pk, **form.cleaned_data)
        messages.success(request, "Thank you. A curator will look at it.")
        return redirect("replays")
    page = {"form": form, "heading": "Report a replay", "action": "Tell the curators", "replay": replay}
    return render(request, "replays/form.html", page)


def reviewable(request: HttpRequest, key: str) -> Replay:
    """The replay, for a curator: a hidden one too, but not one that its owner has withdrawn."""
    if not request.user.has_perm("replays.view_replay"):
        raise Http404
    return get_object_or_404(Replay.objects.exclude(audience=Audience.NOBODY).with_names(), key=key)


def under_review(request: HttpRequest, key: str) -> Viewing:
    return of_replay(request, reviewable(request, key), reverse("replay-review", args=[key]))
