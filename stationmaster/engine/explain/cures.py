"""A refusal names the usual cure. Where that can't be done on this board, what is awaited is said instead."""

from collections.abc import Callable, Collection
from functools import cache
from typing import Any

from ..layout import OFFICE, OPPOSITE, Square
from ..refusals import Reason, Refusal
from ..rules import arriving, freight, freight_agent, mainline, passengers, routes, switching, workers, yards
from ..state import Game
from ..train import Train
from ..vehicles import LOADED
from . import ways

# A panel is waiting, and saying what is awaited is true however the search would have ended.
_MOST_TRIES = 300

# Cures that take a card or a train that may never come.
_AWAITED = {
    freight_agent.WHISTLE_POST: "It waits for a Depot card to be played on it.",
    passengers.NOT_A_TERMINAL: "The Porters wait for another train, or for the Office to become a Terminal.",
    passengers.NO_EMPTY_COACH: "Boarding waits for a train with one.",
    passengers.NO_LOADED_COACH: "Detraining waits for a train with a loaded coach.",
    workers.LOADED_HERE: "It waits for a train to take it on.",
}
_TO_BE_CLEARED = "It waits for a train that can clear that track."


def cause_of(sentences: str) -> str:
    return sentences.partition(". ")[0].removesuffix(".") + "."


@cache
def _with_cure(reason: Reason, cure: str) -> Reason:
    return Reason(reason.code, reason.rule, f"{cause_of(reason.template)} {cure}".rstrip())


def instead(refusal: Refusal, cure: str, **details: Any) -> Refusal:
    """The same cause, with another cure."""
    return _with_cure(refusal.reason, cure)(**refusal.details | details)


def can_switch(game: Game, seat: int, ids: Collection[str], done: Callable[[Game], object]) -> bool:
    return bool(ids and ways.can_switch(ways.with_unlimited_moves(game, seat), ids, done, most_tries=_MOST_TRIES))


def for_train(game: Game, train: Train, hold: Refusal) -> Refusal:
    id, seat = train.id, train.seat
    match hold.reason:
        case mainline.OFF_THE_OFFICE if not can_switch(game, seat, [id], lambda then: then.trains[id].at == OFFICE):
            return _way_home(game, train, hold)
        case mainline.NOT_MADE_UP if not can_switch(game, seat, [id], lambda then: then.trains[id].made_up):
            if train.card.no_switching:
                return instead(hold, "It does no switching, so it would wait for ever.")
            return instead(hold, "It waits until it can be switched to where its cars can be set out.")
        case mainline.HOTBOX if not can_switch(game, seat, [id], lambda then: not then.trains[id].hotbox):
            return instead(hold, "It waits {count:step}.")
        case mainline.WAY_OUT_FOULED if not _can_clear(game, seat, train.direction):
            return instead(hold, _TO_BE_CLEARED)
        case arriving.TRACK_FOULED if not _can_clear(game, seat, OPPOSITE[train.direction]):
            return instead(hold, _TO_BE_CLEARED)
    return hold


def _can_clear(game: Game, seat: int, side: str) -> bool:
    track, ids = game.districts[seat].layout.running_track(side), [train.id for train in game.trains_in(seat)]
    return can_switch(game, seat, ids, lambda then: arriving.first_fouled(then, seat, track) is None)


def _way_home(game: Game, train: Train, hold: Refusal) -> Refusal:
    assert train.at is not None
    district = game.districts[train.seat]
    way = ways.rails_home(district.layout, train.at)
    if way is None:
        return instead(hold, "It waits for track that leads back there.")
    if train.derailed_until >= game.now:
        return instead(hold, "It is derailed, and waits until it is back on the rails.")
    for at in way:
        barred = routes.check_enter(game, train.seat, at)
        if barred and barred.reason is routes.OFFICE_FULL:
            return instead(hold, "It waits for a free A/D track.")
        if barred and barred.reason is routes.MEN_AT_WORK:
            return instead(hold, "It waits for the sign at {blocker} to be clear.", blocker=at)
        if barred and at != train.at:
            return instead(
                hold, "It waits for {other_train} to get out of its way.", other_train=barred.details["train"]
            )
    cars = next((at for at in (*way, train.at) if at in district.cars), None)
    if cars is None:
        return instead(hold, "It waits to be switched back there.")
    return instead(hold, "It waits for the cars at {blocker} to be out of its way.", blocker=cars)


def for_facility(game: Game, at: Square, refusal: Refusal) -> Refusal:
    """The refusal with a cure that suits this facility, in the acting player's district."""
    match refusal.reason:
        case freight.NO_LOAD | passengers.NO_PASSENGERS:
            shortages = [yards.check_in_yard(game, LOADED[kind]) for kind in game.district.layout.facilities[at].kinds]
            if all(shortages) and (short := shortages[0]):
                cure = "Stocking waits for {car:a}, and the Division Yard has none. "
                return instead(
                    refusal, cure + "Classification holds {count}, and used cars return {when}.", **short.details
                )
        case freight.NO_EMPTY_SPOTTED | freight.NO_LOAD_SPOTTED:
            return instead(refusal, _spotting(game, at))
        case freight.TRAIN_ON_TRACK:
            return _pulling_clear(game, at, refusal)
    return instead(refusal, _AWAITED[refusal.reason]) if refusal.reason in _AWAITED else refusal


def _spotting(game: Game, at: Square) -> str:
    district = game.district
    if district.boxes_at(at).men_at_work and not game.train_at(game.seat, at):
        return "No train can bring one while a load is on the sign. Have the Freight Agent unjam it."
    if ways.rails_home(district.layout, at) is None:
        return "It waits for track that joins it to the Office."
    if len(district.cars.get(at, ())) >= game.rules.card_cars:
        return "The card is full, so it waits for a train to take a car away and set one out."
    return "It waits for a train to set one out there, and move away."


def _pulling_clear(game: Game, at: Square, refusal: Refusal) -> Refusal:
    twin, id = ways.with_unlimited_moves(game, game.seat), refusal.details["train"]
    runs = [
        switching.run_for(twin, move)
        for move in switching.moves(twin)
        if move.train == id and switching.check_move(twin, move) is None
    ]
    if any(not run.own_cut for run in runs):
        return refusal
    if runs:
        return instead(
            refusal, "Every way out couples cars again, so it waits for one to be pushed in ahead of the engine."
        )
    return instead(refusal, "It can't move now, so the work waits until it can.")
