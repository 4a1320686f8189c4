from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache

from games import live
from games.models import Table
from games.panels.reports import revenue_over_time
from games.views.table import seat_at
from stationmaster.engine.explain import outcome

from .. import tasks
from ..models import Debrief


@login_required
@never_cache
def page(request: HttpRequest, key: str) -> HttpResponse:
    table = get_object_or_404(Table, key=key)
    own = seat_at(request, table)
    # People who share a device have a seat, and so a debrief, each.
    seats = {str(seat.player): seat for seat in table.seats.filter(user=own.user_id)}
    seat = seats.get(request.GET.get("player", ""), own)
    if table.sealed:
        raise PermissionDenied("Others are still playing this deal, so its debrief waits until midnight UTC.")
    try:
        now = live.current(key) if table.status == Table.Status.FINISHED else None
    except live.Broken:
        return redirect(table)
    if now is None or not now.board.game.result:
        raise PermissionDenied("A game is debriefed once it has ended. Play this one to the end first.")
    debrief = Debrief.objects.filter(seat=seat, revision=now.revision).first()
    if debrief is None:
        tasks.ask_for(tasks.write_debrief, seat.pk, now.revision)
    game = now.board.game
    context = {
        "table": table,
        "seat": seat,
        "others": [other for other in seats.values() if other != seat],
        "revenue": game.revenue[seat.player],
        "headline": outcome.headline(game, now.board.names),
        "why": outcome.why_it_ended(game),
        "chart": mark_safe(revenue_over_time(now.board)),
        "report": debrief and debrief.report,
    }
    return render(request, "learn/debrief.html", context)
