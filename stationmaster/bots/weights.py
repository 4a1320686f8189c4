"""The numbers behind the bots' judgement. Most are in Revenue, for a game with five Days still to run."""

from dataclasses import dataclass

from ..engine.state import Game


@dataclass(slots=True)
class Weights:
    # What a Draw turn is worth, how that fades as the game runs out, and as other work fills the Day.
    draw: float = 0.8
    draw_fade: float = 0.7
    draw_when_busy: float = 0.7
    draw_seen: float = 0.3
    # A Department's card must beat this, or less if taking it turns up another.
    blind_draw: float = 0.9
    blind_draw_with_refill: float = 0.3
    # What a Freight Agent's act loses for each Stage that it could still wait.
    passengers_can_wait: float = 0.15
    freight_act: float = 0.85
    freight_can_wait: float = 0.15
    least_act: float = 0.4
    # What a spotted car's work is worth, less the turns that it will take from other work.
    job: float = 0.7
    job_when_busy: float = 0.3
    clear_track: float = 0.35
    unknown_train: float = 1.2
    clear_dump: float = 0.15
    stock_ahead: float = 0.3
    # The chance that cars get to an industry which holds finished ones, is still busy, or has others coming.
    blocked_order: float = 0.4
    busy_order: float = 0.15
    second_order: float = 0.3
    # What each stub that is waiting for an industry leaves of the need for another, on its side and on the other.
    same_side: float = 0.6
    other_side: float = 0.6
    # What each industry adds to a site that the same trains work, since one train can fill one and empty another.
    neighbour: float = 0.15
    # Cards.
    depot: float = 6.0
    upgrade: float = 1.5
    later_upgrade: float = 0.5
    porter: float = 1.5
    industry: float = 2.5
    two_way_industry: float = 4.0
    laborer: float = 0.5
    siding: float = 1.2
    spare_track: float = 0.3
    passenger_train: float = 3.0
    early_passenger_train: float = 0.5
    freight_train: float = 2.0
    early_freight_train: float = 0.6
    freight_extra: float = 1.2
    pulling_extra: float = 0.8
    extra_bar: float = 0.9
    wasted_coach: float = 0.25
    spare_extra: float = 0.5
    more_trains: float = 1.0
    more_porters: float = 0.6
    more_industries: float = 0.85
    safety: float = 0.7
    # A train is timetabled if it is worth more than the traffic that it adds.
    traffic: float = 0.15
    train_bar: float = 0.3
    # An industry waits in hand for a site at least this good.
    site_bar: float = 0.45
    # Passenger acts a Day, as a share of the coaches to be had, beyond which more trains add nothing.
    enough_passengers: float = 1.2
    section_passengers: float = 1.0
    section_freight: float = 1.5
    section_traffic: float = 2.5
    # Emptying the Division Yard brings the coaches back. It is tried if that would leave this many Stages to use them.
    stages_after_return: float = 8.0
    yard_hope: float = 1.3
    emptying_train: float = 0.4
    # For rollouts: the worth of a draw beside `draw`, of a rival's Revenue, and the lead needed to overrule `quick`.
    draw_credit: float = 0.7
    rivalry: float = 0.8
    doubt: float = 0.15


DECK_TRACK = Weights(
    draw_credit=0.3,
    draw=1.0,
    draw_fade=1.05,
    draw_when_busy=0.87,
    draw_seen=0.22,
    blind_draw=1.46,
    blind_draw_with_refill=0.27,
    passengers_can_wait=0.13,
    freight_act=1.11,
    freight_can_wait=0.14,
    least_act=0.42,
    job=1.32,
    job_when_busy=0.27,
    clear_track=0.34,
    clear_dump=0.08,
    stock_ahead=0.22,
    blocked_order=0.35,
    busy_order=0.19,
    second_order=0.33,
    same_side=0.62,
    other_side=0.54,
    neighbour=0.16,
    depot=4.24,
    upgrade=2.45,
    later_upgrade=0.55,
    porter=1.11,
    industry=2.11,
    two_way_industry=6.39,
    laborer=0.48,
    siding=1.43,
    spare_track=0.29,
    passenger_train=2.52,
    early_passenger_train=0.34,
    freight_train=1.82,
    early_freight_train=0.48,
    freight_extra=0.9,
    extra_bar=0.96,
    spare_extra=0.28,
    more_trains=1.15,
    more_porters=0.76,
    more_industries=0.77,
    safety=0.72,
    train_bar=0.27,
    enough_passengers=1.02,
    section_passengers=0.41,
    section_freight=1.75,
    section_traffic=2.53,
)
OWN_TRACK = Weights(
    draw=1.01,
    draw_fade=0.99,
    draw_when_busy=0.94,
    draw_seen=0.25,
    blind_draw=1.59,
    blind_draw_with_refill=0.47,
    passengers_can_wait=0.22,
    freight_act=0.66,
    freight_can_wait=0.13,
    least_act=0.61,
    job=1.08,
    job_when_busy=0.39,
    clear_track=0.45,
    clear_dump=0.14,
    stock_ahead=0.35,
    blocked_order=0.37,
    busy_order=0.19,
    second_order=0.26,
    same_side=0.57,
    other_side=0.57,
    neighbour=0.12,
    depot=4.92,
    upgrade=4.01,
    later_upgrade=0.73,
    porter=2.19,
    industry=1.86,
    two_way_industry=4.5,
    laborer=0.67,
    siding=1.19,
    spare_track=0.29,
    passenger_train=3.68,
    early_passenger_train=0.38,
    freight_train=1.68,
    early_freight_train=0.64,
    freight_extra=0.9,
    pulling_extra=0.82,
    extra_bar=1.03,
    spare_extra=0.48,
    more_trains=1.07,
    more_industries=0.7,
    safety=0.74,
    traffic=0.18,
    train_bar=0.29,
    site_bar=0.58,
    enough_passengers=1.11,
    section_passengers=1.13,
    section_freight=1.93,
    section_traffic=4.38,
)


def weights_for(game: Game) -> Weights:
    """A deck with no track in it is much richer, which changes what every turn is worth."""
    return OWN_TRACK if game.settings.track_supply == "private" else DECK_TRACK
