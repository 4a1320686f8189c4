"""What a card is worth to the acting player, in Revenue."""

from math import sqrt

from ...engine.cards.trains import TrainCard
from ...engine.layout import DIRECTIONS, OFFICE
from ...engine.rules.facilities import check_not_locked
from ...engine.settings import DEFAULT_DAYS
from ...engine.state import Game
from ..judging import freight, passengers
from ..judging.survey import survey_of
from ..judging.traffic import stages_left
from ..judging.weights import Weights, weights_for
from . import building, make_up, opponents

# The Stages that pass between playing a card and its first Revenue.
_LEAD_TIME = 4
# The Enhancements, Maneuvers and Actions that are worth a little. Any other is worth next to nothing.
_MINOR_CARDS = dict.fromkeys((*opponents.FINES, "flyingSwitch"), 0.2)


def time_left(game: Game) -> float:
    """The share of a five-Day game in which a new card could still earn."""
    return min(1.0, max(0, stages_left(game) - _LEAD_TIME) / (DEFAULT_DAYS * game.rules.stages - _LEAD_TIME))


def worth(game: Game, card: str) -> float:
    rate = _BY_GROUP.get(game.rules.cards[card].group)
    return rate(game, card, weights_for(game)) * sqrt(time_left(game)) if rate else 0


def _office(game: Game, card: str, weights: Weights) -> float:
    tiers = game.rules.tiers
    steps = tiers.index(card) - tiers.index(game.district.layout.tier)
    steps -= sum([tier in game.hand for tier in tiers[tiers.index(game.district.layout.tier) + 1 : tiers.index(card)]])
    if steps == 1:
        return weights.depot if card == "depot" else weights.upgrade
    return weights.later_upgrade / (steps - 1) if steps > 1 else 0


def _industry(game: Game, card: str, weights: Weights) -> float:
    layout, industry = game.district.layout, game.rules.industries[card]
    if check_not_locked(layout, card):
        return 0
    full = weights.two_way_industry if industry.green and industry.red else weights.industry
    full *= {"powerPlant": weights.power_plant, "grocersWarehouse": weights.grocers}.get(card, 1)
    return (
        full * weights.more_industries ** (len(layout.facilities) - 1) * (1 if survey_of(layout).clear_sites else 0.7)
    )


def _modifier(game: Game, card: str, weights: Weights) -> float:
    layout, modifier = game.district.layout, game.rules.modifiers[card]
    if card in layout.squares_with:
        return 0
    if "office" in modifier.hosts:
        office = layout.facilities[OFFICE]
        return weights.porter * weights.more_porters ** max(0, office.workers - 1, len(office.modifiers))
    if any(host in layout.squares_with for host in modifier.hosts):
        return weights.laborer
    return weights.laborer * (0.4 if any(host in game.hand for host in modifier.hosts) else 0.05)


def _track(game: Game, card: str, weights: Weights) -> float:
    survey = survey_of(game.district.layout)
    waiting = sum([held in game.rules.industries and not check_not_locked(survey.layout, held) for held in game.hand])
    pressing = 2 if waiting > len(survey.clear_sites) else 1
    share = max([share for share, _ in building.track_steps(game, card, "card.play")], default=0)
    if game.rules.track[card].shape == "curve" and not share:
        return weights.spare_track * pressing * 0.5 ** len(survey.clear_sites)
    return weights.siding * share * pressing


def _train(game: Game, key: str, weights: Weights) -> float:
    card = game.rules.trains[key]
    if card.extra:
        return _extra(game, card, weights)
    if card.number in game.timetable.values():
        return 0
    runs = game.settings.train_per_transit * game.settings.days
    return runs + _passenger_train(game, card, weights) + _freight_train(game, card, weights)


def _extra(game: Game, card: TrainCard, weights: Weights) -> float:
    now = max([make_up.extra_worth(game, card, direction, 0) for direction in DIRECTIONS])
    later = card.freight and not card.no_switching and not card.freight_kind
    # One that would only use up coaches is worth keeping out of play.
    coaches = card.coaches * weights.wasted_coach * bool(game.yard[passengers.LOADED_COACH])
    return max(0.4 * now * weights.freight_extra, weights.spare_extra * bool(later) + coaches)


def _passenger_train(game: Game, card: TrainCard, weights: Weights) -> float:
    layout = game.district.layout
    if not passengers.works(card, layout):
        return 0
    if not layout.office.porters:
        return weights.early_passenger_train / card.coaches
    unmet = passengers.coaches_a_day(game) * weights.enough_passengers - passengers.timetabled_acts(game, game.seat)
    return weights.passenger_train * min(1, max(0, unmet) / 2)


def _freight_train(game: Game, card: TrainCard, weights: Weights) -> float:
    cars = freight.cars_for_industries(card)
    if not cars:
        return 0
    already = building.cars_a_day(game, card.direction)
    survey = survey_of(game.district.layout)
    served = survey.stubs[card.direction]
    share = sqrt(cars / 3) / (1 + weights.more_trains * already / (1 + served))
    share *= weights.express if card.one_freight else weights.heavy_freight if cars > 2 else 1
    if served:
        return weights.freight_train * share
    return weights.early_freight_train * share * weights.wrong_way ** len(survey.industries)


def _special(game: Game, card: str, weights: Weights) -> float:
    if card in ("redFlags", "interlocking"):
        return weights.safety * (card not in game.district.layout.squares_with)
    return _MINOR_CARDS.get(card, 0.02)


_BY_GROUP = {
    "office": _office,
    "industry": _industry,
    "modifier": _modifier,
    "track": _track,
    "train": _train,
    "enhancement": _special,
    "maneuver": _special,
    "action": _special,
}
