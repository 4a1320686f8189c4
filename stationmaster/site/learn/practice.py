"""A person's tables for lessons and puzzles: dealing and resuming them, and recording what they achieve."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.urls import resolve, reverse
from django.utils import timezone

from accounts.models import User
from games.lobby import lobbies
from games.models import Table, new_key
from stationmaster.screen.boards import Board

from .lessons import Lesson, Verdict, course
from .models import Achievement, Bookmark
from .puzzles import Puzzle, collection

Exercise = Lesson | Puzzle

# A table that no page leads to may still be open in a tab.
_KEPT = timedelta(days=7)


def _address(exercise: Exercise, key: str) -> str:
    if isinstance(exercise, Lesson):
        return reverse("lesson", args=[exercise.slug, key])
    return reverse("puzzle", args=[exercise.number, key])


def exercise_at(address: str) -> Exercise | None:
    named = resolve(address).kwargs
    return course().get(named["slug"]) if "slug" in named else collection().get(named["number"])


def lock(user: User) -> None:
    """Make this person's other transactions that lock them wait for this one."""
    User.objects.select_for_update(no_key=True).filter(pk=user.pk).first()


@transaction.atomic
def table_for(user: User, exercise: Exercise, *, afresh: bool = False) -> Table:
    """The table that they left halfway, or else a new one. One with no move made is as good as new."""
    lock(user)
    playable = Table.objects.filter(status=Table.Status.PLAYING, seats__left=False)
    left = playable.filter(bookmarks__user=user, bookmarks__exercise=exercise.key).first()
    if left and not (afresh and left.revision):
        return left
    key, save = new_key(), exercise.save
    options = {"key": key, "home": _address(exercise, key), "practice": True, "hints": False}
    table = lobbies.open_table(user, 1, save.settings, position=save.position, seed=save.seed, **options)
    Bookmark.objects.update_or_create(user=user, exercise=exercise.key, defaults={"table": table})
    return table


def judge(exercise: Exercise, board: Board) -> Verdict:
    return exercise.judge(board.game, [entry.event for entry in board.entries()])


def record(user_id: int, exercise: str, moves: int) -> None:
    """Note a pass, keeping the fewest Moves."""
    done, _ = Achievement.objects.get_or_create(user_id=user_id, exercise=exercise, defaults={"moves": moves})
    if moves < done.moves:
        Achievement.objects.filter(pk=done.pk, moves__gt=moves).update(moves=moves)


def keep_progress(user_id: int, exercise: Exercise, table_id: int, board: Board) -> None:
    """After a move or an undo: record a pass, and bookmark the table for as long as its try is undecided."""
    verdict = judge(exercise, board)
    if verdict.passed:
        record(user_id, exercise.key, verdict.moves)
    if verdict.passed or verdict.failure:
        Bookmark.objects.filter(table_id=table_id).delete()
    else:
        Bookmark.objects.update_or_create(user_id=user_id, exercise=exercise.key, defaults={"table_id": table_id})


def spent() -> QuerySet[Table]:
    """Practice tables that were passed, failed or started again a while ago. No page leads to them."""
    return Table.objects.filter(practice=True, bookmarks=None, updated__lt=timezone.now() - _KEPT)
