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
    safety: float = 0.7
    # A train is timetabled if it is worth more than the traffic that it adds.
    traffic: float = 0.15
    train_bar: float = 0.3
    # An industry waits in hand for a site at least this good.
    site_bar: float = 0.45
    # Passenger acts a Day, as a share of the coaches to be had, beyond which more trains add nothing.
    enough_passengers: float = 1.2
    section_passengers: float = 1.0
    section_traffic: float = 2.5


DECK_TRACK = Weights()
OWN_TRACK = Weights(draw=1.2, upgrade=3.0, porter=2.5, blind_draw=1.2, blind_draw_with_refill=1.0)


def weights_for(game: Game) -> Weights:
    """A deck with no track in it is much richer, which changes what every turn is worth."""
    return OWN_TRACK if game.settings.track_supply == "private" else DECK_TRACK
