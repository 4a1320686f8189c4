"""A lobby: finding it, sitting down, and the host's controls."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect
from django_ratelimit.decorators import ratelimit

from accounts.guests import person, person_or_guest
from accounts.models import NAME_LENGTH

from .. import codes, house_rules, lobbies
from ..models import Table

_TABLES_LISTED = 50


def _open_tables() -> dict[str, object]:
    waiting = (
        Table.objects.filter(status=Table.Status.LOBBY, listed=True).prefetch_related("seats").order_by("-updated")
    )
    return {"tables": waiting[:_TABLES_LISTED]}


def open_tables(request: HttpRequest) -> HttpResponse:
    return render(request, "games/_open_tables.html", _open_tables())


@ratelimit(key="ip", rate=lambda group, request: "20/m" if request.GET.get("code") else None)
def find(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    if table := typed and Table.objects.filter(code=codes.as_printed(typed)).first():
        return redirect(table)
    return render(request, "games/find.html", {"code": typed} | _open_tables(), status=404 if typed else 200)


def _context(request: HttpRequest, table: Table) -> dict[str, object]:
    seats = {seat.player: seat for seat in table.seats.all()}
    user_id = request.user.pk
    return {
        "table": table,
        "seats": [seats.get(player) for player in range(table.size)],
        "full": len(seats) == table.size,
        "seated": user_id is not None and any(seat.user_id == user_id for seat in seats.values()),
        "hosting": user_id is not None and table.host_id == user_id,
        "bots": lobbies.BOT_NAMES,
        "name_length": NAME_LENGTH,
    }


def lobby(request: HttpRequest, table: Table) -> HttpResponse:
    link = request.build_absolute_uri(table.get_absolute_url())
    more = {"link": link, "rules": house_rules.in_words(table.game_settings)}
    return render(request, "games/lobby.html", _context(request, table) | more)


def seats(request: HttpRequest, key: str) -> HttpResponse:
    """What a lobby's page fetches when its socket says that something has changed."""
    table = Table.objects.filter(key=key).first()
    if table is None:
        messages.info(request, "That table has closed.")
        return HttpResponseClientRedirect(reverse("front"))
    if table.status != Table.Status.LOBBY:
        return HttpResponseClientRedirect(table.get_absolute_url())
    return render(request, "games/_seats.html", _context(request, table))


@require_POST
@ratelimit(key="ip", rate="120/m")
def act(request: HttpRequest, key: str, action: str) -> HttpResponse:
    table = Table.objects.filter(key=key).first()
    if table is None:
        messages.error(request, "That table has closed.")
        return redirect("front")
    if action != "join" and not request.user.is_authenticated:
        return redirect(table)
    try:
        _do(request, table, action)
    except lobbies.LobbyError as problem:
        messages.error(request, str(problem))
    else:
        if action in ("leave", "cancel"):
            return redirect("my-games")
    return redirect(table)


def _do(request: HttpRequest, table: Table, action: str) -> None:
    name = "".join(filter(str.isprintable, " ".join(request.POST.get("name", "").split())))[:NAME_LENGTH]
    match action:
        case "join":
            lobbies.join(table, person_or_guest(request, name, invited=not table.listed))
        case "share":
            lobbies.share_device(table, person(request), name)
        case "cancel":
            lobbies.cancel(table, person(request))
        case "leave":
            lobbies.leave(table, person(request))
        case "add-bot":
            lobbies.add_bot(table, person(request), request.POST.get("bot", "quick"))
        case "remove":
            seat = request.POST.get("seat", "")
            lobbies.remove(table, person(request), int(seat) if seat.isdecimal() and len(seat) < 18 else 0)
        case "start":
            lobbies.start(table, person(request))
        case _:
            raise Http404
