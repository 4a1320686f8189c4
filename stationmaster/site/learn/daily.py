"""The daily deal: one secret deal a day, one try each, and how everyone did."""

from datetime import date, timedelta
from itertools import count, takewhile
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.lobby import lobbies
from games.models import Seat, Table
from games.play.live import LiveTable
from stationmaster.engine import words
from stationmaster.engine.game_types import GAME_TYPES, preset
from stationmaster.engine.ruleset import newest
from stationmaster.engine.saves import Save

from .models import DailyDeal, DailyGame

GAME_TYPE = "wayFreight"
DAYS = GAME_TYPES[GAME_TYPE].days
LEADERS_SHOWN = 50
_BAR = 10


class Placing(NamedTuple):
    rank: int
    user: int
    name: str
    revenue: int


def today() -> date:
    return timezone.now().date()


def todays_deal() -> DailyDeal:
    """Today's deal, made on the day's first visit. It keeps its edition and settings from then on."""
    settings = preset(GAME_TYPE, "solitaire", 1, DAYS, newest())
    fields = {"rules": settings.rules.edition, "rule_settings": settings.to_json()}
    return DailyDeal.objects.get_or_create(day=today(), defaults=fields)[0]


def par_save(deal: DailyDeal) -> Save:
    return Save(deal.seed, (lobbies.BOT_NAMES["strong"],), deal.game_settings, deal.par_moves)


@transaction.atomic
def take_part(deal: DailyDeal, user: User) -> DailyGame:
    """The person's game on this deal, dealt now if they have none."""
    game, first = DailyGame.objects.get_or_create(deal=deal, user=user, extra=False, defaults={"begun": timezone.now()})
    if first:
        page = reverse("daily-game", args=[deal.day])
        game.table = lobbies.open_table(
            user, 1, deal.game_settings, seed=deal.seed, home=page, hints=False, sealed_until=deal.unseals
        )
        game.save(update_fields=["table"])
    return game


def keep_score(seat: Seat, live: LiveTable) -> None:
    """Record the result of a game that has just ended, if it was played unassisted on a deal that is still secret."""
    game = live.board.game
    if game.result and seat.table.sealed and seat.unassisted:
        unscored = DailyGame.objects.filter(table=seat.table, finished=None)
        unscored.update(revenue=game.revenue[seat.player], finished=live.moved)


def _counted() -> QuerySet[DailyGame]:
    return DailyGame.objects.filter(extra=False, finished__isnull=False)


def under_way(user: User) -> QuerySet[DailyGame]:
    """The person's tries that there is still time to finish."""
    playing = DailyGame.objects.filter(user=user, extra=False, table__status=Table.Status.PLAYING)
    return playing.filter(table__sealed_until__gt=timezone.now())


def leaderboard(deal: DailyDeal, viewer: int | None) -> list[Placing]:
    """The leaders, and the viewer wherever they came. Ties share a rank, and are listed as they finished."""
    games = _counted().filter(deal=deal, user__guest_name="", user__is_active=True).order_by("-revenue", "finished")
    ranks: dict[int, int] = {}
    scores: Any = games.values_list("user_id", "user__username", "revenue")
    placings = [Placing(ranks.setdefault(row[2], place), *row) for place, row in enumerate(scores, 1)]
    return [placing for place, placing in enumerate(placings) if place < LEADERS_SHOWN or placing.user == viewer]


def streak(user: User, until: date) -> int:
    """Deals finished in a row, up to this day. One that can still be finished doesn't break a streak."""
    finished = set(_counted().filter(user=user).values_list("deal__day", flat=True))
    unbroken = {today(), *finished, *under_way(user).values_list("deal__day", flat=True)}
    days = (until - timedelta(days=back) for back in count())
    return len(finished.intersection(takewhile(unbroken.__contains__, days)))


def result_to_share(deal: DailyDeal, revenue: int, in_a_row: int, address: str) -> str:
    """A few lines to paste elsewhere. They hold only totals, so they give nothing of the deal away."""
    lines = [f"Station Master daily deal, {deal.day}", f"{revenue} Revenue"]
    if deal.par is not None:
        lines[-1] += f", par {deal.par}"
        run = _BAR if revenue >= deal.par else _BAR * max(revenue, 0) // max(deal.par, 1)
        lines.append(f"{'■' * run}{'□' * (_BAR - run)}{' ★' * (revenue > deal.par)}")
    if in_a_row > 1:
        lines.append(f"{words.counted(in_a_row, 'day')} in a row")
    return "\n".join([*lines, address])
