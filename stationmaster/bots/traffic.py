"""When trains will call, whether they will collide, and the answers to the Mainline phase's questions."""

from collections.abc import Iterator
from functools import lru_cache

from ..engine import phases
from ..engine.layout import OFFICE
from ..engine.moves import Move
from ..engine.play import apply, check, legal_moves
from ..engine.rules import arriving, clearance, mainline
from ..engine.ruleset import Ruleset
from ..engine.state import Game, MainlineCard
from ..engine.train import NOWHERE, Train
from .choice import Plan, Step

_DENY = Move("mainline.clearance", allow=False)
_ALLOW = Move("mainline.clearance", allow=True)
_END_CARGO = Move("cargo.end")
# What it costs to spend Red Flags, or to leave a train at the Yard Office, as a share of a collision.
_NARROW_ESCAPE = 0.25
# How many Stages ahead a following train must be safe.
_FOLLOWING_STAGES = 3


def stages_left(game: Game) -> int:
    """This one included."""
    return game.settings.days * game.rules.stages - game.now + 1


@lru_cache(maxsize=1024)
def running_time(
    rules: Ruleset, line: tuple[MainlineCard, ...], first: int, seat: int, direction: str, fast: bool
) -> int | None:
    """The Stages from entering the `first` Mainline card to reaching an Office, if it lies that way."""
    cards = line[first : seat + 1] if direction == "east" else line[seat + 1 : first + 1]
    steps = [
        mainline.steps_to_cross(rules, card, direction=direction, fast=fast, occupied=False, from_yard=False)
        for card in cards
    ]
    return sum(steps) + len(steps) - 1 if steps else None


def stages_away(game: Game, train: Train, seat: int) -> int | None:
    """How soon a train still to come could be at this Office: 0 is in this Stage's Cargo phase."""
    if train.seat == seat:
        return 0 if train.at is None else None
    if train.mainline == NOWHERE:
        return running_time(
            game.rules, game.mainline, clearance.card_ahead(game, train), seat, train.direction, train.card.fast
        )
    if train.next_seat == seat:
        return train.left - 1
    onward = train.mainline + (1 if train.direction == "east" else -1)
    rest = running_time(game.rules, game.mainline, onward, seat, train.direction, train.card.fast)
    return None if rest is None else train.left + rest


def coast(game: Game, stages: int) -> float:
    """Run the trains on, with every turn passed and every following train held. Counts the collisions."""
    last, before, escapes = game.now + stages - 1, game.collisions_total, 0
    while not game.result and game.now <= last:
        if game.phase == "localOps":
            game.asking, game.turns_taken = "", game.players
            phases.run(game)
        elif game.asking == "cargo":
            apply(game, _END_CARGO)
        elif game.asking == "clearance":
            apply(game, _DENY)
        elif game.asking in ("yardOffice", "redFlags"):
            ((move, _),) = answer_arrival(game)
            escapes += move.allow
            apply(game, move)
        else:
            apply(game, legal_moves(game)[0])
    return game.collisions_total - before + _NARROW_ESCAPE * escapes


def danger(game: Game) -> float:
    """The collisions that this Stage would bring to the acting player's district if it were left as it is."""
    coming = arriving.due_at(game, game.seat)
    if not coming:
        return 0
    if len(coming) <= game.free_tracks(game.seat) and not any(arriving.obstacle(game, train) for train in coming):
        return 0
    twin = game.copy()
    # Other districts are their own players' business.
    for train in list(twin.trains.values()):
        if train.left == 1 and train.next_seat != game.seat and 0 <= train.next_seat < game.players:
            train.left += 1
    return coast(twin, 1)


def flag_a_train(game: Game) -> Iterator[Step]:
    """Red Flags for a train that a follower is about to run into."""
    if "redFlags" not in game.hand or (game.settings.mode == "competitive" and game.player != game.superintendent):
        return
    running = [train for train in game.trains.values() if train.mainline != NOWHERE]
    for ahead in running:
        move = Move("maneuver.redFlags", train=ahead.id)
        followed = any(other.mainline == ahead.mainline and other.left == ahead.left + 1 for other in running)
        if followed and check(game, move) is None:
            flagged = game.copy()
            apply(flagged, move)
            if coast(flagged, 1) < coast(game.copy(), 1):
                yield move, "The train behind would run into {train}, so protect it."
                return


def answer_arrival(game: Game) -> Plan:
    if game.asking == "redFlags":
        return ((Move("mainline.redFlags", allow=True), "Red Flags stop the train short of a collision."),)
    if arriving.obstacle(game, mainline.stepping(game)):
        return (
            (Move("mainline.yardOffice", allow=True), "The way to the Office isn't clear, so use the Yard Office."),
        )
    return ((Move("mainline.yardOffice", allow=False), "From the Office the train can leave without a Switch turn."),)


def rulings(game: Game) -> list[Plan]:
    """Both rulings on a clearance, the better first."""
    train = mainline.stepping(game)
    allow = ((_ALLOW, "It can go now without meeting another train."),)
    mine = train.seat == game.seat or game.settings.mode != "competitive"
    fares = train.at == OFFICE and any(car.kind == "coach" and car.mark != train.seat for car in train.row)
    if mine and fares and game.districts[train.seat].layout.office.porters:
        return [((_DENY, "Holding the train gives the Porters another Stage with it."),), allow]
    deny = ((_DENY, "Holding the train keeps it safely apart from the one ahead."),)
    twin = game.copy()
    apply(twin, _ALLOW)
    if twin.collisions_total > game.collisions_total or coast(twin, _FOLLOWING_STAGES):
        return [deny]
    return [allow, deny]
