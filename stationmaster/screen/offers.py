"""The offer of everything that a player may pick. All are sent ahead, so that the board lights with no wait."""

from collections.abc import Iterable
from functools import lru_cache

from stationmaster.drawing.markup import EMPTY, Markup, html, join
from stationmaster.engine import labels
from stationmaster.engine.layout import OPPOSITE
from stationmaster.engine.moves import Move
from stationmaster.engine.ruleset import Ruleset
from stationmaster.engine.train import NOWHERE
from stationmaster.engine.view import SeatView

from .boards import Names
from .card_offers import card_offers
from .choices import Choices
from .districts import spot
from .elements import buttons, data, move_button, paragraph, with_rule
from .offer_builder import OfferBuilder
from .pieces import Piece
from .train_offers import train_offers

NO_PICKS = Piece("div", "picks")
_NO_OPENERS = Piece("div", "openers", "{}", hidden=True)

# An act at a facility, with the facility's name and the act's label.
_Act = tuple[Move, str, str]


def _worded(view: SeatView, moves: Iterable[Move]) -> tuple[_Act, ...]:
    facilities = view.district.layout.facilities
    return tuple([(move, view.rules.names[facilities[move.at].card], labels.label(view, move)) for move in moves])


def _grouped(rules: Ruleset, acts: Iterable[_Act]) -> Markup:
    groups = dict[str, list[Markup]]()
    for move, facility, label in acts:
        groups.setdefault(facility, []).append(move_button(label, move, rules))
    return join(html("<h4>{}</h4>{}", facility, buttons(group)) for facility, group in groups.items())


def cargo_buttons(choices: Choices) -> Markup:
    """Buttons for the acts of Porters and Laborers, under their facilities' names."""
    return _grouped(choices.rules, _worded(choices.view, choices.acts("cargo")))


def agent_buttons(choices: Choices) -> Markup:
    """Buttons for the Freight Agent's acts. Where it makes rounds, every stocking or clearing is the same act."""
    view, moves = choices.view, choices.acts("freightAgent")
    if not view.settings.value("agentRounds"):
        return _grouped(view.rules, _worded(view, moves))
    unjams = choices.of("freightAgent.unjam")
    rounds = [move for move in moves if move not in unjams][:1]
    others = _grouped(view.rules, _worded(view, unjams))
    folded = html("<details><summary>Throw out a load</summary>{}</details>", others) if others else EMPTY
    go = buttons(move_button("Make the rounds", move, view.rules, "primary") for move in rounds)
    return (go or paragraph("No box can be stocked or cleared.")) + folded


def _light_work(offer: OfferBuilder, seat: int, acts: Iterable[_Act]) -> None:
    for move, _, label in acts:
        offer.light(spot(seat, move.at), move, label, html("<span>{}</span>", label))


@lru_cache(maxsize=512)  # Saves 18 µs a move.
def _agent_offer(rules: Ruleset, seat: int, acts: tuple[_Act, ...]) -> Piece:
    offer = OfferBuilder(rules, "agent", "Freight Agent", with_rule("One act, which ends your turn.", "freight-agent"))
    offer.body.append(_grouped(rules, acts))
    _light_work(offer, seat, acts)
    return offer.piece()


@lru_cache(maxsize=256)  # Saves 60 µs a move.
def _unpicked_offer(
    rules: Ruleset, seat: int = 0, acts: tuple[_Act, ...] = (), starts: tuple[tuple[Move, str], ...] = ()
) -> Piece:
    """What is lit while nothing is picked: Cargo's acts, or the starts of an Extra with their labels."""
    offer = OfferBuilder(rules, "now")
    _light_work(offer, seat, acts)
    for move, label in starts:
        where = f"end:{OPPOSITE[move.direction]}" if move.mainline == NOWHERE else f"mainline:{move.mainline}"
        art = html("<span>{}</span>", "◀ West" if move.direction == "west" else "East ▶")
        offer.light(where if move.seat == NOWHERE else f"district:{move.seat}", move, label, art)
    return offer.piece()


def offers(choices: Choices, names: Names) -> tuple[Piece, ...]:
    """The pieces that hold the offers. Between a player's turns theirs stay on the page, so only changes follow."""
    view, rules = choices.view, choices.rules
    if not choices.acting:
        unlit = Piece("div", "offers", (_NO_OPENERS, _unpicked_offer(rules)))
        return (unlit, NO_PICKS) if view.viewer is None else (unlit,)
    if view.phase != "localOps":
        starts = tuple([(move, labels.label(view, move, names)) for move in choices.acts("extraStart")])
        lit = _unpicked_offer(rules, view.seat, _worded(view, choices.acts("cargo")), starts)
        return (Piece("div", "offers", (_NO_OPENERS, lit)),)
    openers = Piece("div", "openers", data(choices.openers()), hidden=True, data_picking=True)
    picks = card_offers(choices, names)
    if not view.settings.value("agentRounds"):
        picks.append(_agent_offer(rules, view.seat, _worded(view, choices.acts("freightAgent"))))
    return Piece("div", "offers", (openers, _unpicked_offer(rules))), NO_PICKS.holding((*picks, *train_offers(choices)))
