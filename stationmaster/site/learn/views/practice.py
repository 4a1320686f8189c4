"""What lessons and puzzles share: a table dealt from a set position, and a record of having done it."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from accounts.guests import person, person_or_guest
from games import live, lobbies
from games.models import Table, new_key
from games.views.table import render_table, seat_at
from stationmaster.engine.events import Event
from stationmaster.engine.saves import Save
from stationmaster.engine.state import Game

from ..models import Achievement

Name = TypeVar("Name")
Exercise = TypeVar("Exercise")


class Progress(NamedTuple):
    game: Game
    events: list[Event]


def find(exercises: Mapping[Name, Exercise], name: Name) -> Exercise:
    if name not in exercises:
        raise Http404
    return exercises[name]


def achievements(request: HttpRequest) -> dict[str, int]:
    """The best Moves, by exercise."""
    return dict(Achievement.objects.filter(user_id=request.user.pk or 0).values_list("exercise", "moves"))


def record(request: HttpRequest, exercise: str, moves: int = 0) -> None:
    done, _ = Achievement.objects.get_or_create(user=person(request), exercise=exercise, defaults={"moves": moves})
    if moves < done.moves:
        Achievement.objects.filter(pk=done.pk, moves__gt=moves).update(moves=moves)


def deal(request: HttpRequest, save: Save, page: str, name: str | int) -> HttpResponse:
    key = new_key()
    options = {"key": key, "home": reverse(page, args=[name, key]), "practice": True, "hints": False}
    user = person_or_guest(request)
    return redirect(lobbies.open_table(user, 1, save.settings, position=save.position, seed=save.seed, **options))


def _table(request: HttpRequest, key: str) -> Table:
    """Only a table that was dealt for the exercise at this address is judged by its goals."""
    return get_object_or_404(Table, key=key, practice=True, home=request.path.removesuffix("coach/"))


def progress(request: HttpRequest, key: str) -> Progress:
    if not request.user.is_authenticated:
        raise Http404
    seat_at(request, _table(request, key))
    try:
        board = live.current(key).board
    except live.Broken:
        raise Http404 from None
    return Progress(board.game, [entry.event for entry in board.entries()])


def table_page(request: HttpRequest, key: str, title: str, index: str) -> HttpResponse:
    """The coach is fetched by the page, now and after every move."""
    return render_table(request, _table(request, key), "learn/table.html", title=title, index=index)
