"""Where to build.

Each industry gets a stub of its own: a turnout on the Running Track, a curve, and the industry. A stub that points
away from the Office is one Move from it, and is worked by the trains that run the other way.
"""

from collections.abc import Iterator

from ..engine.cards.track import RAILS, TRACK
from ..engine.cards.trains import TRAINS, TRAINS_BY_NUMBER
from ..engine.layout import DIRECTIONS, OPPOSITE, Square, beside
from ..engine.moves import Move
from ..engine.play import check
from ..engine.rules.playing import CARD_RULES
from ..engine.state import Game
from .choice import Step
from .survey import Opening, Survey, survey_of

_MOST_STUBS = 4
_LONGEST_RUNNING_TRACK = 4
_BEHIND_AN_INDUSTRY = 0.4


def service(game: Game, direction: str) -> float:
    """How well the freight trains on the timetable and in hand serve this direction, from 0.5 for none toward 1."""
    cards = [TRAINS_BY_NUMBER[number] for number in game.timetable.values()]
    cards += [TRAINS[card] for card in game.hand if card in TRAINS]
    cars = sum(
        [1 if card.one_freight else card.freight for card in cards if not card.extra and card.direction == direction]
    )
    return 1 - 0.5 / (1 + cars)


def _need(game: Game, survey: Survey, serves: str, openings: list[Opening]) -> float:
    """What one more stub for this direction would add to those that are already waiting."""
    same = sum([opening.serves == serves for opening in openings])
    return service(game, serves) * 0.5**same * 0.7 ** (len(openings) - same)


def track_steps(game: Game, card: str, move_type: str) -> Iterator[tuple[float, Step]]:
    """The useful places for a track card, each with its share of a new stub's worth. They may not all be legal."""
    survey, track = survey_of(game.district.layout), TRACK[card]
    layout = survey.layout
    for leg in survey.legs:
        if leg.arc in track.arcs and not track.sharp:
            share = _need(game, survey, leg.serves, survey.clear_sites) * (1 if track.shape == "curve" else 0.9)
            yield share, (Move(move_type, card, leg.at, leg.arc), "This finishes a stub where an industry can go.")
    if track.shape == "turnout" and len(survey.legs) + len(survey.clear_sites) + len(survey.industries) <= _MOST_STUBS:
        for arc in track.arcs:
            west_end, east_end = RAILS[arc]
            heading, leg_edge = ("east", east_end) if west_end == "west" else ("west", west_end)
            for at in layout.running_track(heading):
                curve = beside(at, leg_edge)
                needed = (curve, beside(curve, heading))
                if layout.cards[at].shape != "turnout" and not any(
                    square in layout.cards or square in survey.reserved for square in needed
                ):
                    share = 0.6 * _need(game, survey, OPPOSITE[heading], survey.clear_sites + survey.legs)
                    reason = "This turnout starts a stub, one Move from the Office."
                    yield share - 0.001 * abs(at[0]), (Move(move_type, card, at, arc), reason)
    if track.shape == "straight":
        for side in DIRECTIONS:
            limit = layout.limits[side == "east"]
            bare = all(layout.cards[at].card != "straight" for at in layout.running_track(side))
            if bare and abs(limit) < _LONGEST_RUNNING_TRACK and (abs(limit) > 1 or "interlocking" in game.hand):
                share = 0.5 if "interlocking" in game.hand else 0.05
                yield share, (Move(move_type, card, (limit, 0)), "A longer Running Track makes room to build.")


def best_track(game: Game, cards: list[str], move_type: str) -> tuple[float, Step] | None:
    steps = [step for card in cards for step in track_steps(game, card, move_type)]
    steps.sort(key=lambda step: -step[0])
    return next((step for step in steps if check(game, step[1][0]) is None), None)


def industry_site(game: Game, card: str) -> tuple[float, Step] | None:
    """The best site, and how good it is from 0 to 1."""
    survey = survey_of(game.district.layout)
    quality: dict[Square, float] = {}
    for site in survey.sites:
        share = service(game, site.serves) * (_BEHIND_AN_INDUSTRY if site.behind_industry else 1)
        quality[site.at] = quality.get(site.at, 0) + share
    for at in sorted(quality, key=lambda at: -quality[at]):
        move = Move("card.play", card, at)
        if check(game, move) is None:
            return quality[at], (move, "Trains can set cars out for the {card} here.")
    return None


def modifier_site(game: Game, card: str) -> Move | None:
    """The square that track is least likely to want."""
    survey = survey_of(game.district.layout)

    def in_the_way(move: Move) -> tuple[bool, bool, int]:
        x, y = move.at
        return move.at in survey.reserved, abs(y) == 1 and x != 0, -abs(x)

    moves = sorted(CARD_RULES[card].candidates(game, card), key=in_the_way)
    return next((move for move in moves if check(game, move) is None), None)


def any_site(game: Game, card: str) -> Move | None:
    return next((move for move in CARD_RULES[card].candidates(game, card) if check(game, move) is None), None)
