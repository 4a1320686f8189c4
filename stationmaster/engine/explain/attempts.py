"""Why a card or train can't go where a player points: the move that they mean, put to the engine's check."""

from ..layout import DIRECTIONS, OFFICE, Square
from ..moves import Move
from ..play import after, check
from ..refusals import NOT_YOUR_TURN, Reason, Refusal
from ..rules import enhancements, facilities, improvements, opponents, routes, switching, track
from ..rules.local_operations import CHOICES
from ..state import Game
from ..view import SeatView
from .cures import instead

NOT_YOUR_DISTRICT = Reason("NO_PLACEMENT", "cards", "That works only in your own district. Go back to yours.")
NO_ROOM = Reason(
    "NO_PLACEMENT",
    "track",
    "The {card} has no open rail end to join. It waits for one, such as a turnout with a curve against its leg.",
)
NO_PLACE_NOW = Reason("NO_PLACEMENT", "cards", "The {card} card has no place to go now. Keep it or discard it.")


def why_not(view: SeatView, move: Move) -> Refusal | None:
    """Why the viewer can't make a move. If the turn has no option yet, the move's own is chosen first."""
    if not view.my_turn and not view.result:
        return NOT_YOUR_TURN()
    if view.asking == "option" and (option := view.rules.move_types[move.type].option):
        choice = CHOICES[option]
        return check(view, choice) or check(after(view, choice), move)
    return check(view, move)


def _best(view: SeatView, moves: list[Move]) -> Refusal | None:
    """Nothing if any of the moves is legal; else the first refusal that names something in the way."""
    refusals = [why_not(view, move) for move in moves]
    if not all(refusals):
        return None
    return next((refusal for refusal in refusals if refusal and refusal.blocker), refusals[0])


def _nearest_host(game: Game, card: str, at: Square) -> Square:
    hosts = [
        host for key in game.rules.modifiers[card].hosts for host in game.district.layout.squares_with.get(key, ())
    ]
    return min(hosts, key=lambda host: max(abs(host[0] - at[0]), abs(host[1] - at[1])), default=OFFICE)


def card_on_square(view: SeatView, move_type: str, card: str, seat: int, at: Square) -> Refusal | None:
    rules = view.rules
    maneuver = rules.maneuver_moves.get(card)
    if maneuver and "route" in rules.move_types[maneuver].fields:
        return _maneuver_to(view, maneuver, at) if seat == view.seat else NOT_YOUR_DISTRICT()
    if "at" not in rules.play_fields(card):
        return why_unplayable(view, move_type, card)
    if view.my_turn and seat != view.seat and "seat" not in rules.play_fields(card):
        return NOT_YOUR_DISTRICT()
    host = _nearest_host(view, card, at) if card in rules.modifiers else OFFICE
    arcs = rules.track[card].arcs if card in rules.track else ("",)
    return _best(view, [Move(move_type, card, at, arc, host=host, seat=seat) for arc in arcs])


def _routes_to(game: Game, id: str, at: Square) -> list[routes.Route]:
    """A train's routes to a square over the rails alone, whatever stands on them."""
    train = game.trains.get(id)
    if train is None or train.at is None or train.seat != game.seat:
        return [()]
    ways = (routes.open_routes(game.district.layout, train.at, side, lambda _: True) for side in DIRECTIONS)
    return [route for found in ways for route in found if route[-1] == at] or [()]


def train_to_square(view: SeatView, id: str, seat: int, at: Square) -> Refusal | None:
    if view.my_turn and seat != view.seat:
        return NOT_YOUR_DISTRICT()
    return _best(view, [Move("switch.move", train=id, route=route) for route in _routes_to(view, id, at)])


def why_stuck(view: SeatView, id: str) -> Refusal | None:
    """Why a train has nowhere to go."""
    if not_switching := why_not(view, Move("switch.end")):
        return not_switching
    train = view.trains[id]
    layout, start = view.districts[train.seat].layout, train.at or OFFICE
    ways = [way for side in DIRECTIONS for way in routes.open_routes(layout, start, side, lambda _: True)]
    stops = [way for way in ways if routes.check_stop(layout, way[-1]) is None] or [()]
    refusal = why_not(view, Move("switch.move", train=id, route=stops[0]))
    if refusal and refusal.reason in _ABOUT_ONE_ROUTE:
        return instead(refusal, "No other way is open, so it waits until one is.")
    return refusal


def why_no_set_out(view: SeatView, id: str) -> Refusal | None:
    ends = [end for end in DIRECTIONS if view.trains[id].spare(end) or view.trains[id].kept(end)]
    refusal = _best(view, [Move("switch.dropCars", train=id, end=end, cars=1) for end in ends])
    return (
        instead(refusal, "")
        if refusal and refusal.reason in (switching.NO_SWITCHING, switching.CABOOSE_STAYS)
        else refusal
    )


