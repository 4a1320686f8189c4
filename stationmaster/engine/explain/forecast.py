"""What will go wrong if nothing changes. It plays the seat's view forward, and so draws no card and rolls no die."""

from collections.abc import Sequence

from .. import phases, play, words
from ..events import Event
from ..layout import OFFICE
from ..moves import Move
from ..refusals import Reason, Refusal
from ..rules import arriving, freight_agent, mainline
from ..rules.local_operations import CHOICES
from ..state import Game
from ..train import NOWHERE
from ..view import SeatView
from . import cures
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
RULING_CAN_SAVE = Reason("NEEDS_RULING", "clearance", "The Superintendent can still prevent it, by {ruling} {train}.")
LAST_CHANCE = Reason("LAST_CHANCE", "switching", "After this you can't move a train again in this turn.")
WILL_CATCH_UP = Reason(
    "COLLISION",
    "collisions",
    "{train} will collide with {other_train} on the {card} in {count:Stage}, unless something changes. " + _COST,
)

_ALLOW = Move("mainline.clearance", allow=True)
# The careful answer to each question: no follower goes, and a Yard Office is used.
_ANSWERS = {
    "clearance": Move("mainline.clearance", allow=False),
    "yardOffice": Move("mainline.yardOffice", allow=True),
    "redFlags": Move("mainline.redFlags", allow=False),
}
_STRANDED = ("OFF_THE_OFFICE", "NOT_MADE_UP", "TRACK_FOULED")
_ENDS_TURN = frozenset({"draw.end", "switch.end", *freight_agent.MOVE_TYPES})
# Long enough for a follower to cross the longest card and arrive.
_FOLLOWING_STAGES = 5


def _step(game: Game, move: Move | None = None) -> list[Event]:
    """Make the move; or with none, let whoever is asked do nothing that they don't have to."""
    events: list[Event] = []
    game.listener = lambda _, event: events.append(event)
    if move := move or (play.legal_moves(game)[0] if game.asking == "cars" else _ANSWERS.get(game.asking)):
        play.apply(game, move)
    else:
        # Where an Extra starts is still its player's choice, so it is left out.
        game.make_up = None
        game.end_turn()
        phases.run(game)
    return events


def _charges(game: Game, player: int, move: Move | None = None) -> list[Refusal]:
    """Take a step, and give what the player is charged in it."""
    return [
        _COMING[event.kind](**event.details | {"rules": game.rules}, blocker=event.details.get("at"))
        for event in _step(game, move)
        if event.kind in _COMING and event.details["player"] == player
    ]


def _cost(found: list[Refusal]) -> int:
    return sum(danger.details.get("amount", 0) for danger in found)


def _outlook(start: Game, player: int, move: Move | None = None) -> list[Refusal]:
    """The player's charges from this move to the end of the Mainline phase, if their later answers are the best."""
    game = start.copy()
    found = _charges(game, player, move)
    while game.now == start.now and game.phase != "cargo" and not game.result:
        mine = game.player == player
        if game.asking == "clearance" or (game.asking == "yardOffice" and mine):
            return found + _either_answer(game, player)
        flags = [FLAGS_CAN_SAVE()] if game.asking == "redFlags" and mine else []
        found += _charges(game, player)
        found += [note for note in flags if note not in found]
    return found


def _either_answer(game: Game, player: int) -> list[Refusal]:
    """The better outlook if the question is the player's own, and else the worse."""
    outlooks = {move.allow: _outlook(game, player, move) for move in play.legal_moves(game)}
    better = _cost(outlooks[True]) < _cost(outlooks[False])
    if game.player == player:
        return outlooks[better]
    worse = outlooks[not better]
    if worse and not outlooks[better]:
        return [*worse, RULING_CAN_SAVE(ruling="clearing" if better else "holding", train=mainline.stepping(game).id)]
    return worse


def _exposed(game: Game) -> bool:
    """A cheap test that spares most clicks the playing forward. No train enters a card unless its way is clear."""
    due = arriving.due_at(game, game.seat)
    if due and (len(due) > game.free_tracks(game.seat) or any(arriving.obstacle(game, train) for train in due)):
        return True
    if any(train.at != OFFICE and train.expedited for train in game.trains_in(game.seat)):
        return True
    running = [(train.mainline, train.direction) for train in game.trains.values() if train.mainline != NOWHERE]
    return game.player == game.superintendent and len(set(running)) < len(running)


def dangers(view: SeatView) -> list[Refusal]:
    """The collisions and fines that the acting player will be charged this Stage, if the turn ends now."""
    return _outlook(view, view.player) if view.phase == "localOps" and _exposed(view) else []


