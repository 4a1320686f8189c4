"""What will go wrong if nothing changes. It plays the seat's view forward, and so draws no card and rolls no die."""

from contextlib import suppress

from .. import phases, play, words
from ..cards.numbers import STAGES
from ..events import Event
from ..layout import OFFICE
from ..moves import Move
from ..refusals import Reason, Refusal
from ..rules import arriving, mainline
from ..state import Game
from ..train import NOWHERE
from ..view import SeatView
from .history import COLLISIONS

_COST = "That costs you {amount} Revenue."
_COMING = {
    "hitAtOffice": Reason(
        "COLLISION", "arriving", "{train} will find every A/D track taken, and collide with {other_train}. " + _COST
    ),
    "hitTrain": Reason("COLLISION", "arriving", "{train} will collide with {other_train} at {blocker}. " + _COST),
    "hitCars": Reason("COLLISION", "arriving", "{train} will collide with the cars left at {blocker}. " + _COST),
    "rearEnded": Reason("COLLISION", "collisions", "{train} will collide with {other_train} on the {card}. " + _COST),
    "expediteFault": Reason("EXPEDITE_FAULT", "trains", "{train} is expedited, and is away from the Office. " + _COST),
}
FLAGS_CAN_SAVE = Reason("RED_FLAGS", "arriving", "You will be asked first whether to stop it with your Red Flags.")
CARS_ON_THE_MAIN = Reason(
    "TRACK_FOULED", "arriving", "Cars stand on the Running Track at {blocker}, where an arriving train would hit them."
)

# The careful answer to each question: no follower goes, and a Yard Office is used.
_ANSWERS = {
    "clearance": Move("mainline.clearance", allow=False),
    "yardOffice": Move("mainline.yardOffice", allow=True),
    "redFlags": Move("mainline.redFlags", allow=False),
}
# Long enough for a follower to cross the longest card and arrive.
_FOLLOWING_STAGES = 5


class _FarEnough(Exception):
    pass


def _play_forward(view: SeatView, first: Move | None, stages: int) -> list[Event]:
    """Events to the end of this many Stages' Mainline phases, while nobody does anything that they don't have to."""
    game, events, last = view.copy(), [], view.now + stages - 1

    def listen(now: Game, event: Event) -> None:
        if now.phase == "cargo" and now.now == last:
            raise _FarEnough
        events.append(event)

    game.listener, move = listen, first
    # Where an Extra starts is still its player's choice.
    game.due = {number: player for number, player in game.due.items() if player == NOWHERE}
    with suppress(_FarEnough):
        while not game.result:
            if move := move or _passive(game):
                play.apply(game, move)
            else:
                game.end_turn()
                phases.run(game)
            move = None
    return events


def _passive(game: Game) -> Move | None:
    return play.legal_moves(game)[0] if game.asking == "cars" else _ANSWERS.get(game.asking)


def _exposed(view: SeatView) -> bool:
    """A cheap test that spares most turns the playing forward. No train enters a card unless its way is clear."""
    if arriving.due_at(view, view.seat) or any(train.at != OFFICE for train in view.trains_in(view.seat)):
        return True
    running = [(train.mainline, train.direction) for train in view.trains.values() if train.mainline != NOWHERE]
    return view.player == view.superintendent and len(set(running)) < len(running)


def dangers(view: SeatView) -> list[Refusal]:
    """The collisions and fines that the acting player will be charged this Stage, if the turn ends now."""
    if view.phase != "localOps" or not _exposed(view):
        return []
    found = [
        _COMING[event.kind](**event.details, blocker=event.details.get("at"))
        for event in _play_forward(view, None, 1)
        if event.kind in _COMING and event.details["player"] == view.player
    ]
    if "redFlags" in view.hand and any(danger.rule == "arriving" for danger in found):
        found.append(FLAGS_CAN_SAVE())
    return found


def stranded(view: SeatView) -> list[Refusal]:
    """What the acting player's switching has left in a bad place."""
    holds = (mainline.hold_in_district(view, train) for train in view.trains_in(view.seat))
    found = [hold for hold in holds if hold and hold.code in ("OFF_THE_OFFICE", "NOT_MADE_UP", "TRACK_FOULED")]
    return found + [CARS_ON_THE_MAIN(blocker=at) for at in sorted(view.district.cars) if at[1] == 0 and at != OFFICE]


def risk_of_allowing(view: SeatView) -> str | None:
    """The collision that lies ahead of the train asking for clearance, if one does."""
    train = mainline.stepping(view).id
    for event in _play_forward(view, Move("mainline.clearance", allow=True), _FOLLOWING_STAGES):
        if event.kind in COLLISIONS and train in (event.details["train"], event.details["other_train"]):
            stages = (event.day - view.day) * STAGES + event.stage - view.stage
            when = f"in {words.counted(stages, 'Stage')}, unless something changes" if stages else "at once"
            what = "cars" if event.kind == "hitCars" else "{other_train}"
            where = "on the {card}" if event.kind == "rearEnded" else "as it arrives"
            who = "you" if event.details["player"] == view.player else "that district's player"
            sentence = f"{{train}} would collide with {what} {where} {when}, costing {who} {{amount}} Revenue."
            return words.say(sentence, event.details)
    return None
