"""A few games by the bots, so that a new site's gallery isn't empty."""

from games.lobby.lobbies import BOT_NAMES
from stationmaster.bots.self_play import play_out
from stationmaster.engine.game_types import GAME_TYPES, preset
from stationmaster.engine.ruleset import newest
from stationmaster.engine.saves import Save

from ..models import Origin, Status
from ..participants import Participant
from ..saves import anonymous_names, prepare
from . import publish

_BOT = "quick"
_DESCRIPTION = f"{BOT_NAMES[_BOT]} plays every seat, and gives its reason for each move."
# Title, type, mode and players. The last is shown first.
_GAMES = (
    ("One bot builds a Short Line", "shortLine", "solitaire", 1),
    ("Three bots run one railroad", "wayFreight", "coop", 3),
    ("Two bots, one Mainline", "wayFreight", "competitive", 2),
    ("Alone on the Way Freight", "wayFreight", "solitaire", 1),
)


def publish_samples() -> None:
    for title, game_type, mode, players in _GAMES:
        days = GAME_TYPES[game_type].days
        dealt = Save(title, anonymous_names(players), preset(game_type, mode, players, days, newest()))
        save, game = play_out(dealt, [_BOT] * players, title)
        bots = [Participant(None, BOT_NAMES[_BOT] + f" {number + 1}" * bool(number)) for number in range(players)]
        publish.create_replay(
            prepare(save, game), bots, title=title, description=_DESCRIPTION, origin=Origin.BOTS, status=Status.APPROVED
        )
