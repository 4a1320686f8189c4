"""A Draw turn: which card to take, what to play, and what to let go."""

from math import pow, sqrt

from ...engine.layout import DIRECTIONS
from ...engine.moves import Move, cached_move
from ...engine.play import check
from ...engine.rules.facilities import check_not_locked
from ...engine.rules.hand import check_hand_limit
from ...engine.state import Game
from ..choice import Step
from ..judging import passengers, workload
from ..judging.weights import weights_for
from . import building, make_up, opponents
from .card_values import time_left, worth

_DRAW_DECK = (Move("draw.deck"), "Nothing face up is better than a fresh card.")
_END = (Move("draw.end"), "Nothing else in hand is worth playing yet.")
_REASONS = {
    "office": "{card:a} has more Porters and more A/D tracks.",
    "enhancement": "The {card} card does more good on the board than in hand.",
    "mainline": "The {card} card helps trains over the Mainline.",
}
# Track first, since it makes sites; trains last, since they are judged by what has been built.
_ORDER = {"office": 0, "track": 1, "industry": 2, "modifier": 3, "train": 5}


def department_draw(slot: int) -> Step:
    return cached_move("draw.department", slot=slot), "That Department's card is worth more than a blind draw."


def _gain(game: Game, card: str) -> float:
    """What taking a card adds, given the copies already in hand."""
    return worth(game, card) * (0.1 if card in game.hand else 1)


def _face_up(game: Game) -> list[tuple[float, int]]:
    """By how much each Department's card beats a blind draw."""
    weights, scale = weights_for(game), sqrt(time_left(game))
    found = []
    for slot, pile in enumerate(game.departments):
        if pile:
            blind = weights.blind_draw_with_refill if len(pile) == 1 else weights.blind_draw
            found.append((_gain(game, pile[-1]) - scale * blind, slot))
    return found


def blind_worth(game: Game, busy: float) -> float:
    """What an unseen card is worth. More cards do little for a district that already has work for every turn."""
    weights = weights_for(game)
    return weights.draw * pow(time_left(game), weights.draw_fade) * max(0.05, 1 - weights.draw_when_busy * busy)


def turn_worth(game: Game) -> float:
    seen = max(0, max(_face_up(game), default=(0, 0))[0])
    for card in game.hand:
        if card in game.rules.trains and game.rules.trains[card].extra and _extra_pays(game, card):
            seen += worth(game, card)
    weights = weights_for(game)
    total = blind_worth(game, workload.busy(game)) + weights.draw_seen * seen
    if game.district.supply and (share := building.supply_share(game)):
        waiting = any(
            card in game.rules.industries and not check_not_locked(game.district.layout, card) for card in game.hand
        )
        total += time_left(game) * (weights.draw_to_lay + weights.draw_to_site * share * waiting)
    return total


def _best_draw(game: Game) -> Step | None:
    gain, slot = max(_face_up(game), key=lambda face_up: face_up[0], default=(0, None))
    if gain <= 0 and check(game, _DRAW_DECK[0]) is None:
        return _DRAW_DECK
    return None if slot is None else department_draw(slot)


def _extra_pays(game: Game, card: str) -> bool:
    return any(
        make_up.extra_worth(game, game.rules.trains[card], way, 0) > weights_for(game).extra_bar for way in DIRECTIONS
    )


def _train(game: Game, key: str) -> Step | None:
    card, weights = game.rules.trains[key], weights_for(game)
    if card.extra:
        pays = _extra_pays(game, key) or game.settings.train_per_transit
        return (Move("card.play", key), "{card} can bring paying work at once.") if pays else None
    # Until there are Porters, a passenger train would only use up coaches.
    burns_coaches = card.coaches and game.settings.yard_return != "daily"
    if burns_coaches and not any(game.districts[seat].layout.office.porters for seat in make_up.friends(game)):
        return None
    bar = (weights.train_bar + weights.traffic * len(game.timetable) / game.players) * sqrt(time_left(game))
    if worth(game, key) <= bar:
        return None
    trade = "passengers" if passengers.works(card, game.district.layout) else "cars for industries"
    return Move("card.play", key), f"{{card}} will bring {trade} every Day."


def _play_for(game: Game, card: str) -> Step | None:
    """How to play a card, if now is the time."""
    match game.rules.cards[card].group:
        case "track":
            track = building.best_track(game, [card], "card.play")
            return track and track[1]
        case "industry":
            site = next(building.industry_sites(game, card), None)
            return site[1] if site and site[0] >= weights_for(game).site_bar else None
        case "modifier":
            move = building.modifier_site(game, card)
            return move and (move, "The {card} lets its host do more in a Stage.")
        case "train":
            return _train(game, card)
        case "space" | "action":
            return opponents.strike(game, card)
        case "maneuver":
            return None
        case group:
            move = building.any_site(game, card)
            return move and (move, _REASONS[group])


def _make_room(game: Game) -> Step:
    """Be rid of the card that is worth least. A second Red Flags is the only one that costs a place in hand."""

    def keeps(card: str) -> float:
        if card == "redFlags" and game.hand.count(card) == 1:
            return float("inf")
        return worth(game, card) * (0.3 if game.hand.count(card) > 1 else 1)

    card = min(game.hand, key=keeps)
    if game.rules.cards[card].group == "industry" and (site := next(building.industry_sites(game, card), None)):
        return site[1]
    piles = game.departments
    slot = min(
        range(game.rules.departments),
        key=lambda slot: (_gain(game, piles[slot][-1]) + 0.1 * (len(piles[slot]) == 1)) if piles[slot] else -1,
    )
    discard = Move("card.discard", card, slot=slot)
    if check(game, discard) is None:
        return discard, "The {card} card is the least use of those in hand."
    return Move("card.play", card), "{card} can't be discarded, so run it to make room in the hand."


def _after_drawing(game: Game) -> Step:
    track = building.supply_step(game) if game.district.supply and not game.turn.laid else None
    if track and track[0] >= weights_for(game).track_bar:
        return track[1]
    for card in sorted(
        game.hand, key=lambda card: (_ORDER.get(game.rules.cards[card].group, 4), card != "freightHouse")
    ):
        if play := _play_for(game, card):
            return play
    if track and game.turn.drawn in game.hand:
        return track[1]
    return end(game) or _make_room(game)


def end(game: Game) -> Step | None:
    return None if check_hand_limit(game, _END[0]) else _END


def step(game: Game) -> Step:
    return (None if game.turn.drawn else _best_draw(game)) or _after_drawing(game)
