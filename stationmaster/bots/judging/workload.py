"""How much paying work a district has, and what each kind pays."""

from ...engine.state import Game
from . import freight, passengers
from .survey import survey_of


def busy(game: Game) -> float:
    """The share of the coming Day's turns that the Freight Agent could fill with paying work."""
    acts = min(2 * passengers.timetabled_acts(game, game.seat), passengers.coaches_a_day(game))
    for at, facility in survey_of(game.district.layout).industries.items():
        acts += min(freight.backlog(game, game.seat, at, facility), freight.capacity(facility, game.rules.stages))
    return min(1, acts / game.rules.stages)


def share_of_top_rate(game: Game, rate: int) -> float:
    """The weights suppose that a fare and a load each pay 1, so other rates are scaled to make the higher one 1."""
    return rate / max(game.settings.passenger_per_coach, game.settings.freight_per_load, 1)


def haul_rate(game: Game) -> float:
    return share_of_top_rate(game, int(game.settings.value("freightPerHaul")))
