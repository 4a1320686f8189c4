"""What the pages of lessons and puzzles share."""

from collections.abc import Mapping
from typing import TypeVar

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from accounts.guests import person, person_or_guest
from games.models import Table
from games.play import live
from games.views.table import render_table, seat_at
from stationmaster.screen.boards import Board

from .. import practice
from ..lessons import Verdict
from ..models import Achievement, Bookmark

Name = TypeVar("Name")
Found = TypeVar("Found")


def find(exercises: Mapping[Name, Found], name: Name) -> Found:
    if name not in exercises:
        raise Http404
    return exercises[name]


def achievements(request: HttpRequest) -> dict[str, int]:
    """The best Moves, by exercise."""
    return dict(Achievement.objects.filter(user_id=request.user.pk or 0).values_list("exercise", "moves"))


def begun(request: HttpRequest) -> set[str]:
    """The exercises that were left halfway."""
    marks = Bookmark.objects.filter(user_id=request.user.pk or 0, table__revision__gt=0)
    return set(marks.values_list("exercise", flat=True))


def start(request: HttpRequest, exercise: practice.Exercise) -> HttpResponse:
    return redirect(practice.table_for(person_or_guest(request), exercise, afresh="afresh" in request.POST))


def _table(request: HttpRequest, key: str) -> Table:
    """The table, if it was dealt for the exercise at this address."""
    return get_object_or_404(Table, key=key, practice=True, home=request.path.removesuffix("coach/"))


def progress(request: HttpRequest, exercise: practice.Exercise, key: str) -> tuple[Board, Verdict]:
    if not request.user.is_authenticated:
        raise Http404
    seat = seat_at(request, _table(request, key))
    try:
        board = live.current(key).board
    except live.Broken:
        raise Http404 from None
    verdict = practice.judge(exercise, board)
    if verdict.passed:
        # A table stored by an earlier release can hold a pass that its move didn't record.
        practice.keep_progress(person(request).pk, exercise, seat.table_id, board)
    return board, verdict


def table_page(request: HttpRequest, key: str, title: str, index: str) -> HttpResponse:
    """The table, with room for the coach, which the page fetches after every move."""
    return render_table(request, _table(request, key), "learn/table.html", title=title, index=index)
