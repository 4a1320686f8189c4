"""The gallery's page, and each replay's pictures."""

from collections.abc import Callable
from functools import lru_cache
from hashlib import sha256

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.cache import get_conditional_response
from django.utils.http import quote_etag
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from stationmaster.server.limits import limited
from stationmaster.server.processes import run_for_request

from ..models import Replay
from . import listing, pictures
from .forms import GalleryForm

# A browser may keep a picture, but must ask each time whether it is still there.
_ask_each_time = cache_control(private=True, no_cache=True)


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


def _picture(request: HttpRequest, content: bytes, kind: str) -> HttpResponse:
    tag = quote_etag(sha256(content).hexdigest()[:24])
    response = HttpResponse(content, kind, headers={"ETag": tag})
    return get_conditional_response(request, tag, response=response) or response


@require_safe
@_ask_each_time
@gzip_page
def thumbnail(request: HttpRequest, key: str, find: Callable[[HttpRequest, str], Replay]) -> HttpResponse:
    return _picture(request, pictures.thumbnail(find(request, key).picture).encode(), "image/svg+xml")


@lru_cache(maxsize=32)
def _preview(*drawn: str) -> bytes:
    """Draw it in another process, since the renderer holds the GIL. All previews share one place in line."""
    return run_for_request("previews", pictures.preview, *drawn)


@require_safe
@_ask_each_time
@limited("previews", method=None)
def preview(request: HttpRequest, key: str) -> HttpResponse:
    replay = get_object_or_404(Replay.objects.watchable().with_names(), key=key)
    return _picture(request, _preview(replay.picture, replay.summary, replay.result, replay.caveats), "image/png")
