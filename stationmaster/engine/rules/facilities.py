"""Upgrading the Office, and building industries and Modifiers."""

from collections.abc import Iterable

from ..layout import Layout, Square, as_laid
from ..moves import Move, cached_move
from ..refusals import Reason, Refusal
from ..state import Game
from . import hand, track
from .rule import CardRule, card_alone

WRONG_TIER = Reason(
    "WRONG_TIER",
    "offices",
    "{card:a} replaces {other_card:a}, and your Office is not one. Offices grow one tier at a time.",
)
SECOND_INDUSTRY = Reason(
    "FACILITY_LOCKED",
    "industries",
    "A district has room for one {card} card, and has it at {blocker}. Discard this one.",
)
LOCKED_OUT = Reason(
    "FACILITY_LOCKED",
    "industries",
    "The {card} can't share a district with the {other_card} at {blocker}. Build a different industry.",
)
DUPLICATE_MODIFIER = Reason(
    "DUPLICATE_MODIFIER",
    "industries",
    "A district has room for one {card} card, and has it at {blocker}. Discard this one.",
)
NO_HOST = Reason(
    "NO_HOST", "industries", "The {card} must touch the {cards}, at a side or a corner. Put it next to one."
)


def check_upgrade(game: Game, move: Move) -> Refusal | None:
    tiers = game.rules.tiers
    below = tiers[tiers.index(move.card) - 1]
    return (
        None if game.district.layout.tier == below else WRONG_TIER(card=move.card, other_card=below, rules=game.rules)
    )


def upgrade(game: Game, move: Move) -> None:
    game.district.layout = game.district.layout.with_tier(move.card)
    hand.salvage(game, move.card)
    game.tell("upgraded", player=game.player, seat=game.seat, card=move.card)


def industry_sites(game: Game, card: str) -> Iterable[Move]:
    return [cached_move("card.play", card, at) for at in sorted(game.district.layout.open_ends("industry", ""))]


def check_not_locked(layout: Layout, card: str) -> Refusal | None:
    for at, facility in layout.facilities.items():
        if facility.card == card:
            return SECOND_INDUSTRY(card=card, blocker=at, rules=layout.rules)
        if facility.card in layout.rules.industries[card].locked_out_by:
            return LOCKED_OUT(card=card, other_card=facility.card, blocker=at, rules=layout.rules)
    return None


def check_industry(game: Game, move: Move) -> Refusal | None:
    layout = game.district.layout
    return check_not_locked(layout, move.card) or track.check_secondary(layout, move.card, move.at, "")


def modifier_sites(game: Game, card: str) -> Iterable[Move]:
    squares_with = game.district.layout.squares_with
    return [
        cached_move("card.play", card, (x + dx, y + dy), host=(x, y))
        for host in game.rules.modifiers[card].hosts
        for x, y in squares_with.get(host, ())
        for dx in (-1, 0, 1)
        for dy in (-1, 0, 1)
        if y + dy
    ]


def check_hosted(layout: Layout, card: str, at: Square, host: Square) -> Refusal | None:
    if card in layout.squares_with:
        return DUPLICATE_MODIFIER(card=card, blocker=layout.squares_with[card][0], rules=layout.rules)
    if refusal := track.check_empty_square(layout, card, at):
        return refusal
    hosts, laid = layout.rules.modifiers[card].hosts, layout.cards.get(host)
    if laid is None or laid.card not in hosts or abs(at[0] - host[0]) > 1 or abs(at[1] - host[1]) > 1:
        return NO_HOST(card=card, cards=hosts, rules=layout.rules)
    return None


def check_modifier(game: Game, move: Move) -> Refusal | None:
    return check_hosted(game.district.layout, move.card, move.at, move.host)


def legal_modifiers(game: Game, card: str) -> Iterable[Move]:
    """The empty ones of its sites, which stand or fall together."""
    cards = game.district.layout.cards
    found = [move for move in modifier_sites(game, card) if move.at not in cards]
    return found if found and check_modifier(game, found[0]) is None else ()


def build_modifier(game: Game, move: Move) -> None:
    district = game.district
    district.layout = district.layout.with_card(move.at, as_laid(game.rules, move.card, host=move.host))
    host = district.layout.facilities[move.host].card
    game.tell("modified", player=game.player, seat=game.seat, card=move.card, at=move.at, other_card=host)


GROUP_RULES = {
    "office": CardRule((), card_alone, check_upgrade, upgrade, "Upgrade to {card:a}"),
    "industry": CardRule(("at",), industry_sites, check_industry, track.lay),
    "modifier": CardRule(("at", "host"), modifier_sites, check_modifier, build_modifier, legal=legal_modifiers),
}
