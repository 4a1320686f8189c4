"""Work done away from any request. Each task is harmless to run twice."""

import logging
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from datetime import timedelta
from typing import Any

from celery import shared_task
from django.core.cache import cache
from django.db import DatabaseError, InterfaceError
from django.db.models import F
from django.utils import timezone

from stationmaster.bots import decide
from stationmaster.bots.advice import work_out
from stationmaster.bots.odds import measure_odds
from stationmaster.bots.self_play import play_out
from stationmaster.engine.reading import Json
from stationmaster.engine.refusals import Refused
from stationmaster.engine.ruleset import newest
from stationmaster.engine.settings import read_settings
from stationmaster.engine.view import seat_view
from stationmaster.server.connections import release_connection
from stationmaster.server.fairness import fair_task
from stationmaster.server.processes import run_for_table, run_in_background
from stationmaster.server.queueing import queue_task

from .lobby import lobbies, odds
from .models import Seat, Table
from .notify import channels, mail
from .play import agreements, live, write_path
from .play.orders import ORDERS, obey
from .realtime import pushes

logger = logging.getLogger(__name__)

WORKER_ALIVE = "worker-alive"
_HEARTBEAT_SECONDS = 15
_STUCK_SECONDS = 3600


def _host(key: str, *_: object) -> int | None:
    return Table.objects.filter(key=key).values_list("host", flat=True).first()


def _asker(key: str, player: int, *_: object) -> tuple[str, int | None]:
    """Advice has a share of its own, so that it doesn't wait behind the same person's bots."""
    return "advice", Seat.objects.filter(table__key=key, player=player).values_list("user", flat=True).first()


@fair_task(_host)
def play_bot(key: str, revision: int) -> None:
    try:
        _move_for_bot(key, revision)
    except (DatabaseError, InterfaceError, BrokenProcessPool, OSError):
        # These failures are temporary, and the timer will queue the move again.
        raise
    except Exception as problem:
        _set_aside(key, revision, problem)


def _move_for_bot(key: str, revision: int) -> None:
    with suppress(Table.DoesNotExist):
        table = live.current(key)
        bot, game = table.bot_to_act, table.board.game
        if table.revision != revision or not bot:
            return
        view, seed = seat_view(game, game.player), f"{table.info.bot_seed}|{game.player}"
        release_connection()
        if bot == ORDERS:
            choices = obey(table.order, view, seed)
        else:
            choices = run_for_table(decide, bot, view, seed) if bot == "strong" else decide(bot, view, seed)
        choices = choices[: write_path.MOVES_A_CLICK]
        try:
            write_path.submit(key, game.player, revision, [move for move, _ in choices], [why for _, why in choices])
        except Refused as refused:
            if refused.refusal.reason is not write_path.STALE:
                raise


def _stuck_key(key: str, revision: int) -> str:
    return f"stuck-{key}-{revision}"


def _set_aside(key: str, revision: int, problem: Exception) -> None:
    """A bot makes the same choice every time, so the timer would only repeat the fault."""
    cache.set(_stuck_key(key, revision), True, _STUCK_SECONDS)
    if isinstance(problem, live.Broken):
        logger.error("Table %s doesn't replay. %s", key, problem)
    elif not isinstance(problem, Refused):
        logger.error("The bot at table %s failed", key, exc_info=problem)
    elif problem.refusal.reason is write_path.TOO_LONG:
        logger.warning("Table %s has reached the limit of moves, and its bot has stopped.", key)
        Table.objects.filter(key=key, revision=revision).update(bot_to_act=False)
    else:
        logger.error("The bot's move at table %s was refused (%s)", key, problem.refusal.code)


@shared_task
def wake_bots(idle_seconds: float = 3) -> None:
    """Queue again any bot's move that a stopped process or a restarted broker has lost."""
    cache.set(WORKER_ALIVE, True, _HEARTBEAT_SECONDS)
    since = timezone.now() - timedelta(seconds=idle_seconds)
    waiting = Seat.objects.filter(table__bot_to_act=True, table__updated__lte=since, player=F("table__actor"))
    # No table is loaded here, since everyone's quick bots wait behind this task.
    for key, revision, bot in list(waiting.values_list("table__key", "table__revision", "bot")):
        # At start-up every table is tried, since a new release may have mended it.
        if not (idle_seconds and cache.get(_stuck_key(key, revision))):
            queue_task("games.tasks.play_bot", key, revision, slow=bot == "strong")


@fair_task(_asker)
def advise(key: str, player: int, revision: int, trip: list[Any] | None) -> None:
    table = live.current(key)
    user = table.info.seats[player].user
    if table.has_board_of(revision) and user:
        advice = run_for_table(work_out, seat_view(table.board.game, player), table.info.bot_seed, trip)
        pushes.send(pushes.user_group(user), "table.advised", key=key, player=player, revision=revision, advice=advice)


@fair_task(_host)
def work_out_par(key: str) -> None:
    if table := Table.objects.filter(key=key, par__isnull=True).first():
        save, game = run_in_background(play_out, table.to_save()._replace(moves=()), ["strong"], table.bot_seed)
        Table.objects.filter(pk=table.pk).update(par={"revenue": game.revenue[0], "moves": save.moves})


@fair_task(lambda chosen, players, asker: asker)
def work_out_odds(chosen: Json, players: int, asker: int | None) -> None:
    settings = read_settings(chosen, players, newest())
    if not odds.odds_for(settings, players):
        cache.set(odds.cache_key(settings, players), tuple(run_in_background(measure_odds, settings, players)), None)


@fair_task(lambda: "the rounds")
def make_the_rounds() -> None:
    lobbies.expire()
    agreements.settle_overdue()
    channels.post_news()
    mail.tell_who_is_waited_on()
