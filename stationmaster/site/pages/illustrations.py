"""The site's illustrations. Each is a real board, and each step in one is a move that the engine accepts."""

from functools import cache
from typing import NamedTuple

from stationmaster.drawing import district, squares
from stationmaster.drawing.markup import Markup
from stationmaster.drawing.squares import Scene
from stationmaster.engine.layout import Square, as_laid
from stationmaster.engine.moves import Move
from stationmaster.engine.play import play
from stationmaster.engine.position.write import card_at
from stationmaster.engine.reading import Json
from stationmaster.engine.rules.local_operations import CHOICES
from stationmaster.engine.ruleset import Ruleset
from stationmaster.engine.saves import Save
from stationmaster.engine.settings import read_settings
from stationmaster.engine.state import Game


class Figure(NamedTuple):
    picture: Markup
    caption: str


def _board(rules: Ruleset, limits: list[int], cards: list[Json], *trains: Json, office: str = "depot") -> Game:
    position = {
        "hands": [[]],
        "districts": [{"office": office, "limits": limits, "cards": cards}],
        "trains": list(trains),
    }
    return Save("", ("",), read_settings({}, 1, rules), (), position).start()


def _train(id: str, x: int, y: int, *row: str) -> Json:
    return {"id": id, "row": list(row), "seat": 0, "at": [x, y]}


def _picture(game: Game, west: int = -9) -> Markup:
    return district.picture(scene for at, scene in squares.scenes(game, 0).items() if at[0] >= west)


def _move(*route: Square) -> Move:
    return Move("switch.move", train="10", route=route)


def _set_out(end: str) -> Move:
    return Move("switch.dropCars", train="10", end=end, cars=1)


def _step_by_step(game: Game, *steps: tuple[str, list[Move]]) -> list[Figure]:
    play(game, CHOICES["switch"])
    figures = []
    for caption, moves in steps:
        for move in moves:
            play(game, move)
        figures.append(Figure(_picture(game, west=0), caption))
    return figures


@cache
def front_page_district(rules: Ruleset) -> Markup:
    cards = [
        card_at(-2, 0, "turnoutLeft", "nw"), card_at(-2, 1, "curveLeft", "se"),
        card_at(-1, 1, "freightHouse", cars=["boxcar:empty", "boxcar:loaded"], green=["boxcar:loaded"]),
        card_at(0, 1, "hotel", host=[0, 0]), card_at(1, 1, "waitingArea", host=[0, 0]),
        card_at(0, 0, "office", green=["coach:loaded"], red=["coach:loaded"]),
        card_at(-1, 0, "straight", enhancements=["interlocking"]),
        card_at(1, 0, "turnoutRight", "sw"), card_at(1, -1, "curveRight", "ne"),
        card_at(2, -1, "mineTipple", cars=["hopper:empty"], sign={"at": {"car": "hopper:loaded", "way": "out"}}),
        card_at(3, -1, "prepPlant", host=[2, -1]),
    ]  # fmt: skip
    passenger = _train("5", 0, 0, "engine", "coach:loaded", "coach:empty")
    freight = _train("10", 2, 0, "caboose", "tank:loaded", "reefer:loaded", "hopper:loaded", "engine")
    return _picture(_board(rules, [-3, 3], cards, passenger, freight, office="station"))


def _lone_cards(rules: Ruleset, caption: str, *cards: tuple[Square, str, str]) -> Figure:
    return Figure(
        (district.picture(Scene(at, as_laid(rules, card, arc), rules) for at, card, arc in cards)),
        caption,
    )


def track_shapes(rules: Ruleset) -> list[Figure]:
    return [
        _lone_cards(rules, track.name, ((1, 1), key, track.arcs[0]))
        for key, track in rules.track.items()
        if track.copies
    ]


def legs(rules: Ruleset) -> list[Figure]:
    turnout = ((1, 0), "turnoutRight", "sw")
    return [
        _lone_cards(rules, "Two right-hand legs make one line, and join.", turnout, ((1, -1), "curveRight", "ne")),
        _lone_cards(rules, "A right and a left touch in a V, and don't.", turnout, ((1, -1), "curveLeft", "nw")),
    ]


def facing_point(rules: Ruleset) -> list[Figure]:
    cards = [card_at(1, 0, "turnoutRight", "sw"), card_at(1, -1, "curveRight", "ne"), card_at(2, -1, "mineTipple")]
    return _step_by_step(
        _board(rules, [-1, 2], cards, _train("10", 0, 0, "caboose", "engine", "hopper:empty")),
        ("The stub opens ahead of the train, so the hopper must be on the engine's nose.", []),
        ("One Move shoves it in, and setting it out is free.", [_move((1, 0), (1, -1), (2, -1)), _set_out("east")]),
        ("A second Move backs away, and the hopper is spotted.", [_move((1, -1), (1, 0), (0, 0))]),
    )


def run_around(rules: Ruleset) -> list[Figure]:
    siding = [card_at(1, -1, "curveRight", "ne"), card_at(2, -1, "straight"), card_at(3, -1, "curveLeft", "nw")]
    cards = [card_at(1, 0, "turnoutRight", "sw"), card_at(3, 0, "turnoutLeft", "se"), *siding]
    return _step_by_step(
        _board(rules, [-1, 4], cards, _train("10", 2, 0, "hopper:empty", "engine")),
        ("The hopper is behind the engine, and is wanted in front.", []),
        ("Set it out, and run on past the far turnout.", [_set_out("west"), _move((3, 0), (4, 0))]),
        ("Come back by the siding.", [_move((3, 0), (3, -1), (2, -1), (1, -1), (1, 0), (0, 0))]),
        ("Run up to the hopper, which couples on the nose. Three Moves in all.", [_move((1, 0), (2, 0))]),
    )
