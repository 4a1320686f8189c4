"""The daily deal's page, its table, and par's replay."""

from datetime import date

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import person, person_or_guest
from games.models import Table
from games.views.table import render_table
from replays.models import Origin
from replays.viewer import game_cache
from replays.viewer.viewing import Viewing
from stationmaster.engine.game_types import type_name
from stationmaster.server import limits
from stationmaster.server.links import absolute_url

from .. import daily, tasks
from ..models import DailyDeal
from ..templatetags.learn import time_left

_EARLIER_SHOWN = 7


def _deal_on(day: str) -> DailyDeal:
    try:
        return get_object_or_404(DailyDeal, day=date.fromisoformat(day))
    except ValueError:
        raise Http404 from None


def _own_part(request: HttpRequest, deal: DailyDeal) -> dict[str, object]:
    user = person(request)
    games = deal.games.filter(user=user).select_related("table")
    game, streak = games.filter(extra=False).first(), daily.streak(user, deal.day)
    revenue = game.revenue if game else None
    address = absolute_url(request, reverse("daily"))
    return {
        "game": game,
        "seat": game and game.table and game.table.seats.first(),
        "streak": streak,
        "share": revenue is not None and daily.result_to_share(deal, revenue, streak, address),
        "extras": games.filter(extra=True).exclude(table=None),
        "elsewhere": Table.objects.filter(daily_game__in=daily.under_way(user).exclude(deal=deal)).first(),
    }


@never_cache
def page(request: HttpRequest, day: str = "") -> HttpResponse:
    deal = _deal_on(day) if day else daily.todays_deal()
    if deal.par is None:
        tasks.ask_for(tasks.set_par, deal.pk)
    # Only what may be shown reaches the template: the deal itself holds the seed.
    context = {
        "day": deal.day,
        "is_open": deal.is_open,
        "closes": deal.closes,
        "sealed": deal.sealed,
        "unseals": deal.unseals,
        "par": deal.par,
        "rules": deal.rule_settings,
        "type_name": type_name(deal.game_settings, 1),
        "placings": daily.leaderboard(deal, request.user.pk),
        "earlier": DailyDeal.objects.filter(day__lt=deal.day)
        .order_by("-day")
        .values_list("day", flat=True)[:_EARLIER_SHOWN],
    }
    own = _own_part(request, deal) if request.user.is_authenticated else {}
    return render(request, "learn/daily.html", context | own)


@require_POST
@limits.limited("new tables")
def play(request: HttpRequest) -> HttpResponse:
    game = daily.take_part(daily.todays_deal(), person_or_guest(request))
    if game.table is None:
        messages.error(request, "You have had your one try at today's deal.")
    return redirect(game.table or "daily")


@login_required
@never_cache
def table(request: HttpRequest, day: str, key: str = "") -> HttpResponse:
    """The person's try, or with a `key` an extra one."""
    deal = _deal_on(day)
    tables = Table.objects.filter(daily_game__deal=deal, daily_game__user=person(request))
    own = (tables.filter(key=key) if key else tables.filter(daily_game__extra=False)).first()
    return render_table(request, own, "learn/daily_table.html") if own else redirect(deal)


def par_replay(request: HttpRequest, key: str) -> Viewing:
    """Find par's game for the replay viewer."""
    deal = _deal_on(key)
    if deal.sealed:
        raise PermissionDenied(f"Par's game would give away the deal. It opens in {time_left(deal.unseals)}.")
    if deal.par is None:
        raise Http404
    replayed = game_cache.get(("daily", deal.seed), lambda: daily.par_save(deal))
    return Viewing(
        replayed, f"Par for the daily deal of {deal.day}", reverse("daily-par", args=[key]), origin=Origin.BOTS.value
    )
