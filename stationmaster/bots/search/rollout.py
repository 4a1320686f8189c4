"""Looking ahead: playing the game on with `quick` in every seat, on a board that holds no secrets.

Other players' hands and the timetable's die are sampled from the bot's own seed, alike for every plan. Draws are not:
a game's thinking pays for only a few hundred rollouts, and one lucky card swamps the differences between plans. So a
draw turns up nothing, and is credited with what a card is worth on average.
"""

from collections.abc import Hashable
from math import inf
from typing import NamedTuple

from ...engine.district import NO_BOXES
from ...engine.layout import OFFICE
from ...engine.play import apply
from ...engine.state import Game
from ...engine.view import HIDDEN
from .. import quick
from ..choice import Plan
from ..judging import freight, passengers, workload
from ..judging.survey import survey_of
from ..judging.traffic import stages_left
from ..judging.weights import weights_for
from ..turns import draw
from ..turns.card_values import time_left
from . import hidden_cards
from .switch_cache import CachedSwitchSearch

# Stands in for any card that a Department turns up. Nothing can be done with it.
_BLANK = "overpass"
# Work is counted in moves made, which take longer the more trains are out.
_WORK_A_TRAIN = 0.4
# What is counted for work that is set up but not done when a rollout stops.
_JOB_IN_HAND = 0.4
_BOX_READY = 0.4
_COACH_IN_YARD = 0.6
_FLAGS_IN_HAND = 0.5
_EXTRA_IN_HAND = 0.5


class _Budget(NamedTuple):
    """How many Stages to look ahead, and the work that a rollout brings, an errand costs and a decision may take."""

    stages: int
    a_rollout: float
    an_errand: float
    most: float = inf


def _budget(view: Game) -> _Budget:
    if view.players == 1:
        # Errands are priced high, since boards that need many make the slowest games.
        return _Budget(stages=44, a_rollout=1100, an_errand=5, most=3400)
    rivals = view.settings.mode == "competitive"
    return _Budget(stages=16 if view.players == 2 else 14, a_rollout=370 * view.players * (1 + rivals), an_errand=2.5)


def _imagined(view: Game, seed: str) -> Game:
    game = view.copy()
    game.deck, game.salvage = (_BLANK,) * len(view.deck), ()
    if view.players > 1:
        cards = iter(hidden_cards.sample(view, seed))
        game.hands = [tuple([next(cards, _BLANK) if card == HIDDEN else card for card in hand]) for hand in view.hands]
    return game


def _board(game: Game) -> Hashable:
    """Enough of a game to tell whether two rollouts from one decision have come together again."""
    return (
        game.now,
        game.seat,
        tuple(game.hands),
        tuple(game.departments),
        tuple(game.timetable.items()),
        tuple(game.due),
        tuple(game.yard.values()),
        tuple([(t.id, t.direction, t.row, t.seat, t.at, t.mainline, t.left, t.sits_out) for t in game.trains.values()]),
        tuple(
            [
                (
                    tuple(d.layout.cards),
                    d.layout.tier,
                    frozenset(d.cars.items()),
                    frozenset([item for item in d.boxes.items() if item[1] != NO_BOXES]),
                )
                for d in game.districts
            ]
        ),
    )


