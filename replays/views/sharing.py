"""Taking a game elsewhere: its save, a file that plays it, a link that holds it, and its pictures."""

from hashlib import sha256
from threading import Lock

from django.contrib import messages
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.cache import get_conditional_response
from django.utils.http import content_disposition_header, quote_etag
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe
from django_ratelimit.decorators import ratelimit

from games.thinking import think
from games.views.table import save_response
from stationmaster.engine.reading import Unreadable

from .. import export, links, pictures, sources
from ..checking import digest
from ..models import Replay
from ..shows import Show
from .watching import limit_pages, of_show, refuse_if_secret

EXPORT_MOVES = 8000
# Exports take turns, so that they never hold all of the processes that check uploads.
_exporting = Lock()
_EXPORT_WAIT_SECONDS = 20

# A browser may keep a picture, but must ask each time whether it is still there.
_ask_each_time = cache_control(private=True, no_cache=True)


def _watchable(key: str) -> Replay:
    return get_object_or_404(Replay.objects.watchable(), key=key)


@require_safe
@limit_pages
@of_show
def save(request: HttpRequest, show: Show) -> HttpResponse:
    refuse_if_secret(show)
    return save_response(show.public_save, _file_name(show))


@require_safe
@limit_pages
@never_cache
def published_save(request: HttpRequest, key: str) -> HttpResponse:
    """It isn't replayed first, so that one which no longer replays can still be had."""
    return save_response(_watchable(key).to_save(), key)


def _file_name(show: Show) -> str:
    source = show.replay or show.table
    return source.key if source else digest(show.reel.save)[:12]


@require_safe
@ratelimit(key="ip", rate="20/h")
@of_show
def offline_file(request: HttpRequest, show: Show) -> HttpResponse:
    refuse_if_secret(show)
    if show.reel.last > EXPORT_MOVES:
        advice = "Download the save, and run stationmaster export-html on it."
        messages.error(request, f"The site exports games of up to {EXPORT_MOVES:,} moves. {advice}")
        return redirect(show.address)
    about = {"notes": show.notes, "description": show.description, "origin": str(show.origin)}
    save = show.public_save
    # The pool's connections are too few to be held through a wait.
    if not connection.in_atomic_block:
        connection.close()
    if not _exporting.acquire(timeout=_EXPORT_WAIT_SECONDS):
        messages.error(request, "The site is busy exporting other games. Try again in a minute.")
        return redirect(show.address)
    try:
        page = think(export.html, save, show.title, **about)
    finally:
        _exporting.release()
    attachment = content_disposition_header(True, f"stationmaster-{_file_name(show)}.html")
    return HttpResponse(page, headers={"Content-Disposition": attachment})


@require_safe
@ratelimit(key="ip", rate="30/m")
@of_show
def link(request: HttpRequest, show: Show) -> HttpResponse:
    refuse_if_secret(show)
    if len(show.reel.save.players) > 1:
        raise Http404
    try:
        return render(request, "replays/link.html", {"show": show, "code": links.pack(show.reel.save)})
    except Unreadable as problem:
        messages.error(request, f"{problem} Share its save instead.")
        return redirect(show.address)


def _picture(request: HttpRequest, content: bytes, kind: str) -> HttpResponse:
    tag = quote_etag(sha256(content).hexdigest()[:24])
    response = HttpResponse(content, kind, headers={"ETag": tag})
    return get_conditional_response(request, tag, response=response) or response


@require_safe
@_ask_each_time
@gzip_page
def thumbnail(request: HttpRequest, key: str, review: bool = False) -> HttpResponse:
    replay = sources.reviewable(request, key) if review else _watchable(key)
    return _picture(request, pictures.thumbnail(replay.picture).encode(), "image/svg+xml")


@require_safe
@_ask_each_time
@ratelimit(key="ip", rate="60/m")
def preview(request: HttpRequest, key: str) -> HttpResponse:
    replay = _watchable(key)
    return _picture(request, pictures.preview(replay.picture, replay.summary, replay.result), "image/png")
