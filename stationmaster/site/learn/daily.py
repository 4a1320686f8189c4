"""The daily deal: one secret deal a day, one try each, and how everyone did."""

from datetime import date, timedelta
from itertools import count
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, IntegerField, QuerySet, Window
from django.db.models.fields.json import KT
from django.db.models.functions import Cast, Rank
from django.utils import timezone

from accounts.models import User
from games import lobbies
from games.models import Table
from stationmaster.engine import words
from stationmaster.engine.game_types import preset
from stationmaster.engine.saves import Save
from stationmaster.engine.settings import read_settings

from .models import DailyDeal, DailyGame

DAYS = 3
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
    rules = preset("shortLine", "solitaire", 1, DAYS).to_json()
    return DailyDeal.objects.get_or_create(day=today(), defaults={"rule_settings": rules})[0]


def par_save(deal: DailyDeal) -> Save:
    return Save(deal.seed, (lobbies.BOT_NAMES["strong"],), read_settings(deal.rule_settings, 1), deal.par_moves)


@transaction.atomic
def take_part(deal: DailyDeal, user: User) -> DailyGame:
    """The person's game on this deal, dealt now if they have none."""
    game, first = DailyGame.objects.get_or_create(deal=deal, user=user)
    if first:
        rules = read_settings(deal.rule_settings, 1)
        game.table = lobbies.open_table(user, 1, rules, seed=deal.seed, hints=False, sealed_until=deal.closes)
        game.save(update_fields=["table"])
    return game


def _counted() -> QuerySet[DailyGame]:
    """Games that were finished before their deal closed."""
    return DailyGame.objects.filter(table__status=Table.Status.FINISHED, table__updated__lt=F("table__sealed_until"))


def score(deal: DailyDeal, user: User) -> int | None:
    """None unless their game counts."""
    outcome = _counted().filter(deal=deal, user=user).values_list("table__outcome", flat=True).first()
    return outcome["revenue"][0] if outcome else None


def leaderboard(deal: DailyDeal, viewer: int | None) -> list[Placing]:
    """The leaders, and the viewer wherever they came. Ties share a rank, and are listed as they finished."""
    revenue = Cast(KT("table__outcome__revenue__0"), IntegerField())
    rows = (
        _counted()
        .filter(deal=deal, user__guest_name="", user__is_active=True)
        .annotate(revenue=revenue, rank=Window(Rank(), order_by=revenue.desc()))
        .order_by("rank", "table__updated")
        .values_list("rank", "user_id", "user__username", "revenue")
    )
    placings = (Placing(*row) for row in rows)
    return [placing for place, placing in enumerate(placings) if place < LEADERS_SHOWN or placing.user == viewer]


def streak(user: User, until: date) -> int:
    """Deals finished in a row, up to this day. Today's doesn't break a streak while it can still be played."""
    days = set(_counted().filter(user=user).values_list("deal__day", flat=True))
    last = until - timedelta(days=1) if until == today() and until not in days else until
    return next(length for length in count() if last - timedelta(days=length) not in days)


def result_to_share(deal: DailyDeal, revenue: int, in_a_row: int, address: str) -> str:
    """Only totals: when or how anything was earned would tell of the deal."""
    lines = [f"Station Master daily deal, {deal.day}", f"{revenue} Revenue"]
    if deal.par is not None:
        lines[-1] += f", par {deal.par}"
        run = _BAR if revenue >= deal.par else _BAR * max(revenue, 0) // max(deal.par, 1)
        lines.append(f"🚂{'🟩' * run}{'⬜' * (_BAR - run)}{'⭐' * (revenue > deal.par)}")
    if in_a_row > 1:
        lines.append(f"{words.counted(in_a_row, 'day')} in a row")
    return "\n".join([*lines, address])
