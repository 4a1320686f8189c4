"""The numbers behind the bots' judgement, tuned by paired games.

Most are roughly in Revenue, for a game with five Days still to run, but only their ratios decide anything.
"""

from typing import NamedTuple

from ...engine.state import Game


class Weights(NamedTuple):
    # What a Draw turn is worth, how that fades as the game runs out, and as other work fills the Day.
    draw: float = 0.63
    draw_fade: float = 0.85
    draw_when_busy: float = 0.77
    draw_seen: float = 0.32
    # What a Switch turn must gain besides, while there is still time for a card to pay.
    switch_turn: float = 0.0
    # A Department's card must beat this, or less if taking it turns up another.
    blind_draw: float = 1.8
    blind_draw_with_refill: float = 0.34
    # What a Freight Agent's act loses for each Stage that it could still wait.
    passengers_can_wait: float = 0.13
    freight_act: float = 1.1
    freight_can_wait: float = 0.11
    least_act: float = 0.3
    # What a spotted car's work is worth, less the turns that it will take from other work; and the share of
    # that which goes to a future car, if the way is left clear for it.
    job: float = 1.5
    job_when_busy: float = 0.33
    clear_track: float = 0.38
    # The cars that a train not yet timetabled is expected to bring; an empty dump; a load stocked before its car comes.
    unknown_train: float = 1.2
    clear_dump: float = 0.098
    stock_ahead: float = 0.17
    # The chance that cars get to an industry which holds finished ones, is still busy, or has others coming.
    blocked_order: float = 0.13
    busy_order: float = 0.2
    second_order: float = 0.4
    # What each stub that is waiting for an industry leaves of the need for another, on its side and on the other.
    same_side: float = 0.79
    other_side: float = 0.77
    # What each industry adds to a site that the same trains work, since one train can fill one and empty another.
    neighbour: float = 0.11
    # Cards. Each `more_` weight is what one of a kind leaves of the worth of the next, or for trains takes from it.
    depot: float = 4.6
    upgrade: float = 3.2
    later_upgrade: float = 0.56
    porter: float = 0.93
    industry: float = 2.7
    two_way_industry: float = 6.9
    laborer: float = 0.53
    siding: float = 1.5
    spare_track: float = 0.19
    passenger_train: float = 2.8
    early_passenger_train: float = 0.61
    freight_train: float = 1.6
    early_freight_train: float = 0.61
    freight_extra: float = 0.78
    pulling_extra: float = 0.57
    extra_bar: float = 1.1
    wasted_coach: float = 0.17
    spare_extra: float = 0.37
    more_trains: float = 0.94
    more_porters: float = 0.77
    more_industries: float = 0.68
    safety: float = 0.82
    # What sets some cards apart from their kind, and what each industry leaves of a train that can serve none.
    express: float = 1.0
    heavy_freight: float = 1.0
    power_plant: float = 1.0
    grocers: float = 1.0
    wrong_way: float = 1.0
    # What an Extra's fare is worth, beside a job that it brings.
    extra_fare: float = 1.0
    # A train is timetabled if it is worth more than the traffic that it adds.
    traffic: float = 0.16
    train_bar: float = 0.19
    # An industry waits in hand for a site at least this good.
    site_bar: float = 0.29
    # Passenger acts a Day, as a share of the coaches to be had, beyond which more trains add nothing.
    enough_passengers: float = 1.0
    # A Second Section needs fares short of that share, or this many jobs, and no more trains out than this.
    section_passengers: float = 0.5
    section_freight: float = 1.7
    section_traffic: float = 3.4
    # The jobs that an industry does in a Day, and the chance that one in hand, or a copy unseen, is built in time.
    jobs_a_day: float = 1.5
    industry_in_hand: float = 0.77
    industry_to_come: float = 0.048
    # A car's cost if the yard has fewer of its opposite, how much further empty boxcars go, and how much costs count.
    surplus_car: float = 0.34
    spare_boxcars: float = 1.4
    car_cost: float = 0.92
    # An exchange of cars: its second turn, the chance that one delivers an order or a later train's cars, and the
    # share of a stub's worth that goes to a straight beyond the turnouts, or to track behind an industry.
    second_turn: float = 0.28
    exchange_order: float = 0.78
    exchanged: float = 0.29
    lead: float = 0.12
    tail: float = 0.085
    # A site behind another industry, beside a stub of its own.
    behind_industry: float = 0.1
    # What a Draw turn gains by laying a piece from the supply, and by laying one that an industry in hand waits for.
    draw_to_lay: float = 0.1
    draw_to_site: float = 0.3
    # A piece that is worth less than this share of a stub is laid only when the card drawn is of no use yet.
    track_bar: float = 0
    # Stocking or clearing the Office at the last moment, and long before.
    office_act: float = 1.2
    least_office_act: float = 0.33
    # The share of a haul's pay that goes to a job with this many Stages left, and to a load left for a later train.
    haul_to_come: float = 0.3
    haul_lead: float = 7
    left_to_haul: float = 0.3
    # What each step of a Switch turn costs. Of two lines that end alike, the shorter wins.
    switch_step: float = 0.001
    # For rollouts: the worth of a draw beside `draw`, and of a rival's Revenue.
    draw_credit: float = 0.3
    rivalry: float = 0.8
    # The share of a solitaire rollout's worth that is settled at each Stage after its first Day, early in the game.
    discount: float = 0.2
    # The lead needed to overrule `quick`: at the end of the game, more with all of it to play, and against rivals.
    doubt: float = 0.03
    early_doubt: float = 0.35
    doubt_with_rivals: float = 0.15


