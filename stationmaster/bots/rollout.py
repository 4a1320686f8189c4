"""Looking ahead: playing the game on with `quick` in every seat, on a board that holds no secrets.

Sampled cards would swamp the small differences between two plans, and a game's thinking time pays for only a few
hundred rollouts. So a rollout turns up no cards: each Draw turn is credited with what one is worth on average.
Only the timetable's die is sampled, from the bot's own seed.
"""

from ..engine.cards.numbers import COLLISION_FINE
from ..engine.layout import OFFICE
from ..engine.play import apply
from ..engine.state import Game
from ..engine.view import HIDDEN
from . import agent, drawing, freight, passengers, quick
from .choice import Plan
from .survey import survey_of
from .traffic import stages_left
from .weights import weights_for

# Stands in for any card that a Department turns up. Nothing can be done with it.
_BLANK = "overpass"
_TURNS_AHEAD = 26
_FEWEST_STAGES = 13
# What is counted for work that is set up but not done when a rollout stops.
_JOB_IN_HAND = 0.4
_BOX_READY = 0.4
_COACH_IN_YARD = 0.6
_FLAGS_IN_HAND = 0.5


def imagined(view: Game, seed: str) -> Game:
    game = view.copy()
    game.seed = seed
    game.deck = (_BLANK,) * len(view.deck)
    game.salvage = ()
    game.hands = [tuple(card for card in hand if card != HIDDEN) for hand in view.hands]
    return game


def outcome(view: Game, plan: Plan, seed: str) -> float:
    """How well the acting player stands a while after following this plan."""
    game, me = imagined(view, seed), view.player
    weights, busy = weights_for(game), agent.busy(game)
    last = game.now + max(_FEWEST_STAGES, _TURNS_AHEAD // game.players)
    credit = [0.0] * game.players
    while True:
        for move, _ in plan:
            if move.type == "draw.deck" or (move.type == "draw.department" and len(game.departments[move.slot]) == 1):
                credit[game.player] += weights.draw_credit * drawing.blind_worth(game, busy)
            if move.type == "draw.deck":
                game.turn.drawn = HIDDEN
            else:
                apply(game, move)
        if game.result or game.now > last:
            break
        plan = quick.plan(game)
    scores = [game.revenue[player] + credit[player] + _in_hand(game, player) for player in range(game.players)]
    lost = COLLISION_FINE * game.players * (game.result is not None and game.result.why == "collisions")
    if game.settings.mode != "competitive":
        return sum(scores) - lost
    mine = scores.pop(me)
    return mine - weights.rivalry * sum(scores) / len(scores) - lost


def _in_hand(game: Game, player: int) -> float:
    """The worth of what a player has set up for the Stages after the rollout."""
    if game.result:
        return 0
    seat = game.seat_of(player)
    district, left = game.districts[seat], stages_left(game)
    boxes = district.boxes_at(OFFICE)
    total = _BOX_READY * (len(boxes.green) - len(boxes.red)) + _FLAGS_IN_HAND * ("redFlags" in game.hands[player])
    for at, facility in survey_of(district.layout).industries.items():
        total += _JOB_IN_HAND * min(freight.backlog(game, seat, at, facility), freight.capacity(facility, left))
        boxes = district.boxes_at(at)
        total += _BOX_READY * (len(boxes.green) - len(boxes.red) + sum([load is not None for load in boxes.sign]))
    if game.settings.yard_return != "daily":
        total += _COACH_IN_YARD * min(passengers.fares_in_yard(game), left / 4) / game.players
    return total
