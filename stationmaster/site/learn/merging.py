"""A guest who signs in to an account brings along all that they have learned and played."""

from django.urls import reverse

from accounts.models import User
from games.models import Table

from .models import Achievement, Bookmark, DailyGame, Debrief, Notebook
from .practice import lock


def merge(guest: User, user: User, **_: object) -> None:
    lock(user)
    _merge_achievements(guest, user)
    _merge_bookmarks(guest, user)
    _merge_notebooks(guest, user)
    _merge_daily_games(guest, user)
    Debrief.objects.filter(user=guest).delete()


def _merge_achievements(guest: User, user: User) -> None:
    kept = {done.exercise: done for done in Achievement.objects.filter(user=user)}
    for done in Achievement.objects.filter(user=guest):
        if other := kept.get(done.exercise):
            done.moves, done.first_done = min(done.moves, other.moves), min(done.first_done, other.first_done)
            other.delete()
        done.user = user
        done.save()


def _merge_bookmarks(guest: User, user: User) -> None:
    """Of two tables for one exercise, the one last played at is resumed."""
    both = Bookmark.objects.filter(user__in=(guest, user))
    oldest_first = sorted(both.select_related("table"), key=lambda mark: (mark.table.revision > 0, mark.table.updated))
    latest = {mark.exercise: mark.pk for mark in oldest_first}
    both.exclude(pk__in=latest.values()).delete()
    both.update(user=user)


def _merge_notebooks(guest: User, user: User) -> None:
    if theirs := Notebook.objects.filter(user=guest).first():
        notebook, _ = Notebook.objects.get_or_create(user=user)
        notebook.seen = list(dict.fromkeys(notebook.seen + theirs.seen))
        notebook.wanted &= theirs.wanted
        notebook.save()
        theirs.delete()


def _merge_daily_games(guest: User, user: User) -> None:
    """Of two tries at one deal, the later was played with the deal already seen."""
    both = DailyGame.objects.filter(user__in=(guest, user))
    tried = set()
    for game in both.filter(extra=False).select_related("deal", "table").order_by("begun", "pk"):
        if game.deal_id in tried:
            both.filter(pk=game.pk).update(extra=True)
            if game.table:
                home = reverse("daily-extra-game", args=[game.deal.day, game.table.key])
                Table.objects.filter(pk=game.table.pk).update(home=home)
        tried.add(game.deal_id)
    both.update(user=user)
