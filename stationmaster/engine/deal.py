"""Setting up a game from its seed."""

from itertools import count

from . import chance, opening
from .district import District
from .layout import Layout
from .settings import Settings
from .state import Game, MainlineCard, Pile


def opening_rolls(seed: str, players: int) -> list[int]:
    """Each player's D12, from the first attempt with no tie."""
    attempts = ([chance.d12(seed, "seat", attempt, player) for player in range(players)] for attempt in count())
    return next(rolls for rolls in attempts if len(set(rolls)) == players)


def grade_up(seed: str) -> str:
    return "west" if chance.roll(seed, "grade") % 2 else "east"


def deal(seed: str, players: int, settings: Settings) -> Game:
    """The table as dealt, before its first phase has begun."""
    rules, rolls = settings.rules, opening_rolls(seed, players)
    game = Game(seed, settings, tuple(sorted(range(players), key=rolls.__getitem__)))

    every_card = [key for key, card in rules.mainline.items() for _ in range(card.copies)]
    terrain, at_work = chance.shuffled(every_card, seed, "mainline"), settings.value("dealtOpening")
    if at_work:
        terrain = opening.quick_line(rules, terrain, players)
    game.mainline = tuple(
        MainlineCard(key, grade_up(seed) if key == "heavyGrade" else "") for key in terrain[: players + 1]
    )
    private = settings.track_supply == "private"
    supply = {key: track.supply for key, track in rules.track.items() if track.supply and private}
    game.districts = [District(Layout.bare(rules, settings.starting_office), supply) for _ in range(players)]

    cards = [key for key, copies in settings.copies().items() for _ in range(copies)]
    if at_work:
        opening.build(game)
        cards = opening.usable(game, cards)
    deck = list(chance.shuffled(cards, seed, "deck", 0))
    toolbox = ("redFlags",) if settings.emergency_toolbox else ()
    game.hands = [_take_hand(deck, settings) + toolbox for _ in range(players)]
    game.departments = [tuple(deck[slot : slot + 1]) for slot in range(rules.departments)]
    game.deck = tuple(reversed(deck[rules.departments :]))
    return game


def _take_hand(deck: list[str], settings: Settings) -> Pile:
    rules, starting_hand = settings.rules, settings.starting_hand
    pieces = rules.track
    places = list(range(min(len(deck), rules.small_hand if starting_hand == "threeRandom" else rules.large_hand)))
    if starting_hand == "threeTrackThreeOther" and (track := [i for i, card in enumerate(deck) if card in pieces]):
        others = [i for i, card in enumerate(deck) if card not in pieces]
        places = sorted(track[: rules.small_hand] + others[: rules.small_hand])
    return tuple(reversed([deck.pop(place) for place in reversed(places)]))
