"""Work done away from any request. Each task is harmless to run twice."""

from contextlib import suppress
from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from stationmaster.bots import decide
from stationmaster.engine.refusals import Refused
from stationmaster.engine.view import seat_view

from . import live, services
from .models import Table
from .thinking import think


@shared_task
def play_bot(key: str, revision: int) -> None:
    with suppress(Table.DoesNotExist):
        table = live.current(key)
        bot, game = table.bot_to_act, table.board.game
        if table.revision != revision or not bot:
            return
        question = (bot, seat_view(game, game.player), table.sitting.bot_seed)
        choices = (think(decide, *question) if bot == "strong" else decide(*question))[: services.MOVES_A_CLICK]
        try:
            services.submit(key, game.player, revision, [move for move, _ in choices], [why for _, why in choices])
        except Refused as refused:
            if refused.refusal.reason is not services.STALE:
                raise


@shared_task
def wake_bots(idle_seconds: float = 5) -> None:
    """Queue again any bot's move that a stopped process or a restarted broker has lost."""
    waiting = Table.objects.filter(bot_to_act=True, updated__lte=timezone.now() - timedelta(seconds=idle_seconds))
    for key in waiting.values_list("key", flat=True):
        with suppress(Table.DoesNotExist, live.Broken):
            services.carry_on(live.current(key))
