"""The live table's page, and what hangs off it."""

import json

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import person
from stationmaster.engine.reading import Unreadable
from stationmaster.engine.saves import Save
from stationmaster.screen import history, house_rules, panels
from stationmaster.server.limits import limited
from stationmaster.server.queueing import queue_once

from ..lobby import lobbies, rematches
from ..models import CHAT_LENGTH, Seat, Table
from ..play import live
from ..play.turn_times import turn_times
from ..realtime import seat_panels
from ..realtime.seat_panels import Device
from .lobby import lobby

_NO_SEAT = "This game has started, and you have no seat at it."


def seat_at(request: HttpRequest, table: Table) -> Seat:
    seat = table.seats.filter(user=person(request)).first()
    if seat is None:
        raise PermissionDenied(_NO_SEAT)
    return seat


@never_cache
def table(request: HttpRequest, key: str) -> HttpResponse:
    table = get_object_or_404(Table, key=key)
    if table.status == Table.Status.LOBBY:
        return lobby(request, table)
    return redirect(table) if table.home else render_table(request, table)


def render_table(
    request: HttpRequest, table: Table, template: str = "games/table.html", **more: object
) -> HttpResponse:
    """The live table, in this template or in one that extends it."""
    seats = list(table.seats.filter(user=person(request))) if request.user.is_authenticated else []
    if not seats and not table.spectators:
        if request.user.is_authenticated:
            raise PermissionDenied(_NO_SEAT)
        return redirect_to_login(request.get_full_path())
    device = Device.of([seat.player for seat in seats])
    try:
        now = live.current(table.key)
    except live.Broken as problem:
        return render(
            request, "games/broken.html", {"table": table, "problem": problem, "seated": bool(seats)}, status=409
        )
    context = {
        "table": table,
        "revision": now.revision,
        "panels": panels.for_template(
            (*panels.shared(now.board), *seat_panels.own(now, device), history.recent(now.board, device.viewer))
        ),
        "rules": house_rules.in_words(now.board.game.settings),
        "chat_length": CHAT_LENGTH,
        "seated": seats,
        "company": bool(seats) and now.info.has_chat,
    }
    return render(request, template, context | more)


@login_required
@never_cache
def whole_history(request: HttpRequest, key: str) -> HttpResponse:
    table = get_object_or_404(Table.objects.exclude(status=Table.Status.LOBBY), key=key)
    seat_at(request, table)
    viewer = Device.of([seat.player for seat in table.seats.filter(user=person(request))]).viewer
    try:
        lines = history.whole(live.current(key).board, viewer)
    except live.Broken:
        return redirect(table)
    return render(request, "games/history.html", {"table": table, "history": lines, "times": turn_times(table)})


@login_required
@never_cache
def par(request: HttpRequest, key: str) -> HttpResponse:
    """The result's dialog asks this again and again, until the strong bot has played the same deal."""
    table = get_object_or_404(Table, key=key, size=1, status=Table.Status.FINISHED)
    seat_at(request, table)
    if table.par is None:
        queue_once("games.tasks.work_out_par", key)
    return render(request, "games/_par.html", {"table": table, "asked": True})


def save_response(save: Save, name: str) -> HttpResponse:
    response = HttpResponse(
        json.dumps(save.to_json(), ensure_ascii=False).encode(errors="backslashreplace"),
        "application/json; charset=utf-8",
    )
    response.headers["Content-Disposition"] = f'attachment; filename="stationmaster-{name}.json"'
    return response


@login_required
@never_cache
def download(request: HttpRequest, key: str) -> HttpResponse:
    table = get_object_or_404(Table, key=key)
    seat_at(request, table)
    if table.seed_is_secret:
        raise PermissionDenied("A save gives away the whole deal, so it can't be downloaded while that is secret.")
    try:
        return save_response(table.to_save(), key)
    except Unreadable:
        # Its page says what is wrong with it.
        return redirect(table)


@login_required
@require_POST
@limited("new tables")
def play_again(request: HttpRequest, key: str) -> HttpResponse:
    table = get_object_or_404(Table, key=key)
    seat_at(request, table)
    try:
        deal = request.POST.get("deal")
        return redirect(rematches.play_again(table, person(request), deal == "same", harder=deal == "harder"))
    except lobbies.LobbyError as problem:
        messages.error(request, str(problem))
        return redirect("my-games")
    except live.Broken:
        return redirect(table)


@login_required
@require_POST
def leave_broken(request: HttpRequest, key: str) -> HttpResponse:
    """Only the list changes: the game is kept, and its link still leads to it."""
    table = get_object_or_404(Table, key=key)
    seat_at(request, table)
    table.seats.filter(user=person(request)).update(left=True)
    return redirect("my-games")
