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
from games.views.hosting import limit_new_tables
from games.views.table import render_table
from replays import reels
from replays.models import Origin
from replays.shows import Show

from .. import daily, tasks
from ..models import DailyDeal

_EARLIER_SHOWN = 7


def _deal_on(day: str) -> DailyDeal:
    try:
        return get_object_or_404(DailyDeal, day=date.fromisoformat(day))
    except ValueError:
        raise Http404 from None


def _own_part(request: HttpRequest, deal: DailyDeal) -> dict[str, object]:
    user = person(request)
    game = deal.games.filter(user=user).select_related("table").first()
    revenue, streak = daily.score(deal, user), daily.streak(user, deal.day)
    address = request.build_absolute_uri(reverse("daily"))
    share = revenue is not None and daily.result_to_share(deal, revenue, streak, address)
    return {"game": game, "revenue": revenue, "streak": streak, "share": share}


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
        "par": deal.par,
        "rules": deal.rule_settings,
        "placings": daily.leaderboard(deal, request.user.pk),
        "earlier": DailyDeal.objects.filter(day__lt=deal.day)
        .order_by("-day")
        .values_list("day", flat=True)[:_EARLIER_SHOWN],
    }
    own = _own_part(request, deal) if request.user.is_authenticated else {}
    return render(request, "learn/daily.html", context | own)


@require_POST
@limit_new_tables
def play(request: HttpRequest) -> HttpResponse:
    game = daily.take_part(daily.todays_deal(), person_or_guest(request))
    if game.table is None:
        messages.error(request, "You have had your one try at today's deal. There is a new one at midnight UTC.")
    return redirect(game.table or "daily")


@login_required
@never_cache
def table(request: HttpRequest, day: str) -> HttpResponse:
    deal = _deal_on(day)
    own = Table.objects.filter(daily_game__deal=deal, daily_game__user=person(request)).first()
    return render_table(request, own, "learn/daily_table.html") if own else redirect(deal)


def par_replay(request: HttpRequest, key: str) -> Show:
    """A source for the replay viewer."""
    deal = _deal_on(key)
    if deal.is_open:
        raise PermissionDenied("Par's game would give away the deal, so it can be watched after midnight UTC.")
    if deal.par is None:
        raise Http404
    reel = reels.kept(("daily", deal.seed), lambda: daily.par_save(deal))
    return Show(
        reel, f"Par for the daily deal of {deal.day}", reverse("daily-par", args=[key]), origin=Origin.BOTS.value
    )
