"""Work done away from any request. Each task is harmless to run twice."""

from contextlib import suppress

from celery import Task
from django.db import IntegrityError

from games.models import Seat, Table
from stationmaster.bots.self_play import play_out
from stationmaster.engine.reading import Unreadable
from stationmaster.server.fairness import fair_task
from stationmaster.server.processes import run_in_background
from stationmaster.server.queueing import queue_once

from .daily import par_save
from .debrief import review
from .models import DailyDeal, Debrief

ENDED = (Table.Status.FINISHED, Table.Status.ABANDONED)


def ask_for(task: "Task[..., None]", *arguments: int) -> None:
    queue_once(task.name, *arguments)


@fair_task(lambda deal_id: None)
def set_par(deal_id: int) -> None:
    waiting = DailyDeal.objects.filter(pk=deal_id, par=None)
    if deal := waiting.first():
        # The bot's own seed is the date, so that it learns nothing of the deal.
        save, game = run_in_background(play_out, par_save(deal), ["strong"], str(deal.day))
        waiting.update(par=game.revenue[0], par_moves=list(save.moves))


@fair_task(lambda seat_id, revision: Seat.objects.filter(pk=seat_id).values_list("user", flat=True).first())
def write_debrief(seat_id: int, revision: int) -> None:
    seats = Seat.objects.filter(pk=seat_id, table__revision=revision, table__status__in=ENDED)
    seat = seats.select_related("table").first()
    if seat is None or seat.user_id is None:
        return
    table = seat.table
    resigned = tuple(table.seats.filter(resigned=True).values_list("player", flat=True))
    made = table.moves.filter(undone=False).values_list("automatic", "forced")
    automatic = {number for number, (by_itself, forced) in enumerate(made, 1) if by_itself and not forced}
    try:
        report = run_in_background(review, table.to_save(), seat.player, resigned, table.inherited, automatic)
    except Unreadable:
        report = {}
    # The player or the table may have been deleted meanwhile.
    with suppress(IntegrityError):
        Debrief.objects.update_or_create(
            seat=seat, defaults={"user_id": seat.user_id, "revision": revision, "report": report}
        )
