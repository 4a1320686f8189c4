"""The answers to the Mainline phase's questions, and when to put a train under Red Flags."""

from collections.abc import Iterator

from ...engine.explain.ways import with_unlimited_moves
from ...engine.layout import OFFICE
from ...engine.moves import Move
from ...engine.play import apply, check
from ...engine.rules import mainline
from ...engine.rules.switching import moves_for_turn
from ...engine.state import Game
from ...engine.train import NOWHERE, Train
from ..choice import Plan, Step
from ..judging.traffic import DENY, collisions_ahead, needs_refuge, stages_left
from ..judging.weights import weights_for
from ..judging.workload import share_of_top_rate
from ..search.switching import HASTY, SwitchSearch, worth_a_look

_ALLOW = Move("mainline.clearance", allow=True)
# How many Stages ahead a following train must be safe.
_FOLLOWING_STAGES = 3


def flag_a_train(game: Game) -> Iterator[Step]:
    """Red Flags for a train that a follower is about to run into."""
    if "redFlags" not in game.hand or (game.settings.mode == "competitive" and game.player != game.superintendent):
        return
    running = [train for train in game.trains.values() if train.mainline != NOWHERE]
    for ahead in running:
        move = Move("maneuver.redFlags", train=ahead.id)
        followed = any(other.mainline == ahead.mainline and other.left == ahead.left + 1 for other in running)
        if followed and check(game, move) is None:
            flagged = game.copy()
            apply(flagged, move)
            if collisions_ahead(flagged, 1) < collisions_ahead(game.copy(), 1):
                yield move, "The train behind would run into {train}, so protect it."
                return


def answer_arrival(game: Game) -> Plan:
    if game.asking == "redFlags":
        return ((Move("mainline.redFlags", allow=True), "Red Flags stop the train short of a collision."),)
    if needs_refuge(game):
        return (
            (Move("mainline.yardOffice", allow=True), "The way to the Office isn't clear, so use the Yard Office."),
        )
    return ((Move("mainline.yardOffice", allow=False), "From the Office the train can leave without a Switch turn."),)


def on_clearance(game: Game) -> list[Plan]:
    """Both rulings on a clearance, the better first."""
    train = mainline.stepping(game)
    allow = ((_ALLOW, "It can go now without meeting another train."),)
    mine = train.seat == game.seat or game.settings.mode != "competitive"
    fares = train.at == OFFICE and any(car.kind == "coach" and car.mark != train.seat for car in train.row)
    fine = mainline.denial_fine(game)
    if mine and fares and not fine and game.districts[train.seat].layout.office.porters:
        return [((DENY, "Holding the train gives the Porters another Stage with it."),), allow]
    deny = ((DENY, "Holding the train keeps it safely apart from the one ahead."),)
    twin = game.copy()
    apply(twin, _ALLOW)
    if twin.collisions_total > game.collisions_total or collisions_ahead(twin, _FOLLOWING_STAGES):
        return [deny]
    if fine and mine and train.at == OFFICE and _gain_by_holding(game, train) > share_of_top_rate(game, fine):
        return [((DENY, "Another Switch turn with this train is worth more than the fine."),), allow]
    return [allow, deny]


def _gain_by_holding(game: Game, train: Train) -> float:
    """What the district's next turn would gain by switching, over drawing, if the train were still there."""
    twin = with_unlimited_moves(game, train.seat)
    twin.turn.moves_left = moves_for_turn(game)
    if stages_left(game) == 1 or not worth_a_look(twin):
        return 0
    gain, plan = SwitchSearch(HASTY).turns(twin)[0]
    return gain - weights_for(game).second_turn if any(move.train == train.id for move, _ in plan) else 0
