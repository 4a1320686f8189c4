"""The Mainline phase: every train takes one step."""

from collections.abc import Callable, Sequence

from ..layout import OFFICE
from ..moves import Move
from ..refusals import Reason, Refusal
from ..ruleset import Ruleset
from ..state import Game, MainlineCard
from ..train import NOWHERE, Hotbox, Train
from ..vehicles import Row
from . import arriving, clearance, collisions, waybills, yards
from .rule import MoveType, allowed, always, by_name

STARTING = Reason("STARTING", "mainline", "{train} has only just been made up here. It can leave next Stage.")
OUTLAWED = Reason("OUTLAWED", "opponents", "{train}'s crew is Outlawed, so it sits out a step. Then it can leave.")
SPEECH = Reason("SPEECHES", "trains", "{train} stops for a speech. It can leave a Stage later.")
DERAILED = Reason("DERAILED", "opponents", "{train} is derailed. It can leave when it is back on the rails.")
HOTBOX = Reason(
    "HOTBOX", "opponents", "{train} is held by a Hotbox on its {car}. Set that car out, or wait {count:step}."
)
OFF_THE_OFFICE = Reason(
    "OFF_THE_OFFICE", "mainline", "{train} stands at {at}, and trains leave only from the Office. Switch it back there."
)
NOT_MADE_UP = Reason(
    "NOT_MADE_UP",
    "mainline",
    "{train} isn't made up. Switch it so that the engine is at one end and any caboose at the other.",
)
WAY_OUT_FOULED = Reason(
    "TRACK_FOULED", "mainline", "{train} can't leave: the Running Track ahead is fouled at {blocker}. Switch it clear."
)


def in_step_order(game: Game) -> tuple[str, ...]:
    return tuple([id for _, id in sorted([(train.card.number, id) for id, train in game.trains.items()])])


def begin(game: Game) -> None:
    for train in game.trains.values():
        train.just_arrived = False
        if train.at not in (None, OFFICE) and train.expedited:
            player, fine = game.seating[train.seat], game.rules.expedite_fine
            game.earn(player, -fine, "expedite")
            game.tell("expediteFault", player=player, train=train.id, amount=fine)
    game.steps = in_step_order(game) if game.trains else ()


def carry_on(game: Game) -> None:
    while game.steps and not game.asking:
        if train := game.trains.get(game.steps[0]):
            _step(game, train)
        _finish_step(game)


def _finish_step(game: Game) -> None:
    if not game.asking:
        game.steps = game.steps[1:]
        yards.return_if_bare(game)


def stepping(game: Game) -> Train:
    """The train that a player is being asked about."""
    return game.trains[game.steps[0]]


def _step(game: Game, train: Train) -> None:
    if train.at is not None and (hold := _hold_and_count_down(game, train)):
        game.tell("held", train=train.id, why=hold)
    elif train.mainline != NOWHERE:
        _run_on(game, train)
    elif train.at_limits:
        arriving.arrive(game, train)
    elif (ruling := clearance.clearance_for(game, train)).hold:
        game.tell("held", train=train.id, why=ruling.hold)
    elif ruling.ahead:
        game.ask("clearance", game.seat_of(game.superintendent))
    else:
        _enter(game, train)


def hold_in_district(game: Game, train: Train) -> Refusal | None:
    """What keeps a train standing in a district from asking for clearance."""
    if train.at != OFFICE:
        return OFF_THE_OFFICE(train=train.id, at=train.at)
    if train.sits_out:
        return (OUTLAWED if train.sits_out == "outlawed" else STARTING)(train=train.id)
    if train.derailed_until >= game.now:
        return DERAILED(train=train.id)
    if train.hotbox:
        return HOTBOX(train=train.id, car=train.row[train.hotbox.place], count=train.hotbox.steps)
    if train.speech_due:
        return SPEECH(train=train.id)
    if not train.made_up:
        return NOT_MADE_UP(train=train.id)
    way_out = game.districts[train.seat].layout.running_track(train.direction)
    fouled = arriving.first_fouled(game, train.seat, way_out)
    return WAY_OUT_FOULED(train=train.id, blocker=fouled) if fouled else None


def _hold_and_count_down(game: Game, train: Train) -> Refusal | None:
    hold = hold_in_district(game, train)
    if train.at == OFFICE and not train.sits_out:
        train.speech_due = False
    train.sits_out = ""
    if train.hotbox:
        train.hotbox = Hotbox(train.hotbox.place, train.hotbox.steps - 1) if train.hotbox.steps > 1 else None
    return hold


def steps_to_cross(
    rules: Ruleset, card: MainlineCard, *, direction: str, fast: bool, occupied: bool, from_yard: bool
) -> int:
    skipped = 0
    match card.card:
        case "hilly":
            skipped = fast
        case "uncontrolledSiding":
            skipped = not occupied
        case "interchange":
            skipped = not from_yard
        case "heavyGrade":
            slope = "up" if direction == card.grade_up else "down"
            skipped = sum(rules.mainline_modifiers[key].slope == slope for key in card.modifiers if key != "absSignals")
    return max(1, rules.mainline[card.card].regions - skipped)


