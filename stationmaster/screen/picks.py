"""All that a player may pick, and what is lit meanwhile. It is sent ahead, so the board lights with no wait."""

from collections.abc import Iterable

from stationmaster.engine.cards import NAMES
from stationmaster.engine.layout import OPPOSITE
from stationmaster.engine.moves import Move
from stationmaster.engine.rules import cargo, freight_agent
from stationmaster.engine.train import NOWHERE

from . import labels
from .card_offers import card_offers
from .chart import Names
from .choices import Choices, button, buttons
from .districts import spot
from .offer_builder import Offer
from .pieces import Piece, data, rule_link, text
from .sketches import Sketches
from .sources import Sources
from .train_offers import train_offers


def work_buttons(choices: Choices, acts: Iterable[Move]) -> str:
    """Acts grouped under their facilities."""
    view, groups = choices.view, dict[str, list[str]]()
    for move in acts:
        name = NAMES[view.district.layout.facilities[move.at].card]
        groups.setdefault(name, []).append(button(text(labels.work(view, move)), move))
    return "".join(f"<h4>{text(name)}</h4>{buttons(group)}" for name, group in groups.items())


def _light_work(offer: Offer, choices: Choices, acts: Iterable[Move]) -> Offer:
    for move in acts:
        label = labels.work(choices.view, move)
        offer.light(spot(choices.view.seat, move.at), move, label, f"<span>{text(label)}</span>")
    return offer


def _agent(choices: Choices) -> Offer:
    acts = choices.of(*freight_agent.RULES)
    offer = Offer("agent", "Freight Agent", f"One act, which ends your turn. {rule_link('freight-agent')}")
    offer.body.append(work_buttons(choices, acts))
    return _light_work(offer, choices, acts)


def _now(choices: Choices, names: Names) -> Offer:
    """What is lit while nothing is picked."""
    offer = _light_work(Offer("now"), choices, choices.of(*cargo.ACTS))
    for move in choices.of("newTrain.startExtra"):
        where = f"end:{OPPOSITE[move.direction]}" if move.mainline == NOWHERE else f"mainline:{move.mainline}"
        art = f"<span>{'◀ West' if move.direction == 'west' else 'East ▶'}</span>"
        offer.light(
            where if move.seat == NOWHERE else f"district:{move.seat}",
            move,
            labels.extra_start(choices.view, move, names),
            art,
        )
    return offer


def _agent_and_trains(choices: Choices) -> tuple[Piece, ...]:
    return _agent(choices).piece(), *train_offers(choices)


NO_PICKS = Piece("div", "picks", "", "")
_NOTHING_LIT = Piece("div", "offers", "", (Piece("div", "openers", "hidden", "{}"), Offer("now").piece()))


def offers(choices: Choices, names: Names, sources: Sources, sketches: Sketches) -> tuple[Piece, ...]:
    """Between a player's turns their picks are left on the page, shut, so that the next turn sends only changes."""
    if not choices.acting:
        return (_NOTHING_LIT, NO_PICKS) if choices.view.viewer is None else (_NOTHING_LIT,)
    picking = choices.view.phase == "localOps"
    openers = Piece("div", "openers", "hidden data-picking" if picking else "hidden", data(choices.openers()))
    lit = Piece("div", "offers", "", (openers, _now(choices, names).piece()))
    if not picking:
        return (lit,)
    if choices.view.asking == "draw":
        turn = choices.view.viewer, choices.view.turn.sorted, sources
        others = sketches.of("picks while drawing", turn, _agent_and_trains, choices)
    else:
        others = _agent_and_trains(choices)
    return lit, Piece("div", "picks", "", (*card_offers(choices, names, sources, sketches), *others))
