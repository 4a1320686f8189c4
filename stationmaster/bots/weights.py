"""The numbers behind the bots' judgement, tuned by paired games.

Most are roughly in Revenue, for a game with five Days still to run, but only their ratios decide anything.
"""

from typing import NamedTuple

from ..engine.state import Game


class Weights(NamedTuple):
    # What a Draw turn is worth, how that fades as the game runs out, and as other work fills the Day.
    draw: float = 0.95
    draw_fade: float = 0.93
    draw_when_busy: float = 0.81
    draw_seen: float = 0.31
    # A Department's card must beat this, or less if taking it turns up another.
    blind_draw: float = 1.5
    blind_draw_with_refill: float = 0.31
    # What a Freight Agent's act loses for each Stage that it could still wait.
    passengers_can_wait: float = 0.12
    freight_act: float = 1.4
    freight_can_wait: float = 0.13
    least_act: float = 0.35
    # What a spotted car's work is worth, less the turns that it will take from other work; and the share of
    # that which goes to a future car, if the way is left clear for it.
    job: float = 1.5
    job_when_busy: float = 0.36
    clear_track: float = 0.37
    # The cars that a train not yet timetabled is expected to bring; an empty dump; a load stocked before its car comes.
    unknown_train: float = 1.5
    clear_dump: float = 0.085
    stock_ahead: float = 0.22
    # The chance that cars get to an industry which holds finished ones, is still busy, or has others coming.
    blocked_order: float = 0.35
    busy_order: float = 0.27
    second_order: float = 0.41
    # What each stub that is waiting for an industry leaves of the need for another, on its side and on the other.
    same_side: float = 0.81
    other_side: float = 0.75
    # What each industry adds to a site that the same trains work, since one train can fill one and empty another.
    neighbour: float = 0.13
    # Cards. Each `more_` weight is what one of a kind leaves of the worth of the next, or for trains takes from it.
    depot: float = 3.9
    upgrade: float = 2.6
    later_upgrade: float = 0.61
    porter: float = 1.0
    industry: float = 2.7
    two_way_industry: float = 7.4
    laborer: float = 0.6
    siding: float = 1.5
    spare_track: float = 0.19
    passenger_train: float = 2.8
    early_passenger_train: float = 0.48
    freight_train: float = 1.9
    early_freight_train: float = 0.45
    freight_extra: float = 0.76
    pulling_extra: float = 0.68
    extra_bar: float = 0.9
    wasted_coach: float = 0.22
    spare_extra: float = 0.31
    more_trains: float = 0.92
    more_porters: float = 0.68
    more_industries: float = 0.67
    safety: float = 0.85
    # A train is timetabled if it is worth more than the traffic that it adds.
    traffic: float = 0.15
    train_bar: float = 0.23
    # An industry waits in hand for a site at least this good.
    site_bar: float = 0.4
    # Passenger acts a Day, as a share of the coaches to be had, beyond which more trains add nothing.
    enough_passengers: float = 1.1
    # A Second Section needs fares short of that share, or this many jobs, and no more trains out than this.
    section_passengers: float = 0.54
    section_freight: float = 1.4
    section_traffic: float = 3.1
    # For rollouts: the worth of a draw beside `draw`, of a rival's Revenue, and the lead needed to overrule `quick`.
    draw_credit: float = 0.3
    rivalry: float = 0.8
    doubt: float = 0.15


DECK_TRACK = Weights()
OWN_TRACK = Weights(
    draw=1.1,
    draw_fade=1.3,
    draw_when_busy=0.98,
    draw_seen=0.27,
    blind_draw=1.7,
    blind_draw_with_refill=0.41,
    passengers_can_wait=0.23,
    freight_act=0.61,
    freight_can_wait=0.15,
    least_act=0.51,
    job=1.3,
    clear_track=0.48,
    unknown_train=1.4,
    clear_dump=0.14,
    stock_ahead=0.26,
    busy_order=0.16,
    second_order=0.31,
    same_side=0.52,
    other_side=0.51,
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
    safety=0.68,
    traffic=0.16,
    train_bar=0.3,
    site_bar=0.51,
    enough_passengers=1.3,
    section_passengers=1.1,
    section_freight=2.5,
    section_traffic=4.1,
    draw_credit=0.7,
)


def weights_for(game: Game) -> Weights:
    """A deck with no track in it is much richer, which changes what every turn is worth."""
    return OWN_TRACK if game.settings.track_supply == "private" else DECK_TRACK