class Lookahead:
    """The rollouts for one decision. The first settles how far they all look: as far as its share of work allows."""

    def __init__(self, view: Game, seed: str, rollouts: int) -> None:
        self.seed = seed
        self.weights, self.busy = weights_for(view), workload.busy(view)
        stages, a_rollout, self.an_errand, most = _budget(view)
        self.last, self.share = view.now + stages, min(a_rollout, most / (rollouts + 1))
        self.budget = self.share * (rollouts + 1)
        rival = -self.weights.rivalry / (view.players - 1) if view.settings.mode == "competitive" else 1
        # How much the acting player cares about each player's Revenue.
        self.stakes = [1 if player == view.player else rival for player in range(view.players)]
        # Most plans differ for only a few Stages, so what was still to be gained from each board is remembered.
        self.to_come: dict[Hashable, float] = {}
        self.switch_search, self.moves = CachedSwitchSearch(), 0.0
        self.start = _imagined(view, seed)
        self.discount = self.weights.discount * time_left(view) * (view.players == 1)

    @property
    def work(self) -> float:
        return self.moves + self.an_errand * self.switch_search.work

    def outcome(self, plan: Plan, roll: int) -> float:
        """How well the acting player stands a while after following this plan. Nowhere, if the budget runs out."""
        game, path = self.start.copy(), []
        game.seed = f"{self.seed}|{roll}"
        first = not self.moves
        credit = self._follow(game, plan)
        while not game.result and game.now <= self.last:
            if game.asking == "option":
                board, so_far = _board(game), credit + self._earned(game)
                if board in self.to_come:
                    total = so_far + self.to_come[board]
                    break
                path.append((board, so_far, self._if_cut_short(game)))
                if first and self.work > self.share:
                    self.last = game.now
                elif not first and self.work > self.budget:
                    return -inf
            credit += self._follow(game, quick.plan(game, self.switch_search))
        else:
            total = credit + self._earned(game) + self._prospects(game)
        for board, so_far, prospects in reversed(path):
            if prospects is not None:
                total += self.discount * (so_far + prospects - total)
            self.to_come[board] = total - so_far
        return total

    def _if_cut_short(self, game: Game) -> float | None:
        """The prospects if the rollout stopped here, or None within its first Day.

        Beyond a Day, cards that a rollout can't see will have changed things, so each Stage counts for less.
        """
        return self._prospects(game) if self.discount and game.now - self.start.now >= game.rules.stages else None

    def _follow(self, game: Game, plan: Plan) -> float:
        """Make the plan's moves, and give the credit for any card that they would have turned up."""
        credit = 0.0
        self.moves += len(plan) + _WORK_A_TRAIN * len(game.trains)
        for move, _ in plan:
            if move.type == "draw.deck" or (move.type == "draw.department" and len(game.departments[move.slot]) == 1):
                credit += self.stakes[game.player] * self.weights.draw_credit * draw.blind_worth(game, self.busy)
            if move.type == "draw.deck":
                game.turn.drawn = HIDDEN
            else:
                apply(game, move)
        return credit

    def _earned(self, game: Game) -> float:
        return sum([stake * revenue for stake, revenue in zip(self.stakes, game.revenue, strict=True)])

    def _prospects(self, game: Game) -> float:
        if game.result:
            return -game.rules.collision_fine * game.players * (game.result.why == "collisions")
        return sum([stake * _in_hand(game, player) for player, stake in enumerate(self.stakes)])


def _in_hand(game: Game, player: int) -> float:
    """The worth of what a player has set up for the Stages after the rollout."""
    seat = game.seat_of(player)
    district, left = game.districts[seat], stages_left(game)
    boxes = district.boxes_at(OFFICE)
    total = _BOX_READY * (len(boxes.green) - len(boxes.red)) + _FLAGS_IN_HAND * ("redFlags" in game.hands[player])
    trains = [game.rules.trains[card] for card in game.hands[player] if card in game.rules.trains]
    total += _EXTRA_IN_HAND * sum([card.extra and freight.cars_for_industries(card) > 0 for card in trains])
    for at, facility in survey_of(district.layout).industries.items():
        total += _JOB_IN_HAND * min(freight.backlog(game, seat, at, facility), freight.capacity(facility, left))
        boxes = district.boxes_at(at)
        total += _BOX_READY * (len(boxes.green) - len(boxes.red) + sum([load is not None for load in boxes.sign]))
    if game.settings.yard_return != "daily":
        total += _COACH_IN_YARD * min(passengers.fares_in_yard(game), left / 4) / game.players
    return total
