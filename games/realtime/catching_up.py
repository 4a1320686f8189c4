"""How far each player has followed their table, and what they have missed."""

from django.utils import timezone

from ..models import ChatLine
from ..play.live import LiveTable
from .seat_panels import Device


def mark_seen(table: LiveTable, device: Device) -> None:
    # After an undo that this screen has yet to show, its count would run past moves that are still to be made.
    shown = table.seat_rows(device.players).filter(table__rebuilt=table.info.rebuilt)
    shown.update(seen=table.board.played, visited=timezone.now())


def missed(table: LiveTable, device: Device) -> list[str]:
    """The history and the table's own record since anyone at this screen last looked or clicked, oldest first."""
    looks = list(table.seat_rows(device.players).values_list("seen", "visited"))
    if not looks:
        return []
    clicks = [table.last_clicks[player].until for player in device.players if player in table.last_clicks]
    seen, visited = max(*clicks, 0, *(seen for seen, _ in looks)), max(visited for _, visited in looks)
    happened = [
        (entry.when or visited, table.board.line(entry, device.viewer)) for entry in table.board.entries_after(seen)
    ]
    notices = ChatLine.objects.filter(table_id=table.info.id, notice=True, said__gt=visited).order_by("pk")
    happened += [
        (line.said, f"{table.board.names[line.player]} {line.text}")
        for line in notices
        # One's own deeds are no news, but losing one's seat is.
        if line.player not in device.players or line.tell is not None or table.info.seats[line.player].bot
    ]
    return [line for _, line in sorted(happened, key=lambda pair: pair[0]) if line]
