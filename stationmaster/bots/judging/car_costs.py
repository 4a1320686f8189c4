"""What it costs to take a freight car from the Division Yard. Every job uses up one loaded car and one empty."""

from ...engine.rules.facilities import check_not_locked
from ...engine.state import Game
from ...engine.vehicles import EMPTY, LOADED, Vehicle
from .traffic import stages_left
from .weights import weights_for

_EMPTY_BOXCAR = EMPTY["boxcar"]


def _demand(game: Game, seats: list[int]) -> dict[str, float]:
    """The jobs to be expected of each kind of car before the yard is next filled."""
    weights, left = weights_for(game), stages_left(game)
    days = (game.rules.stages + 1 - game.stage if game.settings.yard_return == "daily" else left) / game.rules.stages
    demand = {kind: 0.0 for industry in game.rules.industries.values() for kind in industry.cars}
    for seat in seats:
        layout = game.districts[seat].layout
        for key, industry in game.rules.industries.items():
            if key in layout.squares_with:
                chance = 1.0
            elif check_not_locked(layout, key):
                continue
            elif key in game.hand:
                chance = weights.industry_in_hand
            else:
                chance = weights.industry_to_come * industry.copies * left / game.rules.stages
            jobs = chance * (industry.green + industry.red) * weights.jobs_a_day * days
            for kind in industry.cars:
                demand[kind] += jobs / len(industry.cars)
    return demand


def costs(game: Game, seats: list[int]) -> dict[Vehicle, float]:
    """For each car in the yard, the chance that these seats will lose a job for want of it."""
    weights, found = weights_for(game), {}
    # A Freight House loads the empty that it has just made, so empty boxcars go further.
    stock: dict[Vehicle, float] = {**game.yard, _EMPTY_BOXCAR: game.yard[_EMPTY_BOXCAR] * weights.spare_boxcars}
    for kind, demand in _demand(game, seats).items():
        for car, opposite in ((LOADED[kind], EMPTY[kind]), (EMPTY[kind], LOADED[kind])):
            if stock[car]:
                scarce = demand**2 / (demand**2 + stock[car] ** 2)
                found[car] = scarce * (weights.surplus_car if stock[car] > stock[opposite] else 1)
    return found
