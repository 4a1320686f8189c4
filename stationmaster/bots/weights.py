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
    # For rollouts: the worth of a draw beside `draw`, of a rival's Revenue, and the lead needed to overrule `quick`.
    draw_credit: float = 0.7
    rivalry: float = 0.8
    doubt: float = 0.15


DECK_TRACK = Weights(
    draw=0.95,
    draw_fade=0.93,
    draw_when_busy=0.81,
    draw_seen=0.31,
    blind_draw=1.5,
    blind_draw_with_refill=0.31,
    passengers_can_wait=0.12,
    freight_act=1.4,
    freight_can_wait=0.13,
    least_act=0.35,
    job=1.5,
    job_when_busy=0.36,
    clear_track=0.37,
    unknown_train=1.5,
    clear_dump=0.085,
    stock_ahead=0.22,
    blocked_order=0.35,
    busy_order=0.27,
    second_order=0.41,
    same_side=0.81,
    other_side=0.75,
    neighbour=0.13,
    depot=3.9,
    upgrade=2.6,
    later_upgrade=0.61,
    porter=1.0,
    industry=2.7,
    two_way_industry=7.4,
    laborer=0.6,
    siding=1.5,
    spare_track=0.19,
    passenger_train=2.8,
    early_passenger_train=0.48,
    freight_train=1.9,
    early_freight_train=0.45,
    freight_extra=0.76,
    pulling_extra=0.68,
    wasted_coach=0.22,
    spare_extra=0.31,
    more_trains=0.92,
    more_porters=0.68,
    more_industries=0.67,
    safety=0.85,
    train_bar=0.23,
    site_bar=0.4,
    enough_passengers=1.1,
    section_passengers=0.54,
    section_freight=1.4,
    section_traffic=3.1,
    draw_credit=0.3,
)
OWN_TRACK = Weights(
    draw=1.1,
    draw_fade=1.3,
    draw_when_busy=0.98,
    draw_seen=0.27,
    blind_draw=1.7,
    blind_draw_with_refill=0.41,
    passengers_can_wait=0.23,
    freight_act=0.61,
    least_act=0.51,
    job=1.3,
    job_when_busy=0.36,
    clear_track=0.48,
    unknown_train=1.4,
    clear_dump=0.14,
    stock_ahead=0.26,
    blocked_order=0.35,
    busy_order=0.16,
    second_order=0.31,
    same_side=0.52,
    other_side=0.51,
    neighbour=0.13,
    depot=4.5,
    upgrade=3.8,
    later_upgrade=0.81,
    porter=2.0,
    industry=2.2,
    two_way_industry=5.0,
    laborer=0.61,
    siding=0.96,
    spare_track=0.29,
    passenger_train=4.1,
    early_passenger_train=0.35,
    freight_train=1.6,
    early_freight_train=0.67,
    freight_extra=0.96,
    pulling_extra=0.85,
    extra_bar=1.0,
    wasted_coach=0.21,
    spare_extra=0.43,
    more_trains=0.93,
    more_porters=0.56,
    more_industries=0.67,
    safety=0.68,
    traffic=0.16,
    site_bar=0.51,
    enough_passengers=1.3,
    section_passengers=1.1,
    section_freight=2.5,
    section_traffic=4.1,
)


def weights_for(game: Game) -> Weights:
    """A deck with no track in it is much richer, which changes what every turn is worth."""
    return OWN_TRACK if game.settings.track_supply == "private" else DECK_TRACK
