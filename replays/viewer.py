"""What the viewer's templates are given: the page's, the embed's and the exported file's."""

from django.utils.safestring import mark_safe

from games import house_rules
from games.panels import screen

from . import frames
from .shows import Show


def context(show: Show, move: int, seat: int | None) -> dict[str, object]:
    reel = show.reel
    pieces, marks = frames.frame(show, move, seat)
    return {
        "show": show,
        "replay": show.replay,
        "move": move,
        "seat": seat,
        "names": reel.save.players,
        "panels": screen.for_template(pieces),
        "revenue_chart": mark_safe(reel.revenue_chart),
        "rules": house_rules.in_words(reel.save.settings),
        "opening": {"address": show.address, "move": move, "marks": marks, "outline": frames.outline(show)},
    }