def steps_for(game: Game, train: Train, index: int) -> int:
    return steps_to_cross(
        game.rules,
        game.mainline[index],
        direction=train.direction,
        fast=train.card.fast,
        occupied=bool(game.trains_on(index)),
        from_yard=train.yard == index,
    )


def train_in_region(game: Game, train: Train, index: int, left: int) -> Train | None:
    if game.mainline[index].card == "doubleTrack":
        return None
    for other in game.trains.values():
        if other.mainline == index and other.left == left and other.direction == train.direction:
            return other
    return None


def _rear_end(game: Game, train: Train, ahead: Train) -> None:
    if hold := clearance.protected(game, train, ahead):
        game.tell("held", train=train.id, why=hold)
    else:
        collisions.collide(
            game, "rearEnded", [train, ahead], game.superintendent, card=game.mainline[ahead.mainline].card
        )


def _enter(game: Game, train: Train) -> None:
    index = clearance.card_ahead(game, train)
    left = steps_for(game, train, index)
    if ahead := train_in_region(game, train, index, left):
        return _rear_end(game, train, ahead)
    seat = train.seat
    game.put(train, mainline=index, left=left)
    game.tell("departed", train=train.id, card=game.mainline[index].card, direction=train.direction)
    if seat != NOWHERE and game.settings.house_rules:
        _pay_for_haul(game, train, seat)
        if game.settings.value("waybills"):
            waybills.exchange(game, train)
    return None


def hauled(cars: Row, seat: int) -> Row:
    """The freight cars among these that were loaded in this district."""
    return tuple([car for car in cars if car.mark == seat and car.freight])


def _pay_for_haul(game: Game, train: Train, seat: int) -> None:
    if (rate := int(game.settings.value("freightPerHaul"))) and (cars := hauled(train.row, seat)):
        player, amount = game.seating[seat], rate * len(cars)
        game.earn(player, amount, "freight")
        game.tell("hauled", player=player, train=train.id, loads=cars, amount=amount)


def _run_on(game: Game, train: Train) -> None:
    if train.left > 1:
        if ahead := train_in_region(game, train, train.mainline, train.left - 1):
            _rear_end(game, train, ahead)
        else:
            train.left -= 1
            game.tell("advanced", train=train.id, card=game.mainline[train.mainline].card)
    elif 0 <= train.next_seat < game.players:
        arriving.arrive(game, train)
    else:
        collisions.retire(game, train)
        for player in range(game.players):
            game.earn(player, game.settings.train_per_transit, "runs")
        game.tell("runEnded", train=train.id, direction=train.direction, amount=game.settings.train_per_transit)


def denial_fine(game: Game) -> int:
    """What denying the train that asks would cost. It is free to hold one that would collide at once."""
    fine, train = int(game.settings.value("denialFine")), stepping(game)
    index = clearance.card_ahead(game, train)
    return 0 if not fine or train_in_region(game, train, index, steps_for(game, train, index)) else fine


def _answer_clearance(game: Game, train: Train, allow: bool) -> None:
    if not allow:
        fine = denial_fine(game)
        game.earn(game.player, -fine, "fines")
        game.tell("denied", player=game.player, train=train.id, why=clearance.DENIED(train=train.id))
        return game.tell("finedForDelay", player=game.player, amount=fine) if fine else None
    if device := clearance.clearance_for(game, train).device:
        game.district.devices_used += (device,)
        game.tell("dispatched", player=game.player, train=train.id, card=device)
    else:
        game.tell("allowed", player=game.player, train=train.id)
    return _enter(game, train)


def _yes_or_no(question: str, answer: Callable[[Game, Train, bool], None], yes: str, no: str) -> MoveType:
    def effect(game: Game, move: Move) -> None:
        game.asking = ""
        answer(game, stepping(game), move.allow)
        _finish_step(game)

    def label(game: Game, move: Move, names: Sequence[str]) -> str:
        fine = question == "clearance" and not move.allow and denial_fine(game)
        return yes if move.allow else f"{no} (costs {fine})" if fine else no

    name = f"mainline.{question}"
    both = always(Move(name, allow=True), Move(name, allow=False))
    return MoveType(name, (question,), ("allow",), both, allowed, effect, label)


MOVE_TYPES = by_name(
    _yes_or_no("clearance", _answer_clearance, "Allow it", "Deny it"),
    _yes_or_no("yardOffice", arriving.answer_yard_office, "Take it to the Yard Office", "Send it on to the Office"),
    _yes_or_no("redFlags", arriving.answer_red_flags, "Play Red Flags", "Keep the Red Flags"),
)
