"""The Freight Agent's turn: the one act that is worth most now."""

from ...engine.cards.facilities import SIGN_BOXES
from ...engine.layout import OFFICE, Facility, Square
from ...engine.moves import Move
from ...engine.play import legal_moves
from ...engine.state import Game
from ...engine.vehicles import EMPTY, LOADED
from ..choice import Plan, Step
from ..judging import freight, passengers
from ..judging.survey import survey_of
from ..judging.traffic import stages_left
from ..judging.weights import weights_for
from ..judging.workload import share_of_top_rate
from .building import cars_a_day

STOCK_OFFICE = (
    Move("freightAgent.stock", at=OFFICE, car="coach"),
    "Put passengers in the Office's green box, ready to board a coming train.",
)
CLEAR_OFFICE = (
    Move("freightAgent.clear", at=OFFICE),
    "Clear the Office's red box, so that more passengers can detrain.",
)


def acts(game: Game) -> list[tuple[float, Step]]:
    """The acts that would pay, each with what it is worth to do it now."""
    weights, settings, district = weights_for(game), game.settings, game.district
    found: list[tuple[float, Step]] = []
    if district.layout.office.porters:
        stock, clear = passengers.slack(game)
        for spare, step in ((clear, CLEAR_OFFICE), (stock, STOCK_OFFICE)):
            if spare is not None:
                worth = max(weights.least_office_act, weights.office_act - weights.passengers_can_wait * spare)
                found.append((worth * share_of_top_rate(game, settings.passenger_per_coach), step))
    rate = share_of_top_rate(game, settings.freight_per_load)
    for at, facility in survey_of(district.layout).industries.items():
        if _worth_stocking_ahead(game, at, facility):
            reason = "Stock the {other_card} now, so that loading can start as soon as an empty is spotted."
            found.append(
                (weights.stock_ahead * rate, (Move("freightAgent.stock", at=at, car=facility.kinds[0]), reason))
            )
        if at not in district.cars and at not in district.boxes:
            continue
        if box := _jammed(game, at):
            reason = "The sign of the {other_card} is stuck until this load is taken off."
            found.append((weights.freight_act * rate, (Move("freightAgent.unjam", at=at, box=box), reason)))
        to_stock, clear = freight.slack(game, at, facility)
        if to_stock:
            kind, spare = to_stock
            worth = max(weights.least_act, weights.freight_act - weights.freight_can_wait * spare)
            reason = "Stock the {other_card}, so that its Laborers have a load for the {kind} spotted there."
            found.append((worth * rate, (Move("freightAgent.stock", at=at, car=kind), reason)))
        if clear is not None:
            worth = max(weights.least_act, weights.freight_act - weights.freight_can_wait * clear)
            reason = "Clear the red box of the {other_card}, so that the next unload can finish."
            found.append((worth * rate, (Move("freightAgent.clear", at=at), reason)))
    if found and settings.value("agentRounds"):
        # The rounds do all the rest but unjamming.
        _, step = max(found, key=lambda act: (act[1][0].type == "freightAgent.unjam", act[0]))
        return [(sum([worth for worth, _ in found]), step)]
    return found


def _worth_stocking_ahead(game: Game, at: Square, facility: Facility) -> bool:
    district = game.district
    if (
        at in district.cars
        or not facility.green
        or district.boxes_at(at).green
        or stages_left(game) < game.rules.stages
    ):
        return False
    served = any(cars_a_day(game, direction) for direction in survey_of(district.layout).served[at])
    return served and game.yard[LOADED[facility.kinds[0]]] > 0


def _jammed(game: Game, at: Square) -> str:
    """The box of an outbound load that has met an inbound one, or lost its car."""
    sign = game.district.boxes_at(at).sign
    for box, load in enumerate(sign):
        if load and load.way == "out":
            head_on = any(other and other.way == "in" for other in sign[box + 1 :])
            if head_on or EMPTY[load.car.kind] not in game.district.cars.get(at, ()):
                return SIGN_BOXES[box]
    return ""


def forced_act(game: Game) -> Plan:
    """The best act for a turn whose option is already chosen, and so must have one even if none pays."""
    if paying := acts(game):
        return (max(paying, key=lambda act: act[0])[1],)
    legal = [move for move in legal_moves(game) if move.type.startswith("freightAgent")]
    move = min(legal, key=lambda move: move.type == "freightAgent.unjam")
    return ((move, "The Freight Agent must act, and this does the least harm."),)
