"""Clearance: whether a train may enter the next Mainline card."""

from typing import NamedTuple

from ..layout import HEADING, OFFICE
from ..refusals import Reason, Refusal
from ..state import Game
from ..train import NOWHERE, Train

DOUBLE_TRACK_FULL = Reason(
    "DOUBLE_TRACK_FULL", "clearance", "{train} is held: the Double Track ahead is full. It goes when a train leaves it."
)
OPPOSING = Reason(
    "OPPOSING_TRAIN",
    "clearance",
    "{train} is held: {other_train} is coming the other way. It goes when that train has left the Subdivision.",
)
FLAGS_AHEAD = Reason(
    "RED_FLAGS",
    "clearance",
    "{train} is held: {other_train}, ahead, is under Red Flags. It goes when that train leaves its card.",
)
SIGNALS_AHEAD = Reason(
    "ABS_SIGNALS",
    "clearance",
    "{train} is held: ABS Signals protect {other_train}, ahead. It goes when that train leaves its card.",
)
DENIED = Reason(
    "DENIED", "clearance", "{train} is held: the Superintendent denied it clearance. It asks again next Stage."
)


class Clearance(NamedTuple):
    """The answer for a train: it is held, or needs a ruling on the trains `ahead`, or with neither is free to go."""

    hold: Refusal | None = None
    ahead: tuple[Train, ...] = ()
    device: str = ""


def card_ahead(game: Game, train: Train) -> int:
    """The Mainline card that a train at an Office, a Division Point or an Interchange's yard would enter."""
    eastbound = train.direction == "east"
    if train.seat != NOWHERE:
        return train.seat + eastbound
    if train.yard != NOWHERE:
        return train.yard
    return 0 if eastbound else game.players


def _whistle_post_beyond(game: Game, index: int, direction: str) -> int | None:
    seat = index - (direction == "west")
    return seat if 0 <= seat < game.players and not game.districts[seat].layout.office.control_point else None


def _trains_ahead(game: Game, train: Train, first: int) -> list[Train]:
    index, found = first, game.trains_on(first)
    if game.mainline[first].card == "doubleTrack":
        toward_whistle_post = _whistle_post_beyond(game, first, train.direction) is not None
        found = [other for other in found if other.direction == train.direction and toward_whistle_post]
    while (seat := _whistle_post_beyond(game, index, train.direction)) is not None:
        index += HEADING[train.direction]
        found += [other for other in game.trains.values() if other.seat == seat and other.at in (OFFICE, None)]
        found += game.trains_on(index)
    return found


def protected(game: Game, train: Train, ahead: Train) -> Refusal | None:
    if ahead.flagged:
        return FLAGS_AHEAD(train=train.id, other_train=ahead.id)
    if ahead.mainline != NOWHERE and "absSignals" in game.mainline[ahead.mainline].modifiers:
        return SIGNALS_AHEAD(train=train.id, other_train=ahead.id)
    return None


def best_device(game: Game) -> str:
    district = game.districts[game.seat_of(game.superintendent)]
    enhancements = game.rules.enhancements
    unused = [
        key
        for key, squares in district.layout.enhanced.items()
        if key in enhancements and enhancements[key].dispatching and len(squares) > district.devices_used.count(key)
    ]
    return max(unused, key=lambda key: enhancements[key].dispatching, default="")


def clearance_for(game: Game, train: Train) -> Clearance:
    first = card_ahead(game, train)
    if game.mainline[first].card == "doubleTrack" and len(game.trains_on(first)) >= game.rules.double_track_trains:
        return Clearance(DOUBLE_TRACK_FULL(train=train.id))
    ahead, device = _trains_ahead(game, train, first), ""
    for other in ahead:
        if other.direction != train.direction:
            device = device or best_device(game)
            if not device or train.card.number >= other.card.number + game.rules.enhancements[device].dispatching:
                return Clearance(OPPOSING(train=train.id, other_train=other.id))
    for other in ahead:
        if hold := protected(game, train, other):
            return Clearance(hold)
    return Clearance(None, tuple(ahead), device)