def stranded(view: SeatView) -> list[Refusal]:
    """What the acting player's switching has left in a bad place. After the last Stage, no place is."""
    if view.now == view.settings.days * view.rules.stages:
        return []
    found = [
        cures.for_train(view, train, hold)
        for train in view.trains_in(view.seat)
        if (hold := mainline.hold_in_district(view, train)) and hold.code in _STRANDED
    ]
    return found + [CARS_ON_THE_MAIN(blocker=at) for at in sorted(view.district.cars) if at[1] == 0 and at != OFFICE]


def dangers_of(view: SeatView, moves: Sequence[Move]) -> list[Refusal]:
    """What one click's moves commit the acting player to: collisions, fines and stranded trains.

    Ending a Local Operations turn announces all of them. Any other click is silent while the player can still mend
    things, and where no other answer would do better.
    """
    if not moves or not view.my_turn:
        return []
    if view.phase == "localOps":
        count = next((place for place, move in enumerate(moves, 1) if move.type in _ENDS_TURN), len(moves))
        found = _of_turn(view, moves[:count])
    else:
        # A player has a Local Operations turn between their Cargo turn and the next Mainline phase.
        count, found = 1, [] if view.phase == "cargo" else _of_answer(view, moves[0])
    later = dangers_of(_as_far_as_known(view, moves[:count]), moves[count:]) if moves[count:] else []
    return list(dict.fromkeys(found + later))


def _of_turn(view: SeatView, moves: Sequence[Move]) -> list[Refusal]:
    ending = moves[-1].type in _ENDS_TURN
    if not ending and view.asking == "draw":
        return []
    if moves[-1].type != "switch.end" and not _exposed(view) and not any(move.route or move.cars for move in moves):
        return []
    game = _as_far_as_known(view, moves[:-1] if ending else moves)
    if ending:
        return dangers(game) + (stranded(game) if game.asking == "switch" else [])
    if not _exposed(game) or _can_switch(game):
        return []
    found = dangers(game)
    if not _can_switch(view):
        return found if _cost(found) > _cost(dangers(view)) else []
    switchable = any(danger.rule in ("arriving", "trains") for danger in found)
    return [*found, LAST_CHANCE()] if switchable and not _a_card_mends(game) else []


def _as_far_as_known(view: SeatView, moves: Sequence[Move]) -> SeatView:
    """The view after these moves, without the card that they draw or the Stage that they roll."""
    game = view.copy()
    for move in moves:
        if move.type != "draw.deck" and play.check(game, move) is None:
            play.apply(game, move)
    game.timetable = view.timetable
    return game


def _can_switch(view: SeatView) -> bool:
    if view.asking == "option":
        return play.check(view, CHOICES["switch"]) is None
    return view.asking == "switch" and view.turn.moves_left > 0


def _a_card_mends(view: SeatView) -> bool:
    plays = view.rules.move_types["card.play"].candidates(view) if view.asking == "draw" else ()
    return any(
        not dangers(play.after(view, move))
        for move in plays
        if view.rules.cards[move.card].group in ("office", "enhancement", "mainline") and play.check(view, move) is None
    )


def _of_answer(view: SeatView, move: Move) -> list[Refusal]:
    if play.check(view, move) or (move != _ALLOW and move.seat != view.seat and not _exposed(view)):
        return []
    found = _outlook(view, view.player, move)
    # Which car a new train takes makes no difference to its first step.
    others = (other for other in play.legal_moves(view) if other != move and not (other.car and move.car))
    if found and not any(_cost(_outlook(view, view.player, other)) < _cost(found) for other in others):
        found = []
    if move == _ALLOW and (ahead := _collision_ahead(view)):
        event, stages = ahead
        if stages and event.kind == "rearEnded" and event.details["player"] == view.player:
            found.append(WILL_CATCH_UP(**event.details | {"rules": view.rules}, count=stages))
    return found


def _collision_ahead(view: SeatView) -> tuple[Event, int] | None:
    """The collision that awaits the train asking for clearance, and in how many Stages."""
    game, train = view.copy(), mainline.stepping(view).id
    events = _step(game, _ALLOW)
    while True:
        for event in events:
            if event.kind in COLLISIONS and train in (event.details["train"], event.details["other_train"]):
                return event, (event.day - view.day) * view.rules.stages + event.stage - view.stage
        if game.result or train not in game.trains or game.now >= view.now + _FOLLOWING_STAGES:
            return None
        events = _step(game)


def risk_of_allowing(view: SeatView) -> str | None:
    """The collision that lies ahead of the train asking for clearance, if one does."""
    if (ahead := _collision_ahead(view)) is None:
        return None
    event, stages = ahead
    when = f"in {words.counted(stages, 'Stage')}, unless something changes" if stages else "at once"
    what = "cars" if event.kind == "hitCars" else "{other_train}"
    where = "on the {card}" if event.kind == "rearEnded" else "as it arrives"
    who = "you" if event.details["player"] == view.player else "that district's player"
    sentence = f"{{train}} would collide with {what} {where} {when}, costing {who} {{amount}} Revenue."
    return words.say(sentence, event.details | {"rules": view.rules})