def use_of_moves(view: SeatView) -> str:
    """What switching the acting player's trains could be for, as words that follow "6 Moves"."""
    trains = [train for train in view.trains_in(view.seat) if switching.check_switchable(view, train.id) is None]
    if not trains:
        return "but a derailed train can't use them"
    working = [train for train in trains if not train.card.no_switching]
    if not working:
        return "only to clear the main: a no-switching train neither couples nor sets out cars"
    if all(train.card.drop_only for train in working):
        return "to set cars out, or to clear the main"
    if len(view.district.layout.facilities) == 1:
        return "to set out or pick up cars, or to clear the main"
    return "to take cars to and from industries"


def _maneuver_to(view: SeatView, move_type: str, at: Square) -> Refusal | None:
    ids = [train.id for train in view.trains_in(view.seat)] or [""]
    return _best(view, [Move(move_type, train=id, route=way, cars=1) for id in ids for way in _routes_to(view, id, at)])


def why_unplayable(view: SeatView, move_type: str, card: str) -> Refusal | None:
    """Why a card in the hand, or a piece of the supply, can't be played anywhere."""
    if not view.my_turn:
        return why_not(view, Move(move_type, card))
    move_type = view.rules.maneuver_moves.get(card, move_type)
    probe = Move(move_type, card if move_type in ("card.play", "supply.lay") else "")
    tries = [move for move in view.rules.move_types[move_type].candidates(view) if move.card == probe.card]
    if tries and _best(view, tries) is None:
        return None
    refusal = why_not(view, _telling_try(view, card, tries, probe))
    routed = "route" in view.rules.move_types[move_type].fields
    if refusal and refusal.reason in (improvements.NO_SUCH_TRAIN, improvements.NOT_ON_MAINLINE):
        return instead(improvements.NOT_ON_MAINLINE(), "Keep them for one, or to stop a collision at your Office.")
    if refusal and refusal.reason in _PICK_ANOTHER:
        return instead(refusal, "It has no place to go now. Keep it or discard it.")
    if refusal is None or not (refusal.reason in _ABOUT_ONE_PLACE or (routed and refusal.code == "NO_PLACEMENT")):
        return refusal
    return (NO_ROOM if card in view.rules.shapes else NO_PLACE_NOW)(card=card, rules=view.rules)


def _telling_try(view: SeatView, card: str, tries: list[Move], probe: Move) -> Move:
    """The attempt whose refusal best speaks for them all."""
    rules = view.rules
    if card in rules.mainline_modifiers:
        suited = [move for move in tries if not improvements.check_suits(view.mainline[move.mainline], card, rules)]
        tries = suited or tries
    if tries:
        return tries[0]
    trains = view.trains_in(view.seat)
    arc = rules.track[card].arcs[0] if card in rules.track else ""
    opponent = (view.seat + 1) % view.players
    return probe._replace(at=(0, 10**6), arc=arc, seat=opponent, train=trains[0].id if trains else "")


# Refusals that are about the one place tried, and so say nothing about the card.
_ABOUT_ONE_PLACE = frozenset(
    {
        track.NOT_CONNECTED, track.OUTSIDE_LIMITS, track.SQUARE_OCCUPIED, track.BREAKS_RUNNING_TRACK,
        enhancements.ALREADY_THERE, opponents.NOT_BESIDE, routes.NO_ROUTE,
    }
)  # fmt: skip
# Refusals with a true cause, whose cure is another place or route when there is none.
_PICK_ANOTHER = frozenset(
    {
        enhancements.WRONG_PLACE, facilities.NO_HOST, improvements.ALREADY_FLAGGED,
        improvements.NOT_A_GRADE, improvements.NOT_REALIGNED, improvements.NEEDS_BRAKEMAN, opponents.NO_OPPONENT,
        opponents.NOT_A_CAR, opponents.POINTS_LOCKED, opponents.NO_HOBOS, opponents.NO_BOXCAR,
        opponents.NOT_A_CLEAR_STRAIGHT, track.UPGRADE_ENHANCED,
    }
)  # fmt: skip
_ABOUT_ONE_ROUTE = frozenset(
    {
        routes.NO_ROUTE, routes.TRAIN_IN_THE_WAY, routes.OFFICE_FULL, switching.NO_COUPLING, switching.EMPTIES_ONLY,
        switching.TRAIN_TOO_LONG, switching.SHARP_CURVE_COST, switching.FREIGHT_WORKED_HERE,
    }
)  # fmt: skip
