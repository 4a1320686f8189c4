"""Starting a game, and finding one's own."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Case, F, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from django_ratelimit.decorators import ratelimit

from accounts.guests import person, person_or_guest
from stationmaster.engine.game_types import preset, type_name
from stationmaster.engine.settings import DEFAULT_DAYS

from .. import lobbies
from ..forms import HostForm
from ..models import Table

_GAMES_A_PAGE = 30

limit_new_tables = ratelimit(group="new tables", key="ip", rate="300/h", method="POST")


@require_POST
@limit_new_tables
def play_now(request: HttpRequest) -> HttpResponse:
    return redirect(lobbies.open_table(person_or_guest(request), 1, preset("shortLine", "solitaire", 1, DEFAULT_DAYS)))


def _form_context(form: HostForm) -> dict[str, object]:
    form.is_valid()
    if form.settings is None:
        return {"form": form}
    size = int(form.data["size"])
    return {"form": form, "type_name": type_name(form.settings, size), "cards": sum(form.settings.copies().values())}


@login_required
@limit_new_tables
def host(request: HttpRequest) -> HttpResponse:
    form = HostForm(request.POST if request.method == "POST" else request.GET)
    if request.method == "POST" and form.is_valid() and form.settings:
        return redirect(
            lobbies.open_table(person(request), form.cleaned_data["size"], form.settings, **form.table_options())
        )
    return render(request, "games/host.html", _form_context(form))


@login_required
@require_POST
def host_defaults(request: HttpRequest) -> HttpResponse:
    return render(request, "games/_host_fields.html", _form_context(HostForm(request.POST)))


@login_required
def my_games(request: HttpRequest) -> HttpResponse:
    urgency = Case(
        When(table__actor=F("player"), then=0),
        When(table__status=Table.Status.FINISHED, then=2),
        default=1,
    )
    seats = (
        person(request)
        .seats.filter(table__practice=False)
        .select_related("table")
        .defer("table__par", "table__position")
        .prefetch_related("table__seats")
        .order_by(urgency, "-table__updated")
    )
    return render(
        request, "games/my_games.html", {"page": Paginator(seats, _GAMES_A_PAGE).get_page(request.GET.get("page"))}
    )