DECK_TRACK = Weights()
OWN_TRACK = Weights(
    draw=1.0,
    draw_fade=1.4,
    draw_when_busy=1.2,
    draw_seen=0.24,
    switch_turn=0.18,
    blind_draw=1.9,
    blind_draw_with_refill=0.24,
    passengers_can_wait=0.23,
    freight_act=0.66,
    freight_can_wait=0.13,
    least_act=0.31,
    job=1.6,
    job_when_busy=0.29,
    clear_track=0.7,
    unknown_train=1.1,
    clear_dump=0.17,
    stock_ahead=0.14,
    blocked_order=0.076,
    busy_order=0.14,
    second_order=0.44,
    same_side=0.53,
    other_side=0.52,
    neighbour=0.047,
    depot=4.5,
    upgrade=3.0,
    later_upgrade=0.72,
    porter=1.8,
    industry=1.3,
    two_way_industry=4.2,
    laborer=0.71,
    siding=1.3,
    spare_track=0.28,
    passenger_train=5.1,
    early_passenger_train=0.35,
    freight_train=2.0,
    early_freight_train=0.68,
    freight_extra=1.1,
    pulling_extra=0.97,
    extra_bar=0.84,
    wasted_coach=0.072,
    spare_extra=0.24,
    more_trains=0.85,
    more_porters=0.49,
    more_industries=0.7,
    safety=1.2,
    express=0.15,
    heavy_freight=1.6,
    power_plant=1.1,
    grocers=0.53,
    wrong_way=0.71,
    extra_fare=0.76,
    traffic=0.21,
    train_bar=0.34,
    site_bar=0.41,
    enough_passengers=1.4,
    section_passengers=0.98,
    section_freight=2.9,
    section_traffic=4.7,
    jobs_a_day=1.2,
    industry_in_hand=0.75,
    industry_to_come=0.037,
    surplus_car=0.31,
    spare_boxcars=1.9,
    car_cost=0.64,
    second_turn=0.42,
    exchange_order=0.44,
    exchanged=0.36,
    lead=0.11,
    tail=0.13,
    behind_industry=0.073,
    draw_to_lay=0.096,
    draw_to_site=0.34,
    office_act=1.5,
    least_office_act=0.51,
    draw_credit=0.7,
)


AT_WORK = OWN_TRACK._replace(track_bar=2, express=1.0, switch_step=0.12, job=2.4, office_act=0.9)

# A second set of weights, as multiples of the first: keener on freight, and so lucky in different places.
_SECOND_OPINION = {
    "draw": 0.7, "draw_credit": 1.43, "least_act": 1.4, "least_office_act": 0.82, "passengers_can_wait": 0.74,
    "freight_can_wait": 0.62, "section_freight": 0.67, "section_passengers": 1.17, "car_cost": 0.46, "busy_order": 2.1,
    "blocked_order": 3.3, "extra_bar": 1.12,
}  # fmt: skip
_SECOND_DECK_TRACK, _SECOND_OWN_TRACK, _SECOND_AT_WORK = (
    usual._replace(**{name: getattr(usual, name) * factor for name, factor in _SECOND_OPINION.items()})
    for usual in (DECK_TRACK, OWN_TRACK, AT_WORK)
)


class SecondOpinionGame(Game):
    """An imagined game that is played by the second set of weights."""

    __slots__ = ()


def weights_for(game: Game) -> Weights:
    """The weights for this game. A deck with no track in it is much richer, which changes what every turn is worth."""
    if game.settings.house_rules and game.settings.value("dealtOpening"):
        return _SECOND_AT_WORK if type(game) is SecondOpinionGame else AT_WORK
    if game.settings.track_supply == "private":
        return _SECOND_OWN_TRACK if type(game) is SecondOpinionGame else OWN_TRACK
    return _SECOND_DECK_TRACK if type(game) is SecondOpinionGame else DECK_TRACK
