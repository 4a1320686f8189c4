"""The Freight Agent's act, and the Cargo turn."""

from ..engine.cards.facilities import SIGN_BOXES
from ..engine.layout import OFFICE, Facility, Square
from ..engine.moves import Move
from ..engine.play import legal_moves
from ..engine.state import Game
from ..engine.vehicles import EMPTY, LOADED
from . import freight, passengers
from .building import cars_a_day
from .choice import Plan, Step
from .survey import survey_of
from .traffic import stages_left
from .weights import weights_for

STOCK_OFFICE = (
    Move("freightAgent.stock", at=OFFICE, car="coach"),
    "Put passengers in the Office's green box, ready to board a coming train.",
)
CLEAR_OFFICE = (
    Move("freightAgent.clear", at=OFFICE),
    "Clear the Office's red box, so that more passengers can detrain.",
)
_END_CARGO = (Move("cargo.end"), "Starting another load now would jam the sign.")
_CARGO_REASONS = {
    "porter.detrain": "Detrain the passengers of {train}.",
    "porter.board": "Board the waiting passengers on {train}.",
    "laborer.advance": "Move the load on at the {other_card}: it pays once it is across the sign.",
    "laborer.startLoad": "Start loading the empty {kind} at the {other_card}.",
    "laborer.beginUnload": "Start unloading the {kind} at the {other_card}.",
}


def busy(game: Game) -> float:
    """The share of the coming Day's turns that the Freight Agent could fill with paying work."""
    acts = min(2 * passengers.timetabled_acts(game, game.seat), passengers.coaches_a_day(game))
    for at, facility in survey_of(game.district.layout).industries.items():
        acts += min(freight.backlog(game, game.seat, at, facility), freight.capacity(facility, game.rules.stages))
    return min(1, acts / game.rules.stages)


def share_of_top_rate(game: Game, rate: int) -> float:
    """The weights suppose that a fare and a load each pay 1, so other rates are scaled to make the higher one 1."""
    return rate / max(game.settings.passenger_per_coach, game.settings.freight_per_load, 1)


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
    """For a turn whose option is already chosen, and so must have an act even if none pays."""
    if paying := acts(game):
        return (max(paying, key=lambda act: act[0])[1],)
    legal = [move for move in legal_moves(game) if move.type.startswith("freightAgent")]
    move = min(legal, key=lambda move: move.type == "freightAgent.unjam")
    return ((move, "The Freight Agent must act, and this does the least harm."),)


def cargo(game: Game) -> Plan:
    ranked = [(rank, move) for move in legal_moves(game) if (rank := _cargo_rank(game, move)) is not None]
    if not ranked:
        return (_END_CARGO,)
    return (cargo_step(min(ranked)[1]),)


def cargo_step(move: Move) -> Step:
    return move, _CARGO_REASONS[move.type]


def _cargo_rank(game: Game, move: Move) -> int | None:
    """Lower goes first: finish what is nearest done, and never send two loads at each other."""
    if move.type in ("porter.detrain", "porter.board"):
        return move.type == "porter.board"
    if move.type == "cargo.end":
        return None
    sign = game.district.boxes_at(move.at).sign
    if move.type == "laborer.advance":
        box = SIGN_BOXES.index(move.box)
        load = sign[box]
        return 2 + (box if load and load.way == "in" else len(SIGN_BOXES) - 1 - box)
    way = "out" if move.type == "laborer.startLoad" else "in"
    if any(load and load.way != way for load in sign):
        return None
    facility, boxes = game.district.layout.facilities[move.at], game.district.boxes_at(move.at)
    return 6 if way == "out" else 5 if len(boxes.red) < facility.red else 7
