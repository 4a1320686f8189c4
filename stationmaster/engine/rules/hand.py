"""Drawing, discarding and the hand limit."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import compress

from .. import chance
from ..moves import Move
from ..refusals import NOT_IN_HAND, Reason, Refusal
from ..ruleset import Ruleset
from ..state import Game, Pile
from .rule import MoveType, by_name, end_turn, plain

HAND_LIMIT = Reason(
    "HAND_LIMIT", "cards", "You hold {held} cards and may keep {limit}. Play or discard {over:card} in a Draw turn."
)
ALREADY_DRAWN = Reason("ALREADY_DRAWN", "cards", "You have drawn your one card for this turn. Draw again next turn.")
DECK_EMPTY = Reason(
    "NOTHING_TO_DRAW", "cards", "The Home Office is empty, with nothing to reshuffle. Take a Department's card."
)
DEPARTMENT_EMPTY = Reason("NOTHING_TO_DRAW", "cards", "That Department is empty. Draw from another pile.")
EXTRA_KEPT = Reason("TRAINS_ARE_NEVER_DISCARDED", "cards", "An Extra can't be discarded. Play it or keep it.")
TIMETABLED_KEPT = Reason(
    "TRAINS_ARE_NEVER_DISCARDED",
    "cards",
    "This game's settings don't let a Timetabled train be discarded. Put it on the timetable or keep it.",
)


def hand_limit(hand: Pile, rules: Ruleset) -> int:
    return rules.hand_limit_with_red_flags if "redFlags" in hand else rules.hand_limit


def check_hand_limit(game: Game, move: Move) -> Refusal | None:
    hand = game.hands[game.seating[game.seat]]
    if len(hand) > game.rules.hand_limit and len(hand) > (limit := hand_limit(hand, game.rules)):
        return HAND_LIMIT(held=len(hand), limit=limit, over=len(hand) - limit)
    return None


def check_holds(game: Game, card: str) -> Refusal | None:
    return None if card in game.hand else NOT_IN_HAND(card=card, rules=game.rules)


def give_up(game: Game, card: str) -> None:
    """Take the copy held longest out of the hand."""
    hand = game.hand
    place = hand.index(card)
    game.hands[game.player] = hand[:place] + hand[place + 1 :]


def salvage(game: Game, card: str) -> None:
    game.salvage += (card,)


def _to_reshuffle(game: Game) -> Pile:
    return game.salvage + tuple(card for pile in game.departments for card in pile[:-1])


def _off_the_deck(game: Game) -> Pile:
    """The top card, reshuffling if need be; or no card at all."""
    if not game.deck and (cards := _to_reshuffle(game)):
        game.shuffles += 1
        game.deck = chance.shuffled(cards, game.seed, "deck", game.shuffles)[::-1]
        game.salvage = ()
        game.departments = [pile[-1:] for pile in game.departments]
        game.tell("reshuffled", count=len(cards))
    top, game.deck = game.deck[-1:], game.deck[:-1]
    return top


def _take(game: Game, card: str) -> None:
    game.hands[game.player] += (card,)
    game.turn.drawn = card


def check_draw_deck(game: Game, move: Move) -> Refusal | None:
    if game.turn.drawn:
        return ALREADY_DRAWN()
    return None if game.deck or _to_reshuffle(game) else DECK_EMPTY()


def draw_deck(game: Game, move: Move) -> None:
    (card,) = _off_the_deck(game)
    _take(game, card)
    game.tell("drew", player=game.player, secret={"card": card})


@cache
def _draws_from(piles: int) -> list[Move]:
    return [Move("draw.department", slot=slot) for slot in range(piles)]


def draws(game: Game) -> Iterable[Move]:
    return _draws_from(len(game.departments))


def legal_draws(game: Game) -> Iterable[Move]:
    return () if game.turn.drawn else compress(_draws_from(len(game.departments)), game.departments)


def check_draw_department(game: Game, move: Move) -> Refusal | None:
    if game.turn.drawn:
        return ALREADY_DRAWN()
    return None if game.departments[move.slot] else DEPARTMENT_EMPTY()


def draw_department(game: Game, move: Move) -> None:
    pile = game.departments[move.slot]
    _take(game, pile[-1])
    game.departments[move.slot] = pile[:-1]
    if len(pile) == 1:
        refill = _off_the_deck(game)
        game.departments[move.slot] = refill
    game.tell("took", player=game.player, card=pile[-1], pile=move.slot + 1)


@lru_cache(maxsize=512)
def _discards_of(card: str, piles: int) -> list[Move]:
    return [Move("card.discard", card, slot=slot) for slot in range(piles)]


def discards(game: Game) -> Iterable[Move]:
    return [move for card in dict.fromkeys(game.hand) for move in _discards_of(card, len(game.departments))]


def _check_may_go(game: Game, card: str) -> Refusal | None:
    if train := game.rules.trains.get(card):
        if train.extra:
            return EXTRA_KEPT()
        if not game.settings.discard_timetabled:
            return TIMETABLED_KEPT()
    return None


def legal_discards(game: Game) -> Iterable[Move]:
    found: list[Move] = []
    hand = game.hands[game.seating[game.seat]]
    for card in dict.fromkeys(hand) if len(hand) > 1 else hand:
        if _check_may_go(game, card) is None:
            found += _discards_of(card, len(game.departments))
    return found


def check_discard(game: Game, move: Move) -> Refusal | None:
    return check_holds(game, move.card) or _check_may_go(game, move.card)


def discard(game: Game, move: Move) -> None:
    give_up(game, move.card)
    game.departments[move.slot] += (move.card,)
    game.tell("discarded", player=game.player, card=move.card, pile=move.slot + 1)


def _draw_label(game: Game, move: Move, names: Sequence[str]) -> str:
    return f"Take the {game.rules.names[game.departments[move.slot][-1]]} card"


_FROM_THE_DECK = (Move("draw.deck"),)
MOVE_TYPES = by_name(
    MoveType(
        "draw.deck", ("draw",), (), lambda game: () if game.turn.drawn else _FROM_THE_DECK, check_draw_deck,
        draw_deck, "Draw from the Home Office",
    ),
    MoveType(
        "draw.department", ("draw",), ("slot",), draws, check_draw_department, draw_department, _draw_label,
        legal=legal_draws,
    ),
    MoveType(
        "card.discard", ("draw",), ("card", "slot"), discards, check_discard, discard, "Discard the {card} card",
        keeps_turn=True, legal=legal_discards,
    ),
    plain("draw.end", "draw", check_hand_limit, end_turn, "End the turn"),
)  # fmt: skip
