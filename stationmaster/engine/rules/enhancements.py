"""Enhancements on a district's track."""

from collections.abc import Iterable

from .. import words
from ..layout import DIRECTIONS, Layout, Square, beside
from ..moves import Move, cached_move
from ..refusals import Reason, Refusal
from ..ruleset import Ruleset
from ..state import Game
from .rule import CardRule

WRONG_PLACE = Reason("NO_PLACEMENT", "enhancements", "The {card} card goes on {place}. Pick one, or build one first.")
ALREADY_THERE = Reason("NO_PLACEMENT", "enhancements", "That card already carries the {card}. Pick another place.")


def place_for(card: str, rules: Ruleset) -> str:
    """Where an Enhancement goes, in words."""
    spec = rules.enhancements[card]
    if spec.track == "mainline":
        return "any Mainline card"
    if spec.on:
        return f"{words.a(rules.names[spec.on])} in your district"
    place = f"a {spec.track.title()} Track {words.listed(spec.shapes, 'or')}"
    return f"{place} next to your {rules.names[spec.beside]}" if spec.beside else place


def fits(layout: Layout, card: str, at: Square) -> bool:
    spec, laid = layout.rules.enhancements[card], layout.cards.get(at)
    if laid is None or laid.shape not in spec.shapes:
        return False
    if spec.on:
        return spec.on in laid.enhancements
    if spec.beside and not any(beside(at, side) in layout.squares_with.get(spec.beside, ()) for side in DIRECTIONS):
        return False
    return (at[1] == 0) == (spec.track == "running")


def sites(game: Game, card: str) -> Iterable[Move]:
    shapes = game.rules.enhancements[card].shapes
    return [
        cached_move("card.play", card, at) for at, laid in game.district.layout.cards.items() if laid.shape in shapes
    ]


def check_enhance(game: Game, move: Move) -> Refusal | None:
    layout = game.district.layout
    if not fits(layout, move.card, move.at):
        return WRONG_PLACE(card=move.card, place=place_for(move.card, game.rules), rules=game.rules)
    return ALREADY_THERE(card=move.card, rules=game.rules) if move.card in layout.cards[move.at].enhancements else None


def enhanced(layout: Layout, card: str, at: Square) -> Layout:
    laid = layout.cards[at]
    return layout.with_card(at, laid._replace(enhancements=(*laid.enhancements, card)))


def enhance(game: Game, move: Move) -> None:
    district = game.district
    district.layout = enhanced(district.layout, move.card, move.at)
    game.tell("laid", player=game.player, seat=game.seat, card=move.card, at=move.at)
    if move.card == "waterColumn" and "watertower" in district.layout.squares_with:
        district.layout = district.layout.without("watertower")
        game.tell("towersRemoved", player=game.player)


GROUP_RULES = {"enhancement": CardRule(("at",), sites, check_enhance, enhance)}
