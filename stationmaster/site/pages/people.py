"""A person's profile, their data, and leaving the site."""

from contextlib import suppress

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core import serializers
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import register_converter
from django.urls.converters import StringConverter
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts.guests import person
from accounts.merging import sign_out
from accounts.models import User, folded
from accounts.signals import renamed, shut_out
from games import people, records
from games.models import Seat
from replays.models import Replay
from stationmaster.engine.reading import Json, Unreadable
from stationmaster.server import limits

_REPLAYS_SHOWN = 50
# Apps whose rows about a person are theirs to take as they are stored.
_EXPORTED_APPS = ("replays", "learn")


class _NameInPath(StringConverter):
    """A browser takes "." and ".." out of an address, so a tilde, which no name holds, goes before a name of dots."""

    def to_python(self, value: str) -> str:
        return value.removeprefix("~")

    def to_url(self, value: str) -> str:
        return value if value.strip(".") else f"~{value}"


register_converter(_NameInPath, "person")


@receiver(renamed)
def _take_name_to_games(user: User, **_: object) -> None:
    people.rename(user)


def profile(request: HttpRequest, name: str) -> HttpResponse:
    user = get_object_or_404(User, folded_name=folded(name).replace("\0", " "), guest_name="", is_active=True)
    replays = Replay.objects.listed().filter(owner=user).order_by("-pk")[:_REPLAYS_SHOWN]
    context = {"person": user, "record": records.record(user), "uncounted": records.uncounted(user), "replays": replays}
    return render(request, "site/profile.html", context)


def _game(seat: Seat) -> Json:
    table = seat.table
    found: Json = {"table": table.key, "status": table.status, "created": table.created, "player": seat.player}
    found |= {"standingOrders": seat.orders, "chat": list(table.chat.filter(player=seat.player).values("said", "text"))}
    if not table.seed_is_secret:
        with suppress(Unreadable):
            return found | {"save": table.to_save().to_json()}
    own = table.moves.filter(undone=False, player=seat.player).values_list("move", flat=True)
    return found | {"settings": table.rule_settings, "myMoves": list(own)}


@login_required
@never_cache
@limits.limited("my data", method=None)
def my_data(request: HttpRequest) -> HttpResponse:
    user = person(request)
    found: Json = {
        "account": {
            field: getattr(user, field)
            for field in ("name", "email", "date_joined", "last_login", "show_name", "turn_mail")
        },
        "games": [_game(seat) for seat in user.seats.select_related("table")],
    }
    for relation in User._meta.related_objects:
        model = relation.related_model
        if not isinstance(model, str) and model._meta.app_label in _EXPORTED_APPS:
            rows = model._default_manager.filter(**{relation.field.name: user})
            found[str(model._meta.verbose_name_plural)] = [
                row["fields"] for row in serializers.serialize("python", rows)
            ]
    response = JsonResponse(found, json_dumps_params={"ensure_ascii": False})
    response.headers["Content-Disposition"] = 'attachment; filename="stationmaster-data.json"'
    return response


def erase(user: User) -> None:
    """Delete a person. Their tables are left one at a time, so that no long lock is held."""
    people.forget(user)
    with transaction.atomic():
        # With their row locked no tab of theirs can take another seat. One that just did is left now.
        if locked := User.objects.select_for_update().filter(pk=user.pk).first():
            people.forget(locked)
            locked.delete()
    shut_out.send(User, user_id=user.pk)


@login_required
@sensitive_post_parameters()
@limits.limited("password")
def delete_account(request: HttpRequest) -> HttpResponse:
    user = person(request)
    if request.method != "POST" or not (user.is_guest or user.check_password(request.POST.get("password", ""))):
        return render(request, "site/delete_account.html", {"wrong": request.method == "POST"})
    erase(user)
    sign_out(request)
    messages.success(request, "Your account is deleted.")
    return redirect("front")
