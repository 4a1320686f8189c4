"""Taking a game elsewhere: its save, a file that plays it, or a link that holds it."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from stationmaster.engine.reading import Unreadable
from stationmaster.server.limits import limited

from .. import offload, saves
from . import export, finders, links
from .viewing import Viewing
from .views import limit_pages, refuse_if_secret, with_viewing

EXPORT_MOVES = 8000


def _download(content: str, kind: str, name: str) -> HttpResponse:
    attachment = content_disposition_header(True, f"stationmaster-{name}")
    return HttpResponse(content, f"{kind}; charset=utf-8", headers={"Content-Disposition": attachment})


def _save_file(request: HttpRequest, game: offload.LazySave, name: str) -> HttpResponse:
    return _download(
        offload.if_long(offload.visitor_id(request), saves.file_text, game), "application/json", f"{name}.json"
    )


@require_safe
@limit_pages
@with_viewing
def save(request: HttpRequest, viewing: Viewing) -> HttpResponse:
    refuse_if_secret(viewing)
    return _save_file(request, viewing.public_save, _file_name(viewing))


@require_safe
@limit_pages
@never_cache
def published_save(request: HttpRequest, key: str) -> HttpResponse:
    """A replay's save, as stored, so that one which no longer replays can still be had."""
    return _save_file(request, finders.watchable(request, key).lazy_save(), key)


def _file_name(viewing: Viewing) -> str:
    source = viewing.replay or viewing.table
    return source.key if source else viewing.replayed.digest[:12]


@require_safe
@limited("offline files", method=None)
@with_viewing
def offline_file(request: HttpRequest, viewing: Viewing) -> HttpResponse:
    refuse_if_secret(viewing)
    if viewing.replayed.last > EXPORT_MOVES:
        advice = "Download the save, and run stationmaster export-html on it."
        messages.error(request, f"The site exports games of up to {EXPORT_MOVES:,} moves. {advice}")
        return redirect(viewing.address)
    about = {
        "notes": viewing.notes,
        "description": viewing.description,
        "ending": viewing.ending,
        "origin": str(viewing.origin),
    }
    page = offload.always(
        offload.visitor_id(request), export.html, viewing.public_save, viewing.title, viewing.replayed.roster, **about
    )
    return _download(page, "text/html", f"{_file_name(viewing)}.html")


@require_safe
@limited("share links", method=None)
@with_viewing
def link(request: HttpRequest, viewing: Viewing) -> HttpResponse:
    refuse_if_secret(viewing)
    if len(viewing.replayed.setup.players) > 1:
        raise Http404
    try:
        code = offload.always(offload.visitor_id(request), links.pack, viewing.public_save)
        return render(request, "replays/link.html", {"viewing": viewing, "code": code})
    except Unreadable as problem:
        messages.error(request, f"{problem} Share its save instead.")
        return redirect(viewing.address)
