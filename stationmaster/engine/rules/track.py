"""Laying track, from the hand or from a private supply."""

from collections.abc import Sequence

from .. import words
from ..cards.track import RAILS
from ..layout import Laid, Layout, Square, as_laid
from ..moves import Move, cached_move
from ..refusals import Reason, Refusal
from ..state import Game
from .rule import CardRule, MoveType, by_name

BREAKS_RUNNING_TRACK = Reason(
    "BREAKS_RUNNING_TRACK",
    "track",
    "Only straights and turnouts go on the Running Track. Put the {card} above or below it.",
)
SQUARE_OCCUPIED = Reason(
    "SQUARE_OCCUPIED", "track", "The square {blocker} is taken by the {other_card}. Pick an empty one."
)
TRAIN_ON_LIMITS = Reason(
    "SQUARE_OCCUPIED", "track", "{train} stands on that Limits sign, so the sign can't move. Switch the train away."
)
OUTSIDE_LIMITS = Reason(
    "OUTSIDE_LIMITS",
    "track",
    "The square {at} lies beyond the Limits. Pick one inside; a straight or turnout laid on a sign moves it outward.",
)
NOT_CONNECTED = Reason(
    "NOT_CONNECTED",
    "track",
    "The {card} would join no rail at {at}. Lay it against an open rail end; a leg joins only a leg of the same hand.",
)
UPGRADE_OCCUPIED = Reason(
    "UPGRADE_OCCUPIED", "track", "A turnout can't replace track with cars or a train on it. Clear {blocker} first."
)
UPGRADE_ENHANCED = Reason(
    "UPGRADE_ENHANCED", "track", "The track at {blocker} carries the {other_card}, so it stays. Pick plain track."
)
NO_SUPPLY = Reason("NOT_IN_SUPPLY", "track", "You have no {card} in a private supply. Lay a piece that you have.")
ALREADY_LAID = Reason(
    "ALREADY_LAID", "track", "You have laid this turn's one piece from your supply. Lay another in your next Draw turn."
)

_PLAIN = ("straight", "curve")


def check_empty_square(layout: Layout, card: str, at: Square) -> Refusal | None:
    """Whether a square off the Running Track is free for a card."""
    if at[1] == 0:
        return BREAKS_RUNNING_TRACK(card=card, rules=layout.rules)
    if at in layout.cards:
        return SQUARE_OCCUPIED(other_card=layout.cards[at].card, blocker=at, rules=layout.rules)
    return None


def check_inside(layout: Layout, at: Square) -> Refusal | None:
    return None if layout.inside(at) else OUTSIDE_LIMITS(at=at)


def check_secondary(layout: Layout, card: str, at: Square, arc: str) -> Refusal | None:
    if refusal := check_empty_square(layout, card, at) or check_inside(layout, at):
        return refusal
    rules = layout.rules
    return None if layout.joins(at, rules.shapes[card], arc) else NOT_CONNECTED(card=card, at=at, rules=rules)


def _replaces(old: Laid, arc: str) -> bool:
    return old.shape == "straight" or (old.arc == arc and old.shape == "curve")


def _check_site(layout: Layout, card: str, at: Square, arc: str) -> Refusal | None:
    """Whether the cards already laid allow it."""
    rules, old = layout.rules, layout.cards.get(at)
    piece = rules.shapes[card]
    if old and piece == "turnout" and _replaces(old, arc):
        return UPGRADE_ENHANCED(other_card=old.enhancements[0], blocker=at, rules=rules) if old.enhancements else None
    if at[1] or piece == "curve":
        return check_secondary(layout, card, at, arc)
    if old is None:
        return OUTSIDE_LIMITS(at=at)
    return None if old.card == "limits" else SQUARE_OCCUPIED(other_card=old.card, blocker=at, rules=rules)


