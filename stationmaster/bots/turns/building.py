"""Where to build.

Each industry gets a stub of its own: a turnout on the Running Track, a curve, and the industry. A stub that points
away from the Office is one Move from it, and is worked by the trains that run the other way.
"""

from collections.abc import Iterator
from functools import lru_cache

from ...engine.layout import DIRECTIONS, OPPOSITE, Square
from ...engine.moves import Move
from ...engine.play import check
from ...engine.ruleset import Ruleset
from ...engine.state import Game
from ..choice import Step
from ..judging.freight import cars_for_industries
from ..judging.survey import Opening, survey_of
from ..judging.weights import weights_for

_MOST_STUBS = 5
_LONGEST_RUNNING_TRACK = 4
_ROOM = "A longer Running Track makes room to build."


def cars_a_day(game: Game, direction: str) -> int:
    """The cars that the timetable can bring to the stubs that this direction serves."""
    return _cars_a_day(game.rules, tuple(game.timetable.values()), direction)


@lru_cache(maxsize=256)
def _cars_a_day(rules: Ruleset, numbers: tuple[int, ...], direction: str) -> int:
    cards = [rules.trains_by_number[number] for number in numbers]
    return sum([cars_for_industries(card) for card in cards if card.direction == direction])


def service(game: Game, direction: str) -> float:
    """How well a stub would be served by the trains that run this way: 0.5 with none yet, and about 1 at best."""
    held = [game.rules.trains[card] for card in game.hand if card in game.rules.trains]
    cars = cars_a_day(game, direction)
    cars += sum([cars_for_industries(card) for card in held if not card.extra and card.direction == direction])
    neighbours = min(2, survey_of(game.district.layout).stubs[direction])
    return 1 - 0.5 / (1 + cars) + weights_for(game).neighbour * neighbours


def _need(game: Game, serves: str, openings: list[Opening]) -> float:
    """What one more stub for this direction would add to those that are already waiting."""
    weights, same = weights_for(game), sum([opening.serves == serves for opening in openings])
    return service(game, serves) * weights.same_side**same * weights.other_side ** (len(openings) - same)


def track_steps(game: Game, card: str, move_type: str) -> Iterator[tuple[float, Step]]:
    """The useful places for a track card, each with its share of a new stub's worth. They may not all be legal."""
    survey, track = survey_of(game.district.layout), game.rules.track[card]
    layout = survey.layout
    for leg in survey.legs:
        if leg.arc in track.arcs and not track.sharp:
            share = _need(game, leg.serves, survey.clear_sites) * (1 if track.shape == "curve" else 0.9)
            yield share, (Move(move_type, card, leg.at, leg.arc), "This finishes a stub where an industry can go.")
    if track.shape == "turnout" and len(survey.legs) + len(survey.clear_sites) + len(survey.industries) <= _MOST_STUBS:
        for arc in track.arcs:
            if start := survey.turnouts.get(arc):
                share = 0.6 * _need(game, start.serves, survey.clear_sites + survey.legs)
                yield (
                    share,
                    (Move(move_type, card, start.at, arc), "This turnout starts a stub, one Move from the Office."),
                )
    if track.shape == "straight":
        yield from _longer_running_track(game, card, move_type)
    for tail in survey.tail_sites:
        if tail.arc in track.arcs and track.shape != "turnout" and layout.inside(tail.at):
            reason = "Finished cars can be pushed on to this track, behind the industry."
            yield weights_for(game).tail, (Move(move_type, card, tail.at, tail.arc), reason)


def _longer_running_track(game: Game, card: str, move_type: str) -> Iterator[tuple[float, Step]]:
    layout, weights = game.district.layout, weights_for(game)
    survey = survey_of(layout)
    for side in DIRECTIONS:
        limit, serves = layout.limits[side == "east"], OPPOSITE[side]
        move = Move(move_type, card, (limit, 0))
        bare = all(layout.cards[at].card != "straight" for at in layout.running_track(side))
        if bare and abs(limit) < _LONGEST_RUNNING_TRACK and (abs(limit) > 1 or "interlocking" in game.hand):
            yield 0.5 if "interlocking" in game.hand else 0.05, (move, _ROOM)
        if survey.stubs[serves] and serves not in survey.leads.values():
            yield weights.lead, (move, "Cars can wait on this straight while a train changes those at an industry.")
        if any(tail.heading == side and not layout.inside(tail.at) for tail in survey.tail_sites):
            yield weights.tail, (move, _ROOM)


def best_track(game: Game, cards: list[str], move_type: str) -> tuple[float, Step] | None:
    steps = [step for card in cards for step in track_steps(game, card, move_type)]
    steps.sort(key=lambda step: -step[0])
    return next((step for step in steps if check(game, step[1][0]) is None), None)


def _pieces(game: Game) -> list[str]:
    return [card for card, left in game.district.supply.items() if left]


def supply_step(game: Game) -> tuple[float, Step] | None:
    """The best piece to lay from a private supply."""
    return best_track(game, _pieces(game), "supply.lay")


def supply_share(game: Game) -> float:
    """What that piece would be worth, asked before a Draw turn is chosen."""
    return max([share for card in _pieces(game) for share, _ in track_steps(game, card, "supply.lay")], default=0)


def industry_sites(game: Game, card: str) -> Iterator[tuple[float, Step]]:
    """The best first, each with how good it is from 0 to 1."""
    survey = survey_of(game.district.layout)
    quality: dict[Square, float] = {}
    for site in survey.sites:
        share = service(game, site.serves) * (weights_for(game).behind_industry if site.behind_industry else 1)
        quality[site.at] = quality.get(site.at, 0) + share
    for at in sorted(quality, key=lambda at: -quality[at]):
        move = Move("card.play", card, at)
        if check(game, move) is None:
            yield quality[at], (move, "Trains can set cars out for the {card} here.")


def modifier_site(game: Game, card: str) -> Move | None:
    """The square that track is least likely to want."""
    layout = game.district.layout
    if not any(host in layout.squares_with for host in game.rules.modifiers[card].hosts):
        return None
    survey = survey_of(layout)

    def in_the_way(move: Move) -> tuple[bool, bool, int]:
        x, y = move.at
        return move.at in survey.reserved, abs(y) == 1 and x != 0, -abs(x)

    moves = sorted(game.rules.card_rules[card].candidates(game, card), key=in_the_way)
    return next((move for move in moves if check(game, move) is None), None)


def any_site(game: Game, card: str) -> Move | None:
    return next(
        (move for move in game.rules.card_rules[card].candidates(game, card) if check(game, move) is None), None
    )
