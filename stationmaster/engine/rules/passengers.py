"""Porters board and detrain passengers."""

from collections.abc import Iterable, Sequence, Set

from .. import words
from ..layout import OFFICE
from ..moves import Move, cached_move
from ..refusals import Reason, Refusal
from ..state import Game
from ..train import Train
from ..vehicles import EMPTY, LOADED, LOADS, Vehicle
from . import freight_agent, workers, yards
from .rule import (
    Candidates,
    Check,
    Effect,
    MoveType,
    by_name,
)

NO_TRAIN_AT_OFFICE = Reason(
    "NO_TRAIN_AT_OFFICE", "passengers", "Porters work only a train at your Office. Bring it there."
)
NOT_A_TERMINAL = Reason(
    "NOT_A_TERMINAL", "trains", "{train} takes passengers only at a Terminal. Upgrade your Office to one."
)
NO_PASSENGER_WORK = Reason(
    "NO_PASSENGER_WORK", "trains", "{train} carries no paying passengers. Wait for another train."
)
NO_PASSENGERS = Reason(
    "NO_PASSENGERS",
    "passengers",
    "No passengers are waiting to board. Have the Freight Agent stock the Office's green box.",
)
NO_EMPTY_COACH = Reason(
    "NO_EMPTY_COACH", "passengers", "{train} has no empty coach. Detrain one, or make up trains with empties."
)
NO_LOADED_COACH = Reason(
    "NO_LOADED_COACH", "passengers", "{train} has no passengers to detrain. Make up trains with loaded coaches."
)
NO_EMPTY_COACH_IN_YARD = Reason(
    "NO_EMPTY_COACH_IN_YARD",
    "yards",
    "Detraining takes an empty coach from the Division Yard, which has none. "
    "Classification holds {count}, and used cars return {when}.",
)

_EMPTY_COACH = EMPTY["coach"]


def _at_office_with(move_type: str, coaches: Set[Vehicle]) -> Candidates:
    def candidates(game: Game) -> Iterable[Move]:
        found = []
        for train in game.trains.values():
            if train.at == OFFICE and train.seat == game.seat and not coaches.isdisjoint(train.row):
                found.append(cached_move(move_type, train=train.id))
        return found

    return candidates


def _check_platform(game: Game, id: str) -> Refusal | None:
    train = game.trains.get(id)
    if train is None or train.seat != game.seat or train.at != OFFICE:
        return NO_TRAIN_AT_OFFICE()
    if train.card.no_passenger_work:
        return NO_PASSENGER_WORK(train=id)
    if refusal := workers.check_worker(game, OFFICE):
        return refusal
    return NOT_A_TERMINAL(train=id) if train.card.terminals_only and game.district.layout.tier != "terminal" else None


def _paid(game: Game, kind: str, train: Train) -> None:
    amount = game.settings.passenger_per_coach
    game.earn(game.player, amount, "passengers")
    workers.worked(game, kind, OFFICE, train=train.id, amount=amount)


def check_board(game: Game, move: Move) -> Refusal | None:
    if refusal := _check_platform(game, move.train):
        return refusal
    if not game.district.boxes_at(OFFICE).green:
        return NO_PASSENGERS()
    return None if _EMPTY_COACH in game.trains[move.train].row else NO_EMPTY_COACH(train=move.train)


def board(game: Game, move: Move) -> None:
    train, boxes = game.trains[move.train], game.district.boxes_at(OFFICE)
    game.district.fill(OFFICE, boxes.with_green(boxes.green[1:]))
    yards.put_away(game, [train.swap(train.row.index(_EMPTY_COACH), boxes.green[0].marked(game.seat))])
    _paid(game, "boarded", train)


def _arriving_coaches(game: Game, train: Train) -> list[int]:
    return [place for place, car in enumerate(train.row) if car.unmarked is LOADED["coach"] and car.mark != game.seat]


def check_detrain(game: Game, move: Move) -> Refusal | None:
    if refusal := _check_platform(game, move.train):
        return refusal
    train = game.trains[move.train]
    if not _arriving_coaches(game, train):
        from_here = LOADED["coach"].marked(game.seat) in train.row
        return workers.LOADED_HERE(kind="coach") if from_here else NO_LOADED_COACH(train=train.id)
    return workers.check_red_slot(game, OFFICE) or yards.check_in_yard(game, _EMPTY_COACH, NO_EMPTY_COACH_IN_YARD)


def detrain(game: Game, move: Move) -> None:
    train, boxes = game.trains[move.train], game.district.boxes_at(OFFICE)
    coach = train.swap(_arriving_coaches(game, train)[0], yards.take(game, _EMPTY_COACH))
    game.district.fill(OFFICE, boxes.with_red((*boxes.red, coach)))
    _paid(game, "detrained", train)


def _act(name: str, coaches: Set[Vehicle], check: Check, effect: Effect, verb: str) -> MoveType:
    def label(game: Game, move: Move, names: Sequence[str]) -> str:
        return f"{verb} {words.train(move.train)} (+{game.settings.passenger_per_coach})"

    candidates = _at_office_with(name, coaches)
    return MoveType(name, ("cargo",), ("train",), candidates, check, effect, label, freight_agent.facility_prefix)


MOVE_TYPES = by_name(
    _act("porter.board", {_EMPTY_COACH}, check_board, board, "Board"),
    _act("porter.detrain", LOADS["coach"], check_detrain, detrain, "Detrain"),
)
