"""Taking a game elsewhere: its save, a file that plays it, a link that holds it, and its pictures."""

from functools import lru_cache
from hashlib import sha256

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.cache import get_conditional_response
from django.utils.http import content_disposition_header, quote_etag
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from stationmaster.engine.reading import Unreadable
from stationmaster.server.limits import limited
from stationmaster.server.processes import run_for_request

from ..models import Replay
from ..publishing import checking, pictures
from ..viewer import effort, export, links, sources
from ..viewer.shows import Show
from .watching import limit_pages, of_show, refuse_if_secret

EXPORT_MOVES = 8000

# A browser may keep a picture, but must ask each time whether it is still there.
_ask_each_time = cache_control(private=True, no_cache=True)


def _watchable(key: str) -> Replay:
    return get_object_or_404(Replay.objects.watchable(), key=key)


def _download(content: str, kind: str, name: str) -> HttpResponse:
    attachment = content_disposition_header(True, f"stationmaster-{name}")
    return HttpResponse(content, f"{kind}; charset=utf-8", headers={"Content-Disposition": attachment})


def _save_file(request: HttpRequest, game: effort.Unread, name: str) -> HttpResponse:
    return _download(
        effort.on_game(effort.whose(request), checking.file_text, game), "application/json", f"{name}.json"
    )


@require_safe
@limit_pages
@of_show
def save(request: HttpRequest, show: Show) -> HttpResponse:
    refuse_if_secret(show)
    return _save_file(request, show.public_save, _file_name(show))


@require_safe
@limit_pages
@never_cache
def published_save(request: HttpRequest, key: str) -> HttpResponse:
    """It isn't replayed first, so that one which no longer replays can still be had."""
    return _save_file(request, _watchable(key).unread(), key)


def _file_name(show: Show) -> str:
    source = show.replay or show.table
    return source.key if source else show.reel.digest[:12]


@require_safe
@limited("offline files", method=None)
@of_show
def offline_file(request: HttpRequest, show: Show) -> HttpResponse:
    refuse_if_secret(show)
    if show.reel.last > EXPORT_MOVES:
        advice = "Download the save, and run stationmaster export-html on it."
        messages.error(request, f"The site exports games of up to {EXPORT_MOVES:,} moves. {advice}")
        return redirect(show.address)
    about = {"notes": show.notes, "description": show.description, "ending": show.ending, "origin": str(show.origin)}
    page = effort.elsewhere(effort.whose(request), export.html, show.public_save, show.title, show.reel.roster, **about)
    return _download(page, "text/html", f"{_file_name(show)}.html")


@require_safe
@limited("share links", method=None)
@of_show
def link(request: HttpRequest, show: Show) -> HttpResponse:
    refuse_if_secret(show)
    if len(show.reel.setup.players) > 1:
        raise Http404
    try:
        code = effort.elsewhere(effort.whose(request), links.pack, show.public_save)
        return render(request, "replays/link.html", {"show": show, "code": code})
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


@lru_cache(maxsize=32)
def _preview(*drawn: str) -> bytes:
    """The renderer holds the GIL until it is done. Those who ask are other sites, which share one place in line."""
    return run_for_request("previews", pictures.preview, *drawn)


@require_safe
@_ask_each_time
@limited("previews", method=None)
def preview(request: HttpRequest, key: str) -> HttpResponse:
    replay = get_object_or_404(Replay.objects.watchable().with_names(), key=key)
    return _picture(request, _preview(replay.picture, replay.summary, replay.result, replay.caveats), "image/png")
