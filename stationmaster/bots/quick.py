"""The `quick` bot: rules of thumb, with no rollouts."""

from itertools import chain, islice

from ..engine.play import after
from ..engine.rules.hand import check_hand_limit
from ..engine.rules.local_operations import CHOICES
from ..engine.state import Game
from .choice import Plan
from .judging.weights import weights_for
from .search import switching
from .search.switching import HASTY, SwitchSearch
from .turns import cargo, draw, freight_agent, make_up, rulings
from .turns.card_values import time_left

_DRAW: Plan = ((CHOICES["draw"], "Nothing on the board needs this turn, so look for cards to build with."),)
_MUST_DRAW: Plan = ((CHOICES["draw"], "The hand is over its limit, so this must be a Draw turn."),)
AGENT = (CHOICES["freightAgent"], "The Freight Agent can set up the next Revenue.")
SWITCH = (CHOICES["switch"], "Switching a train now is worth more than a card.")


def options(game: Game, switch_search: SwitchSearch) -> list[tuple[float, Plan]]:
    """The ways to spend a turn, each with its worth, the best first."""
    if check_hand_limit(game, CHOICES["draw"]):
        return [(0, _MUST_DRAW)]
    found: list[tuple[float, Plan]] = [(worth, (AGENT, step)) for worth, step in freight_agent.acts(game)]
    if switching.worth_a_look(game):
        turns = switch_search.turns(after(game, CHOICES["switch"]))
        bar = weights_for(game).switch_turn * time_left(game)
        found += [(gain - bar, (SWITCH, *plan)) for gain, plan in turns if len(plan) > 1]
    found.append((draw.turn_worth(game) if found else 0, _DRAW))
    return sorted(found, key=lambda option: -option[0])


def aside(game: Game) -> Plan:
    """A move worth making before the turn's option is chosen, if there is one."""
    return tuple(islice(chain(rulings.flag_a_train(game), make_up.sort_at_interchange(game)), 1))


def plan(game: Game, switch_search: SwitchSearch | None = None) -> Plan:
    match game.asking:
        case "option":
            return aside(game) or options(game, switch_search or SwitchSearch(HASTY))[0][1]
        case "draw":
            return (draw.step(game),)
        case "switch":
            return (switch_search or SwitchSearch(HASTY)).turns(game)[0][1]
        case "freightAgent":
            return freight_agent.forced_act(game)
        case "extraStart":
            return next(make_up.starts(game))
        case "cars":
            return next(make_up.cars(game))
        case "clearance":
            return rulings.on_clearance(game)[0]
        case "cargo":
            return cargo.plan(game)
    return rulings.answer_arrival(game)
