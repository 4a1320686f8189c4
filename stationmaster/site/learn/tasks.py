"""Work done away from any request. Each task is harmless to run twice."""

from contextlib import suppress

from celery import Task, shared_task
from django.db import IntegrityError

from games.asking import queue_once
from games.models import Seat, Table
from games.thinking import think
from stationmaster.lab.playing import play_out

from .daily import par_save
from .debrief import review
from .models import DailyDeal, Debrief


def ask_for(task: "Task[..., None]", *arguments: int) -> None:
    queue_once(task.name, *arguments)


@shared_task
def set_par(deal_id: int) -> None:
    waiting = DailyDeal.objects.filter(pk=deal_id, par=None)
    if deal := waiting.first():
        # The bot's own seed is the date, so that it learns nothing of the deal.
        save, game = think(play_out, par_save(deal), ["strong"], str(deal.day))
        waiting.update(par=game.revenue[0], par_moves=list(save.moves))


@shared_task
def write_debrief(seat_id: int, revision: int) -> None:
    seats = Seat.objects.filter(pk=seat_id, table__revision=revision, table__status=Table.Status.FINISHED)
    seat = seats.select_related("table").first()
    if seat is None or seat.user_id is None:
        return
    report = think(review, seat.table.to_save(), seat.player)
    # The player or the table may have been deleted meanwhile.
    with suppress(IntegrityError):
        Debrief.objects.update_or_create(
            seat=seat, defaults={"user_id": seat.user_id, "revision": revision, "report": report}
        )
