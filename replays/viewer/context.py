"""What the viewer's templates are given: the page's, the embed's and the exported file's."""

from django.conf import settings
from django.utils.safestring import mark_safe

from stationmaster.engine.game_types import type_name
from stationmaster.screen import house_rules, panels

from ..publishing.checking import NOTE_LENGTH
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
        "names": reel.setup.players,
        "panels": panels.for_template(pieces),
        "revenue_chart": mark_safe(reel.revenue_chart),
        "type_name": type_name(reel.setup.settings, len(reel.setup.players)),
        "note_length": NOTE_LENGTH,
        "need_approval": settings.REPLAYS_NEED_APPROVAL,
        "rules": house_rules.in_words(reel.setup.settings),
        "opening": {"address": show.address, "move": move, "marks": marks, "outline": frames.outline(show)},
    }
