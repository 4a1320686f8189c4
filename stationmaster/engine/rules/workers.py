"""What Porters and Laborers have in common: one act each in a Stage."""

from typing import Any

from ..layout import OFFICE, Square
from ..refusals import Reason, Refusal
from ..state import Game
from .freight_agent import check_facility

NO_WORKER_LEFT = Reason(
    "NO_WORKER_LEFT", "freight", "Every Laborer at the {card} has worked this Stage. Carry on next Stage."
)
NO_PORTER_LEFT = Reason("NO_WORKER_LEFT", "passengers", "Every Porter has worked this Stage. Carry on next Stage.")
RED_BOX_FULL = Reason(
    "INBOUND_BOX_FULL", "freight-agent", "The red box of the {card} is full. Have the Freight Agent clear it."
)
LOADED_HERE = Reason(
    "LOADED_IN_THIS_DISTRICT",
    "yards",
    "That {kind} was loaded in this district, so it can't be unloaded here. Send it on.",
)


def check_worker(game: Game, at: Square) -> Refusal | None:
    facilities = game.districts[game.seat].layout.facilities
    if at in facilities and game.turn.acts.get(at, 0) < facilities[at].workers:
        return None
    return check_facility(game, at) or (
        NO_PORTER_LEFT() if at == OFFICE else NO_WORKER_LEFT(card=facilities[at].card, rules=game.rules)
    )


def check_red_slot(game: Game, at: Square) -> Refusal | None:
    facility = game.district.layout.facilities[at]
    return (
        RED_BOX_FULL(card=facility.card, rules=game.rules)
        if len(game.district.boxes_at(at).red) >= facility.red
        else None
    )


def worked(game: Game, event: str, at: Square, **details: Any) -> None:
    game.turn.acts = {**game.turn.acts, at: game.turn.acts.get(at, 0) + 1}
    if game.listener:
        card = game.district.layout.facilities[at].card
        game.tell(event, player=game.player, seat=game.seat, at=at, card=card, **details)
    # The turn goes on only if another act is legal, which the phase decides.
    game.asking = ""
