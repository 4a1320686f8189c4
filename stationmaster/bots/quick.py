"""The `quick` bot: rules of thumb, with no rollouts."""

from itertools import chain, islice

from ..engine.play import after
from ..engine.rules.hand import check_hand_limit
from ..engine.rules.local_operations import CHOICES
from ..engine.state import Game
from . import agent, consists, drawing, switching, traffic
from .choice import Plan
from .switching import HASTY, Switcher
from .weights import weights_for
from .worth import time_left

_DRAW: Plan = ((CHOICES["draw"], "Nothing on the board needs this turn, so look for cards to build with."),)
_MUST_DRAW: Plan = ((CHOICES["draw"], "The hand is over its limit, so this must be a Draw turn."),)
AGENT = (CHOICES["freightAgent"], "The Freight Agent can set up the next Revenue.")
SWITCH = (CHOICES["switch"], "Switching a train now is worth more than a card.")


def options(game: Game, switcher: Switcher) -> list[tuple[float, Plan]]:
    """The ways to spend a turn, each with its worth, the best first."""
    if check_hand_limit(game, CHOICES["draw"]):
        return [(0, _MUST_DRAW)]
    found: list[tuple[float, Plan]] = [(worth, (AGENT, step)) for worth, step in agent.acts(game)]
    if switching.worth_a_look(game):
        turns = switcher.turns(after(game, CHOICES["switch"]))
        bar = weights_for(game).switch_turn * time_left(game)
        found += [(gain - bar, (SWITCH, *plan)) for gain, plan in turns if len(plan) > 1]
    found.append((drawing.turn_worth(game) if found else 0, _DRAW))
    return sorted(found, key=lambda option: -option[0])


def aside(game: Game) -> Plan:
    """A move worth making before the turn's option is chosen, if there is one."""
    return tuple(islice(chain(traffic.flag_a_train(game), consists.sort_at_interchange(game)), 1))


def plan(game: Game, switcher: Switcher | None = None) -> Plan:
    match game.asking:
        case "option":
            return aside(game) or options(game, switcher or Switcher(HASTY))[0][1]
        case "draw":
            return (drawing.step(game),)
        case "switch":
            return (switcher or Switcher(HASTY)).turns(game)[0][1]
        case "freightAgent":
            return agent.forced_act(game)
        case "extraStart":
            return next(consists.starts(game))
        case "cars":
            return next(consists.cars(game))
        case "clearance":
            return traffic.rulings(game)[0]
        case "cargo":
            return agent.cargo(game)
    return traffic.answer_arrival(game)
