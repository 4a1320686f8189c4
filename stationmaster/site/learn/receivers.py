"""What is stored together with a move at a lesson, a puzzle or the daily deal."""

from games.models import Seat
from games.play.live import LiveTable

from . import daily, practice


def keep_progress(table_id: int, table: LiveTable, **_: object) -> None:
    seat = Seat.objects.select_related("table").filter(table_id=table_id).first()
    if seat is None or seat.user_id is None:
        return
    if not seat.table.practice:
        daily.keep_score(seat, table)
    elif exercise := practice.exercise_at(seat.table.home):
        practice.keep_progress(seat.user_id, exercise, table_id, table.board)
