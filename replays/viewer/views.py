"""The viewer's page, its frames, and forking from it, for a game from any finder."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest, PermissionDenied
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import person_or_guest
from games.lobby import forks, lobbies
from stationmaster.engine.reading import Unreadable
from stationmaster.engine.view import seat_view
from stationmaster.screen.pointing import point
from stationmaster.server.limits import first_in_an_hour, limited

from .. import offload
from ..models import Replay
from . import context, frames
from .finders import Finder, SignInFirst, published
from .viewing import Viewing

limit_pages = limited("replay pages", method=None)
_limit_frames = limited("replay frames", method=None)


def with_viewing(view: Callable[[HttpRequest, Viewing], HttpResponse]) -> Callable[..., HttpResponse]:
    """Hand the view the game that its address names. No answer is stored, so that withdrawing works at once."""

    @never_cache
    @wraps(view)
    def found(request: HttpRequest, key: str, find: Finder) -> HttpResponse:
        try:
            viewing = find(request, key)
        except SignInFirst:
            # A form's address can't be come back to, so a fork comes back to the viewer.
            return redirect_to_login(request.get_full_path().removesuffix("fork/"))
        except Http404:
            if find is not published:
                raise
            own = Replay.objects.filter(key=key, owner=request.user.pk).first() if request.user.pk else None
            return render(request, "replays/gone.html", {"own": own, "key": key}, status=404)
        except Unreadable as problem:
            kept = {"key": key} if find is published else {}
            return render(request, "replays/broken.html", {"problem": problem} | kept, status=409)
        return view(request, viewing)

    return found


def refuse_if_secret(viewing: Viewing) -> None:
    if viewing.secret:
        raise PermissionDenied("That would give away the whole deal, so it waits until the game ends.")


def number(given: QueryDict, name: str, most: int) -> int | None:
    """None unless it is a whole number from 0 to `most`."""
    written = given.get(name, "")
    return int(written) if written.isdecimal() and len(written) < 9 and int(written) <= most else None


def _moment(request: HttpRequest, viewing: Viewing) -> tuple[int, int | None]:
    """The move to show, and whose view. An address past the end shows the end."""
    last, players = viewing.replayed.last, len(viewing.replayed.setup.players)
    move = number(request.GET, "move", last)
    if move is None:
        move = last if request.GET.get("move", "").isdecimal() else viewing.opens_at
    if viewing.secret:
        return move, viewing.only_seat
    return move, 0 if players == 1 else number(request.GET, "seat", players - 1)


def _count_watcher(request: HttpRequest, viewing: Viewing) -> None:
    """Once an hour for each address, and never for the owner or a curator's preview."""
    replay = viewing.replay
    if not replay or viewing.address != replay.get_absolute_url() or (replay.owner_id and replay.owner == request.user):
        return
    if request.method == "GET" and first_in_an_hour(request, f"watched {replay.key}"):
        Replay.objects.filter(pk=replay.pk).update(watched=F("watched") + 1)


def _viewer(request: HttpRequest, viewing: Viewing, template: str) -> HttpResponse:
    _count_watcher(request, viewing)
    with offload.one_at_a_time():
        return render(request, template, context.context(viewing, *_moment(request, viewing)))


@require_safe
@limit_pages
@with_viewing
def watch(request: HttpRequest, viewing: Viewing) -> HttpResponse:
    return _viewer(request, viewing, "replays/watch.html")


@xframe_options_exempt
@require_safe
@limit_pages
@with_viewing
def embed(request: HttpRequest, viewing: Viewing) -> HttpResponse:
    return _viewer(request, viewing, "replays/embed.html")


@require_safe
@_limit_frames
@gzip_page
@with_viewing
def frame(request: HttpRequest, viewing: Viewing) -> HttpResponse:
    move, seat = _moment(request, viewing)
    with offload.one_at_a_time():
        pieces, marks = frames.frame(viewing, move, seat)
        return JsonResponse({"move": move, "pieces": pieces, "marks": marks, "outline": frames.outline(viewing)})


@require_safe
@_limit_frames
@with_viewing
def pointed_at(request: HttpRequest, viewing: Viewing) -> HttpResponse:
    with offload.one_at_a_time():
        board = viewing.replayed.board(_moment(request, viewing)[0])
        note = point(seat_view(board.game, None), board.names, request.GET.get("spot", ""), "")
    return JsonResponse({"pieces": [note]})


@require_POST
@limited("new tables")
@with_viewing
def fork(request: HttpRequest, viewing: Viewing) -> HttpResponse:
    refuse_if_secret(viewing)
    replayed = viewing.replayed
    move, player = (
        number(request.POST, "move", replayed.last),
        number(request.POST, "player", len(replayed.setup.players) - 1),
    )
    if move is None or player is None:
        raise BadRequest("A fork needs one of this game's moves, and one of its players.")
    try:
        if move == replayed.last and replayed.last_game.result:
            raise lobbies.LobbyError("The game is over by then. Step back to a move that leaves something to play.")
        with offload.one_at_a_time():
            save = replayed.until(move)
        return redirect(forks.fork(person_or_guest(request), save, player))
    except lobbies.LobbyError as problem:
        messages.error(request, str(problem))
        return redirect(f"{viewing.address}?move={move}")
