"""Cards played on an opponent."""

from ...engine.layout import OFFICE
from ...engine.moves import Move
from ...engine.play import check
from ...engine.rules.opponents import fine_for
from ...engine.state import Game
from ..choice import Step
from ..judging.survey import survey_of

FINES = ("perDiemInventory", "demurrageCharge", "customerComplaints")


def _harm(game: Game, move: Move) -> tuple[float, str]:
    district = game.districts[move.seat]
    if move.card in FINES:
        return fine_for(move.card, district), "{card} costs that player Revenue now."
    if move.card in game.rules.space_use:
        survey = survey_of(district.layout)
        x, y = move.at
        harm = 1.0 if move.at in survey.reserved else 0.3 if abs(x) <= 1 and abs(y) == 1 else 0.1
        return harm, "The {card} takes a square that its district could build on."
    if move.card == "railroadCrossing":
        return 0.1, "A Railroad Crossing leaves that district one place fewer to stop a train."
    train = game.trains.get(move.train)
    if train is None:
        return 0.1, "The {card} card sets a rival back."
    if move.card == "vandalism":
        return 0.5, "Vandalism spoils a load on {train}."
    # Holding a passenger train at an Office would only give its Porters more time.
    if train.at == OFFICE and train.card.coaches and district.layout.office.porters:
        return 0, ""
    return 0.3, "{card} holds {train} up in a rival's district."


def strike(game: Game, card: str) -> Step | None:
    """The play that does the leading rival most harm, if any does harm."""
    best: tuple[float, Step] | None = None
    for move in game.rules.card_rules[card].candidates(game, card):
        if check(game, move) is None:
            harm, reason = _harm(game, move)
            rank = harm + 0.01 * game.revenue[game.seating[move.seat]]
            if harm and (best is None or rank > best[0]):
                best = rank, (move, reason)
    return best and best[1]
