"""Why is nothing moving? Each held train and idle facility, with the check that stops it."""

from typing import NamedTuple

from .. import words
from ..cards.facilities import SIGN_BOXES
from ..layout import OFFICE, Square
from ..moves import Move
from ..refusals import Reason, Refusal
from ..rules import arriving, clearance, freight, freight_agent, mainline, make_up, passengers, workers
from ..state import Game, Turn
from ..train import NOWHERE, Train
from . import cures

NEEDS_RULING = Reason(
    "NEEDS_RULING", "clearance", "{train} has {trains} ahead. It goes when the Superintendent allows it."
)
_DEADLOCK = "{train} is held by {other_train}, which can't leave either. "
DEADLOCK = Reason("OPPOSING_TRAIN", "clearance", _DEADLOCK + "Switch {other_train} off its Office onto a siding.")
DEADLOCK_WITH_NO_SIDING = Reason(
    "OPPOSING_TRAIN",
    "clearance",
    _DEADLOCK + "It waits for that train to get clear, or for its Whistle Post to be upgraded.",
)
NO_COACHES_HERE = Reason(
    "NO_TRAIN_AT_OFFICE", "passengers", "No train with a coach is at the Office. Porters work when one arrives."
)

# Causes that pass with time. Anything else stays until a player acts.
_PASSING = frozenset(
    {
        "STARTING", "OUTLAWED", "SPEECHES", "DERAILED", "HOTBOX", "DOUBLE_TRACK_FULL", "OPPOSING_TRAIN", "RED_FLAGS",
        "ABS_SIGNALS", "NEEDS_RULING", "NO_FREE_TRACK", "NO_FREE_TRAY", "STILL_RUNNING", "NO_TRAIN_AT_OFFICE",
        "NOT_IN_YARD", "NO_EMPTY_COACH_IN_YARD", "NO_EMPTY_COACH", "NO_LOADED_COACH", "NO_PASSENGER_WORK",
    }
)  # fmt: skip


class Idle(NamedTuple):
    name: str
    causes: tuple[Refusal, ...]

    @property
    def stuck(self) -> bool:
        return not any(map(_passes, self.causes))


def _passes(cause: Refusal) -> bool:
    """A shortage of cars says `when` it ends."""
    return (cause.code in _PASSING or "when" in cause.details) and cause.reason not in (
        DEADLOCK,
        DEADLOCK_WITH_NO_SIDING,
    )


def _hold(game: Game, train: Train) -> Refusal | None:
    if train.at_limits:
        return arriving.obstacle(game, train)
    if train.mainline != NOWHERE:
        ahead = mainline.train_in_region(game, train, train.mainline, train.left - 1) if train.left > 1 else None
        return clearance.protected(game, train, ahead) if ahead else None
    if train.at is not None and (hold := mainline.hold_in_district(game, train)):
        return hold
    ruling = clearance.clearance_for(game, train)
    if ruling.ahead:
        return NEEDS_RULING(train=train.id, trains=tuple(other.id for other in ruling.ahead))
    return ruling.hold


def why_held(game: Game, train: Train) -> Refusal | None:
    hold = link = _hold(game, train)
    if hold is None or hold.code != "OPPOSING_TRAIN":
        return hold and cures.for_train(game, train, hold)
    waiting = {train.id}
    while link and link.code == "OPPOSING_TRAIN" and link.details["other_train"] not in waiting:
        waiting.add(link.details["other_train"])
        link = _hold(game, game.trains[link.details["other_train"]])
    if link and (link.code == "OPPOSING_TRAIN" or link.code not in _PASSING):
        other = game.trains[hold.details["other_train"]]
        return (DEADLOCK if _has_a_siding(game, other) else DEADLOCK_WITH_NO_SIDING)(**hold.details)
    return hold


def _has_a_siding(game: Game, train: Train) -> bool:
    def aside(then: Game) -> bool:
        return (then.trains[train.id].at or OFFICE)[1] != 0

    return train.at == OFFICE and cures.can_switch(game, train.seat, [train.id], aside)


def held_trains(game: Game) -> list[Idle]:
    """The trains that can't go on, in the order in which they step."""
    holds = {id: why_held(game, game.trains[id]) for id in mainline.in_step_order(game)}
    return [Idle(words.train(id), (hold,)) for id, hold in holds.items() if hold]


def trains_not_made_up(game: Game) -> list[Idle]:
    due = [game.rules.trains_by_number[number] for number in sorted(game.due)]
    return [Idle(card.name, (wait,)) for card in due if (wait := make_up.why_not_made_up(game, card))]


def _at_work(game: Game, seat: int) -> Game:
    """The game as that district's workers would find it at the start of a Cargo turn."""
    twin = game.share_as(Game)
    twin.seat, twin.turn = seat, Turn()
    return twin


def _platform(game: Game) -> list[Refusal | None]:
    if whistle_post := freight_agent.check_facility(game, OFFICE):
        return [whistle_post]
    acts = [
        Move(act, train=train.id)
        for train in game.trains_at(game.seat, OFFICE)
        if any(car.kind == "coach" for car in train.row)
        for act in passengers.MOVE_TYPES
    ]
    if acts:
        return [game.rules.move_types[act.type].check(game, act) for act in acts]
    unstocked = [] if game.district.boxes_at(OFFICE).green else [passengers.NO_PASSENGERS()]
    return [NO_COACHES_HERE(), *unstocked, *filter(None, [workers.check_red_slot(game, OFFICE)])]


def _industry(game: Game, at: Square) -> list[Refusal | None]:
    facility, sign = game.district.layout.facilities[at], game.district.boxes_at(at).sign
    acts = [Move("laborer.advance", at=at, box=box) for box, load in zip(SIGN_BOXES, sign, strict=True) if load]
    starts = [act for act, slots in (("startLoad", facility.green), ("beginUnload", facility.red)) if slots]
    fresh = [Move(f"laborer.{act}", at=at, car=kind) for act in starts for kind in facility.kinds]
    refusals = [game.rules.move_types[act.type].check(game, act) for act in acts + fresh]
    return refusals[: len(acts)] if acts and all(refusals) else refusals


def why_idle(game: Game, seat: int, at: Square) -> tuple[Refusal, ...]:
    """Why a facility's workers have nothing to do. Empty if one has."""
    twin = _at_work(game, seat)
    refusals = _platform(twin) if at == OFFICE else _industry(twin, at)
    if not all(refusals):
        return ()
    # A load that waits behind another moves when that one does, and that one's cause is here too.
    causes = (cause for cause in refusals if cause and cause.reason is not freight.BOX_OCCUPIED)
    return tuple(dict.fromkeys(cures.for_facility(twin, at, cause) for cause in causes))


def idle_facilities(game: Game, seat: int) -> list[Idle]:
    return [
        Idle(game.rules.names[facility.card], causes)
        for at, facility in game.districts[seat].layout.facilities.items()
        if (causes := why_idle(game, seat, at))
    ]
