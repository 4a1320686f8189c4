"""When trains will call, and whether they will collide."""

from functools import lru_cache

from ...engine import phases
from ...engine.moves import Move
from ...engine.play import apply, legal_moves
from ...engine.rules import arriving, clearance, mainline
from ...engine.ruleset import Ruleset
from ...engine.state import Game, MainlineCard
from ...engine.train import NOWHERE, Train

DENY = Move("mainline.clearance", allow=False)
_END_CARGO = Move("cargo.end")
# What it costs to spend Red Flags, or to leave a train at the Yard Office, as a share of a collision.
_NARROW_ESCAPE = 0.25


def stages_left(game: Game) -> int:
    """The Stages still to be played, this one included."""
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


def needs_refuge(game: Game) -> bool:
    """Whether the arriving train that the game asks about can't reach the Office."""
    return arriving.obstacle(game, mainline.stepping(game)) is not None


def collisions_ahead(game: Game, stages: int) -> float:
    """Count the collisions as the trains run on, with every turn passed and every following train held."""
    last, before, escapes = game.now + stages - 1, game.collisions_total, 0
    while not game.result and game.now <= last:
        if game.phase == "localOps":
            game.asking, game.turns_taken = "", game.players
            phases.run(game)
        elif game.asking == "cargo":
            apply(game, _END_CARGO)
        elif game.asking == "clearance":
            apply(game, DENY)
        elif game.asking in ("yardOffice", "redFlags"):
            move = Move(f"mainline.{game.asking}", allow=needs_refuge(game))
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
    return collisions_ahead(twin, 1)
