"""The page that reviews a player's finished game."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from games.models import Table
from games.views.table import seat_at
from stationmaster.drawing.charts import revenue_chart

from .. import tasks
from ..models import Debrief
from ..templatetags.learn import time_left


@login_required
@never_cache
def page(request: HttpRequest, key: str) -> HttpResponse:
    """Show the debrief. A task writes it, and the page looks again until it is there."""
    table = get_object_or_404(Table, key=key)
    own = seat_at(request, table)
    # People who share a device have a seat, and so a debrief, each.
    seats = {str(seat.player): seat for seat in table.seats.filter(user=own.user_id)}
    seat = seats.get(request.GET.get("player", ""), own)
    if table.sealed and table.sealed_until:
        raise PermissionDenied(f"A debrief would give away the deal. It opens in {time_left(table.sealed_until)}.")
    if table.status not in tasks.ENDED:
        raise PermissionDenied("A game is debriefed once it has ended. This one is still being played.")
    context = {"table": table, "seat": seat, "others": [other for other in seats.values() if other != seat]}
    debrief = Debrief.objects.filter(seat=seat, revision=table.revision).first()
    if debrief is None:
        tasks.ask_for(tasks.write_debrief, seat.pk, table.revision)
        return render(request, "learn/debrief.html", context)
    names = [each.name for each in table.seats.all()]
    chart = debrief.report and revenue_chart(debrief.report["by_stage"], names, table.game_settings.rules)
    found = {"broken": not debrief.report, "report": debrief.report, "names": names, "chart": chart}
    return render(request, "learn/debrief.html", context | found)
