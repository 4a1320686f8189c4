"""Buttons that make several moves in one click."""

from collections import Counter

from stationmaster.drawing.markup import EMPTY, Markup, html
from stationmaster.engine import words
from stationmaster.engine.choiceless import choiceless_work
from stationmaster.engine.moves import Move
from stationmaster.engine.rules.hand import hand_limit
from stationmaster.engine.view import SeatView

from .choices import Choices
from .elements import buttons, moves_button, paragraph, unseen


def plain_work(view: SeatView, always: Markup) -> Markup:
    """Offer to do all of the Cargo work that needs no choice, beside the button that `always` does it."""
    moves = choiceless_work(view, in_order=True)
    if not moves:
        return EMPTY
    facilities = view.district.layout.facilities
    where = [
        f"{words.counted(count, 'act')} at the {view.rules.names[facilities[at].card]}"
        for at, count in Counter(move.at for move in moves).items()
    ]
    do_all = [moves_button(f"Do all {len(moves)} acts", moves, view.rules, "primary")] * (len(moves) > 1)
    return paragraph(f"Needing no choice: {words.listed(where)}.") + buttons([*do_all, always])


def _pile_to_cover(view: SeatView) -> int:
    """An empty Department, or else the one whose top card is the commonest."""
    piles, cards = view.departments, view.rules.cards
    return max(
        range(len(piles)), key=lambda slot: (not piles[slot], cards[piles[slot][-1]].copies if piles[slot] else 0)
    )


def _within_limit(view: SeatView, without: str) -> bool:
    hand = list(view.hand)
    hand.remove(without)
    return len(hand) <= hand_limit(tuple(hand), view.rules)


def discard_and_end(choices: Choices) -> Markup:
    """With one card too many, a button for each card that discards it and ends the Draw turn."""
    view = choices.view
    if choices.of("draw.end"):
        return EMPTY
    slot = _pile_to_cover(view)
    found = [
        moves_button(
            html("{}{}{}", unseen("Discard "), view.rules.names[move.card], unseen(" and end the turn")),
            [move, Move("draw.end")],
            view.rules,
        )
        for move in choices.of("card.discard")
        if move.slot == slot and _within_limit(view, move.card)
    ]
    pile = view.departments[slot]
    covers = f", over the {view.rules.names[pile[-1]]}," if pile else ""
    return (
        paragraph(f"Or discard one to Department {slot + 1}{covers} and end the turn:") + buttons(found)
        if found
        else EMPTY
    )
