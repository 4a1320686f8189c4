"""A lobby: finding it, sitting down, and the host's controls."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from accounts import guests
from accounts.guests import person
from accounts.names import NAME_LENGTH
from stationmaster.screen import house_rules
from stationmaster.server import limits
from stationmaster.server.links import absolute_url

from ..lobby import codes, lobbies
from ..models import Table
from ..records import with_players

_TABLES_LISTED = 50


def _open_tables() -> dict[str, object]:
    waiting = (
        Table.objects.filter(status=Table.Status.LOBBY, listed=True)
        .prefetch_related(with_players())
        .order_by("-updated")
    )
    return {"tables": waiting[:_TABLES_LISTED]}


def open_tables(request: HttpRequest) -> HttpResponse:
    return render(request, "games/_open_tables.html", _open_tables())


def find(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    if typed:
        take_back = limits.count(request, "table codes")
        if table := Table.objects.filter(code=codes.as_printed(typed)).first():
            take_back()
            return redirect(table)
    return render(request, "games/find.html", {"code": typed} | _open_tables(), status=404 if typed else 200)


def _context(request: HttpRequest, table: Table) -> dict[str, object]:
    seats = {seat.player: seat for seat in table.seats.select_related("user")}
    user_id = request.user.pk
    return {
        "table": table,
        "seats": [seats.get(player) for player in range(table.size)],
        "full": len(seats) == table.size,
        "seated": user_id is not None and any(seat.user_id == user_id for seat in seats.values()),
        "hosting": user_id is not None and table.host_id == user_id,
        "bots": lobbies.BOT_NAMES,
        "name_length": NAME_LENGTH,
        "member": guests.is_member(request),
        "guest_name": guests.chosen_name(guests.guest_of(request)),
    }


def lobby(request: HttpRequest, table: Table) -> HttpResponse:
    link = absolute_url(request, table.get_absolute_url())
    more = {"link": link, "rules": house_rules.in_words(table.game_settings)}
    return render(request, "games/lobby.html", _context(request, table) | more)


def seats(request: HttpRequest, key: str) -> HttpResponse:
    """What a lobby's page fetches when its socket says that something has changed."""
    table = Table.objects.filter(key=key).first()
    if table is None:
        messages.info(request, "That table has closed.")
        return HttpResponseClientRedirect("/")
    if table.status != Table.Status.LOBBY:
        return HttpResponseClientRedirect(table.get_absolute_url())
    return render(request, "games/_seats.html", _context(request, table))


@require_POST
@limits.limited("lobby")
def act(request: HttpRequest, key: str, action: str) -> HttpResponse:
    table = Table.objects.filter(key=key).first()
    if table is None:
        messages.error(request, "That table has closed.")
        return redirect("/")
    if action != "join" and not request.user.is_authenticated:
        return redirect(table)
    try:
        _do(request, table, action)
    except ValidationError as problem:
        messages.error(request, problem.messages[0])
    except lobbies.LobbyError as problem:
        # To someone who is in the game, a second Start or Sit down has nothing more to do.
        started = isinstance(problem, lobbies.AlreadyStarted) and action in ("start", "join")
        if not (started and table.seats.filter(user=request.user.pk or 0).exists()):
            messages.error(request, str(problem))
    else:
        if action in ("leave", "cancel"):
            return redirect("my-games")
    return redirect(table)


def _number(request: HttpRequest, field: str) -> int | None:
    typed = request.POST.get(field, "")
    return int(typed) if typed.isdecimal() and len(typed) < 18 else None


def _own_name(request: HttpRequest, table: Table) -> str:
    """The name that a guest has typed for themselves. A member has theirs already."""
    name = "" if guests.is_member(request) else guests.checked_name(request.POST.get("name", ""))
    if name:
        lobbies.check_name_is_free(table.seats.exclude(user=request.user.pk or 0, shared=False), name)
    return name


def _do(request: HttpRequest, table: Table, action: str) -> None:
    match action:
        case "join":
            lobbies.join(table, guests.person_or_guest(request, _own_name(request, table), invited=not table.listed))
        case "rename":
            if name := _own_name(request, table):
                guests.rename(person(request), name)
        case "share":
            name = guests.checked_name(request.POST.get("name", ""))
            lobbies.check_name_is_free(table.seats.all(), name)
            lobbies.share_device(table, person(request), name)
        case "cancel":
            lobbies.cancel(table, person(request))
        case "leave":
            lobbies.leave(table, person(request))
        case "add-bot":
            lobbies.add_bot(table, person(request), request.POST.get("bot", "quick"), _number(request, "player"))
        case "remove":
            lobbies.remove(table, person(request), _number(request, "seat") or 0)
        case "start":
            lobbies.start(table, person(request))
        case _:
            raise Http404