def _check_clear(game: Game, move: Move) -> Refusal | None:
    """Whether cars or a train stand on the card that it would replace."""
    district, at, piece = game.district, move.at, game.rules.shapes[move.card]
    old = district.layout.cards.get(at)
    if old is None or piece == "curve":
        return None
    train = game.train_at(game.seat, at)
    if train and old.card == "limits":
        return TRAIN_ON_LIMITS(train=train.id, blocker=at)
    in_use = train or at in district.cars
    return UPGRADE_OCCUPIED(blocker=at) if in_use and piece == "turnout" and _replaces(old, move.arc) else None


def check_lay(game: Game, move: Move) -> Refusal | None:
    return _check_clear(game, move) or _check_site(game.district.layout, move.card, move.at, move.arc)


def lay(game: Game, move: Move) -> None:
    district = game.district
    district.layout = district.layout.with_card(move.at, as_laid(game.rules, move.card, move.arc))
    game.tell("laid", player=game.player, seat=game.seat, card=move.card, at=move.at)


def _placements(layout: Layout, move_type: str, card: str) -> list[Move]:
    """The moves that lay this card and pass `_check_site`."""
    found = layout.remembered.get((move_type, card))
    if found is None:
        track, found, (west, east) = layout.rules.track[card], [], layout.limits
        enhanced = set().union(*layout.enhanced.values())
        for arc in track.arcs:
            squares = layout.open_ends(track.shape, arc)
            if track.shape != "curve":
                squares += (west, 0), (east, 0)
            if track.shape == "turnout":
                squares += [at for at, laid in layout.cards.items() if laid.shape in _PLAIN and _replaces(laid, arc)]
            squares.sort()
            for at in squares:
                # Of these, only a square beyond the Limits or under an Enhancement can fail.
                if (west <= at[0] <= east and at not in enhanced) or _check_site(layout, card, at, arc) is None:
                    found.append(cached_move(move_type, card, at, arc))
        layout.remembered[move_type, card] = found
    return found


def _clear(game: Game, placements: list[Move]) -> list[Move]:
    """The legal ones, since only a square in use can fail `_check_clear`."""
    in_use = game.squares_in_use(game.seat) if placements else None
    if not in_use:
        return placements
    return [move for move in placements if move.at not in in_use or _check_clear(game, move) is None]


def from_hand(game: Game, card: str) -> list[Move]:
    return _placements(game.district.layout, "card.play", card)


def from_supply(game: Game) -> list[Move]:
    found: list[Move] = []
    if not game.turn.laid:
        district = game.districts[game.seat]
        for card, left in district.supply.items():
            if left:
                found += _placements(district.layout, "supply.lay", card)
    return found


def legal_from_hand(game: Game, card: str) -> list[Move]:
    return _clear(game, from_hand(game, card))


def legal_from_supply(game: Game) -> list[Move]:
    placements = from_supply(game)
    return placements and _clear(game, placements)


def check_lay_from_supply(game: Game, move: Move) -> Refusal | None:
    if not game.district.supply.get(move.card):
        return NO_SUPPLY(card=move.card, rules=game.rules)
    return ALREADY_LAID() if game.turn.laid else check_lay(game, move)


def lay_from_supply(game: Game, move: Move) -> None:
    district = game.district
    district.supply = {**district.supply, move.card: district.supply[move.card] - 1}
    game.turn.laid = True
    lay(game, move)


def _label(game: Game, move: Move, names: Sequence[str]) -> str:
    lie = ", {} to {}".format(*RAILS[move.arc]) if move.arc else ""
    return f"Lay the {game.rules.names[move.card]} at {words.square(move.at)}{lie}"


GROUP_RULES = {"track": CardRule(("at", "arc"), from_hand, check_lay, lay, _label, legal_from_hand)}
MOVE_TYPES = by_name(
    MoveType(
        "supply.lay", ("draw",), ("card",), from_supply, check_lay_from_supply, lay_from_supply, _label,
        keeps_turn=True, legal=legal_from_supply,
    )
)  # fmt: skip
