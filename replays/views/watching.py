"""The viewer, for a game from any source."""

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

from ..models import Replay
from ..viewer import context, effort, frames
from ..viewer.shows import Show
from ..viewer.sources import SignInFirst, Source, published

limit_pages = limited("replay pages", method=None)
_limit_frames = limited("replay frames", method=None)


def of_show(view: Callable[[HttpRequest, Show], HttpResponse]) -> Callable[..., HttpResponse]:
    """Hand the view the game that its address names. No answer is stored, so that withdrawing works at once."""

    @never_cache
    @wraps(view)
    def find(request: HttpRequest, key: str, source: Source) -> HttpResponse:
        try:
            show = source(request, key)
        except SignInFirst:
            # A form's address can't be come back to, so a fork comes back to the viewer.
            return redirect_to_login(request.get_full_path().removesuffix("fork/"))
        except Http404:
            if source is not published:
                raise
            own = Replay.objects.filter(key=key, owner=request.user.pk).first() if request.user.pk else None
            return render(request, "replays/gone.html", {"own": own, "key": key}, status=404)
        except Unreadable as problem:
            kept = {"key": key} if source is published else {}
            return render(request, "replays/broken.html", {"problem": problem} | kept, status=409)
        return view(request, show)

    return find


def refuse_if_secret(show: Show) -> None:
    if show.secret:
        raise PermissionDenied("That would give away the whole deal, so it waits until the game ends.")


def number(given: QueryDict, name: str, most: int) -> int | None:
    """None unless it is a whole number from 0 to `most`."""
    written = given.get(name, "")
    return int(written) if written.isdecimal() and len(written) < 9 and int(written) <= most else None


def _moment(request: HttpRequest, show: Show) -> tuple[int, int | None]:
    """The move to show, and whose view. An address past the end shows the end."""
    last, players = show.reel.last, len(show.reel.setup.players)
    move = number(request.GET, "move", last)
    if move is None:
        move = last if request.GET.get("move", "").isdecimal() else show.opens_at
    if show.secret:
        return move, show.only_seat
    return move, 0 if players == 1 else number(request.GET, "seat", players - 1)


def _count_watcher(request: HttpRequest, show: Show) -> None:
    """Once an hour for each address, and never for the owner or a curator's preview."""
    replay = show.replay
    if not replay or show.address != replay.get_absolute_url() or (replay.owner_id and replay.owner == request.user):
        return
    if request.method == "GET" and first_in_an_hour(request, f"watched {replay.key}"):
        Replay.objects.filter(pk=replay.pk).update(watched=F("watched") + 1)


def _viewer(request: HttpRequest, show: Show, template: str) -> HttpResponse:
    _count_watcher(request, show)
    with effort.one_at_a_time():
        return render(request, template, context.context(show, *_moment(request, show)))


@require_safe
@limit_pages
@of_show
def watch(request: HttpRequest, show: Show) -> HttpResponse:
    return _viewer(request, show, "replays/watch.html")


@xframe_options_exempt
@require_safe
@limit_pages
@of_show
def embed(request: HttpRequest, show: Show) -> HttpResponse:
    return _viewer(request, show, "replays/embed.html")


@require_safe
@_limit_frames
@gzip_page
@of_show
def frame(request: HttpRequest, show: Show) -> HttpResponse:
    move, seat = _moment(request, show)
    with effort.one_at_a_time():
        pieces, marks = frames.frame(show, move, seat)
        return JsonResponse({"move": move, "pieces": pieces, "marks": marks, "outline": frames.outline(show)})


@require_safe
@_limit_frames
@of_show
def pointed_at(request: HttpRequest, show: Show) -> HttpResponse:
    with effort.one_at_a_time():
        board = show.reel.board(_moment(request, show)[0])
        note = point(seat_view(board.game, None), board.names, request.GET.get("spot", ""), "")
    return JsonResponse({"pieces": [note]})


@require_POST
@limited("new tables")
@of_show
def fork(request: HttpRequest, show: Show) -> HttpResponse:
    refuse_if_secret(show)
    reel = show.reel
    move, player = number(request.POST, "move", reel.last), number(request.POST, "player", len(reel.setup.players) - 1)
    if move is None or player is None:
        raise BadRequest("A fork needs one of this game's moves, and one of its players.")
    try:
        if move == reel.last and reel.last_game.result:
            raise lobbies.LobbyError("The game is over by then. Step back to a move that leaves something to play.")
        with effort.one_at_a_time():
            save = reel.until(move)
        return redirect(forks.fork(person_or_guest(request), save, player))
    except lobbies.LobbyError as problem:
        messages.error(request, str(problem))
        return redirect(f"{show.address}?move={move}")
