"""Giving a first-time note to the table, and turning notes on or off."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from accounts.guests import person
from games.models import Table
from games.play import live
from games.views.table import seat_at
from stationmaster.engine.events import Event
from stationmaster.engine.view import seat_view
from stationmaster.screen.boards import Board

from ..models import Notebook
from ..notes import next_note


def _lately(board: Board, player: int) -> list[Event]:
    """What has happened from the player's last click on. The moves of one click have the same time."""
    entries = [entry for stage in board.log[-2:] for entry in stage]
    clicked = next((entry.when for entry in reversed(entries) if entry.mover == player), None)
    since = min((entry.move for entry in entries if entry.when == clicked), default=0)
    return [entry.event.seen_by(player) for entry in entries if entry.move >= since]


@login_required
@require_POST
def take(request: HttpRequest, key: str) -> HttpResponse:
    """The note that matters now, if any. It is never given again."""
    seat = seat_at(request, get_object_or_404(Table, key=key, practice=False))
    try:
        board = live.current(key).board
    except (Table.DoesNotExist, live.Broken):
        raise Http404 from None
    notebook, _ = Notebook.objects.get_or_create(user=person(request))
    note = notebook.wanted and next_note(seat_view(board.game, seat.player), _lately(board, seat.player), notebook.seen)
    if not note:
        return HttpResponse()
    notebook.seen.append(note.key)
    notebook.save(update_fields=["seen"])
    return render(request, "learn/_note.html", {"note": note})


@login_required
@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    choice = request.POST.get("notes")
    if choice not in ("on", "off"):
        raise BadRequest("First-time notes are either on or off.")
    Notebook.objects.update_or_create(user=person(request), defaults={"wanted": choice == "on"})
    return HttpResponse()
