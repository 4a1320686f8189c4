"""Sampling the cards that a seat view hides, from what it shows and the bot's own seed."""

from collections import Counter

from ...engine import chance
from ...engine.state import Game


def unseen(view: Game) -> Counter[str]:
    """The cards dealt, less those on show. It takes in the few that have left the game, which a view doesn't list."""
    shown = Counter(view.salvage)
    for pile in (*view.hands, *view.departments):
        shown.update(pile)
    for district in view.districts:
        for laid in district.layout.cards.values():
            shown.update((laid.card, *laid.enhancements))
    for card in view.mainline:
        shown.update(card.modifiers)
    numbers = {*view.timetable.values(), *view.due, *(train.card.number for train in view.trains.values())}
    shown.update(view.rules.trains_by_number[number].key for number in numbers)
    return Counter(view.settings.copies()) - shown


def sample(view: Game, seed: str) -> tuple[str, ...]:
    """One order in which they might lie."""
    return chance.shuffled(unseen(view).elements(), seed, "unseen")
