"""Starting a game, and finding one's own."""

import json
from urllib.parse import urlencode

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import guest_of, person, person_or_guest
from stationmaster.engine.game_types import full_name
from stationmaster.engine.reading import Unreadable
from stationmaster.engine.ruleset import newest
from stationmaster.engine.saves import read_json
from stationmaster.engine.settings import Settings, read_settings
from stationmaster.server import limits

from .. import records
from ..lobby import lobbies, odds
from ..lobby.defaults import SIZES, Basis
from ..lobby.host_form import HostForm
from ..notify.views import on_to_new_table

_GAMES_A_PAGE = 30
_HOPELESS = 0.2


@require_POST
@limits.limited("new tables")
def play_now(request: HttpRequest) -> HttpResponse:
    settings = Basis(size=1, mode="solitaire").settings()
    return redirect(lobbies.open_table(person_or_guest(request), 1, settings))


def _form_context(form: HostForm) -> dict[str, object]:
    form.is_valid()
    if form.settings is None:
        return {"form": form}
    settings, size = form.settings, int(form.data["size"])
    summary = {"form": form, "title": full_name(settings, size), "cards": sum(settings.copies().values())}
    return summary | _odds_context(settings, size)


def _odds_context(settings: Settings, size: int) -> dict[str, object]:
    found = odds.odds_for(settings, size)
    return {
        "floor": settings.min_combined_revenue,
        "odds": found,
        "hopeless": found and found.reached < _HOPELESS,
        "odds_id": odds.cache_key(settings, size),
        "odds_query": urlencode({"size": size, "settings": json.dumps(settings.to_json())}),
    }


@login_required
@never_cache
def host_odds(request: HttpRequest) -> HttpResponse:
    """The odds for some settings. The host form polls this until they are measured."""
    try:
        size = SIZES[request.GET.get("size", "")]
        settings = read_settings(read_json(request.GET.get("settings", "")), size, newest())
    except (KeyError, Unreadable):
        return HttpResponseBadRequest("Those aren't a game's settings.")
    context = _odds_context(settings, size)
    if not context["odds"] and not odds.being_measured(settings, size, request.user.pk):
        try:
            limits.count(request, "odds")
            odds.measure(settings, size, request.user.pk)
        except limits.TooMany as problem:
            context["too_many"] = str(problem)
    return render(request, "games/_odds.html", context)


@login_required
@limits.limited("new tables")
def host(request: HttpRequest) -> HttpResponse:
    form = HostForm(request.POST if request.method == "POST" else request.GET, guest_of(request))
    if request.method == "POST" and form.is_valid() and form.settings:
        user = person_or_guest(request, form.cleaned_data.get("name", ""))
        table = lobbies.open_table(user, form.cleaned_data["size"], form.settings, **form.table_options())
        return on_to_new_table(request, table, form.cleaned_data["webhook"])
    return render(request, "games/host.html", _form_context(form))


@login_required
@require_POST
def host_defaults(request: HttpRequest) -> HttpResponse:
    return render(request, "games/_host_fields.html", _form_context(HostForm(request.POST, guest_of(request))))


@login_required
def my_games(request: HttpRequest) -> HttpResponse:
    page = Paginator(records.games_of(person(request)), _GAMES_A_PAGE).get_page(request.GET.get("page"))
    rows = [(seat, seat.table, records.waiting_for(seat.table)) for seat in page]
    return render(request, "games/my_games.html", {"page": page, "rows": rows})
