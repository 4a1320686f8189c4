"""What the viewer's templates are given: the page's, the embed's and the exported file's."""

from django.conf import settings

from stationmaster.engine.game_types import full_name
from stationmaster.screen import house_rules, panels

from ..saves import NOTE_LENGTH
from . import frames
from .viewing import Viewing


def context(viewing: Viewing, move: int, seat: int | None) -> dict[str, object]:
    replayed = viewing.replayed
    pieces, marks = frames.frame(viewing, move, seat)
    return {
        "viewing": viewing,
        "replay": viewing.replay,
        "move": move,
        "seat": seat,
        "names": replayed.setup.players,
        "panels": panels.for_template(pieces),
        "revenue_chart": replayed.revenue_chart,
        "type_name": full_name(replayed.setup.settings, len(replayed.setup.players)),
        "note_length": NOTE_LENGTH,
        "need_approval": settings.REPLAYS_NEED_APPROVAL,
        "rules": house_rules.in_words(replayed.setup.settings),
        "opening": {"address": viewing.address, "move": move, "marks": marks, "outline": frames.outline(viewing)},
    }
