"""The gallery, and reporting something in it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from stationmaster.server.limits import limited

from ..gallery import listing
from ..models import Replay, Report
from ..publishing.forms import GalleryForm, ReportForm


@require_safe
@never_cache
def browse(request: HttpRequest) -> HttpResponse:
    form = GalleryForm(request.GET)
    if not form.is_valid():
        return render(request, "replays/gallery.html", {"form": form}, status=400)
    asked = form.cleaned_data
    narrowed = any(asked[name] for name in ("q", *listing.FILTERS)) or asked["sort"] == "revenue"
    page = listing.page(asked)
    shelf = [] if narrowed or page.has_previous else listing.shelf()
    return render(request, "replays/gallery.html", {"form": form, "page": page, "shelf": shelf, "narrowed": narrowed})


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
