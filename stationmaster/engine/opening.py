"""The `dealtOpening` house rule: a railroad that is already at work when the game begins."""

from typing import NamedTuple

from . import chance
from .cards.track import RAILS
from .cards.trains import TrainCard
from .layout import DIRECTIONS, HEADING, OFFICE, OPPOSITE, STRAIGHT, Layout, Square, as_laid, beside
from .reading import Json
from .rules import facilities, freight_agent, mainline, make_up, waybills, yards
from .ruleset import Ruleset
from .state import Game, MainlineCard, Pile
from .vehicles import EMPTY, LOADED

_TRAINS = ("train7", "train8", "train9", "train10", "train11", "train12")
_INDUSTRIES = 3
_LIMITS = (-4, 4)
_INTERLOCKING = (-3, 0)
# The industry that ships and receives is worth two of any other, so every district has it.
_ANCHOR = "freightHouse"


class _Stub(NamedTuple):
    turnout: Square
    side: str
    edge: str

    @property
    def curve(self) -> Square:
        return beside(self.turnout, self.edge)

    @property
    def end(self) -> Square:
        return beside(self.curve, self.side)


def _stubs(seed: str, seat: int) -> list[_Stub]:
    """Two on each side of the Office, in the order in which they take industries."""
    found = {}
    for side in DIRECTIONS:
        edges = ("north", "south") if chance.roll(seed, "stubs", seat, side) % 2 else ("south", "north")
        for distance, edge in enumerate(edges, 1):
            found[f"{side}{distance}"] = _Stub((HEADING[side] * distance, 0), side, edge)
    return [found[key] for key in chance.shuffled(list(found), seed, "sites", seat)]


def _with_piece(layout: Layout, at: Square, shape: str, edges: set[str]) -> Layout:
    arc = next(arc for arc, ends in RAILS.items() if set(ends) == edges)
    card = next(key for key, piece in layout.rules.track.items() if piece.shape == shape and arc in piece.arcs)
    return layout.with_card(at, as_laid(layout.rules, card, arc))


def _layout(game: Game, seat: int) -> Layout:
    layout = Layout.bare(game.rules, game.settings.starting_office, _LIMITS)
    layout = layout.with_card(_INTERLOCKING, STRAIGHT._replace(enhancements=("interlocking",)))
    offered = [_ANCHOR, *chance.shuffled(list(game.rules.industries), game.seed, "industries", seat)]
    for place, stub in enumerate(_stubs(game.seed, seat)):
        layout = _with_piece(layout, stub.turnout, "turnout", {OPPOSITE[stub.side], stub.edge})
        layout = _with_piece(layout, stub.curve, "curve", {OPPOSITE[stub.edge], stub.side})
        allowed = [key for key in offered if not facilities.check_not_locked(layout, key)]
        if place < _INDUSTRIES and allowed:
            layout = layout.with_card(stub.end, as_laid(game.rules, allowed[0]))
    return layout


def _trains(game: Game) -> tuple[list[TrainCard], list[TrainCard]]:
    """The trains that start at the Offices, by seat, and the others that are timetabled."""
    cards = [game.rules.trains[key] for key in chance.shuffled(_TRAINS, game.seed, "opening")]
    freights = [card for card in cards if not card.coaches]
    if game.players == 1:
        # All six would keep one Office full.
        other_way = next(card for card in freights if card.direction != freights[0].direction)
        return freights[:1], [card for card in cards if card.coaches or card is other_way]
    placed: list[TrainCard] = []
    for seat in range(game.players):
        inward = ("east" if 2 * seat < game.players else "west", "west" if 2 * seat + 1 >= game.players else "east")
        placed.append(next(card for card in freights if card.direction in inward and card not in placed))
    return placed, [card for card in cards if card not in placed]


def quick_line(rules: Ruleset, terrain: Pile, players: int) -> Pile:
    """The Uncontrolled Siding, where one train can follow another, and the first of the quickest other cards."""

    def steps(place: int) -> tuple[bool, int]:
        card = MainlineCard(terrain[place])
        slow = mainline.steps_to_cross(rules, card, direction="east", fast=False, occupied=False, from_yard=False)
        return card.card != "uncontrolledSiding", slow

    return tuple(terrain[place] for place in sorted(sorted(range(len(terrain)), key=steps)[: players + 1]))


def build(game: Game) -> None:
    """Lay the districts, and fill the timetable."""
    for seat, district in enumerate(game.districts):
        district.layout = _layout(game, seat)
    placed, others = _trains(game)
    order = others + placed
    game.timetable = {place * game.rules.stages // len(order) + 1: card.number for place, card in enumerate(order)}


def usable(game: Game, cards: list[str]) -> list[str]:
    """These cards, less the industries that no district could build and the Modifiers that none could host."""
    layouts, rules = [district.layout for district in game.districts], game.rules
    industries = rules.industries.keys() & cards
    sites = {key for key in industries for layout in layouts if not facilities.check_not_locked(layout, key)}
    hosts = sites.union(*(layout.squares_with for layout in layouts))
    dead = industries - sites
    dead |= {key for key, modifier in rules.modifiers.items() if hosts.isdisjoint(modifier.hosts)}
    return [key for key in cards if key not in dead]


def put_to_work(game: Game, position: Json) -> None:
    """Set out the cars and trains, unless a position has given its own. They take what it has left in the yard."""
    for seat in range(game.players) if position.get("districts") is None else ():
        _spot_cars(game, seat)
    for seat, card in enumerate(_trains(game)[0] if position.get("trains") is None else ()):
        train = game.new_train(card.id, card.direction)
        game.put(train, seat=seat, at=OFFICE)
        waybills.make_up(game, train, seat)
        make_up.add_caboose(game, train)


def _spot_cars(game: Game, seat: int) -> None:
    """Stock every facility, and leave a finished load at the first industry and a car to work at the second."""
    district = game.districts[seat]
    freight_agent.stock_all(game, district)
    industries = [(at, facility) for at, facility in district.layout.facilities.items() if at != OFFICE]
    for (at, facility), finished in zip(industries, (True, False), strict=False):
        car = (EMPTY if facility.green and not finished else LOADED)[facility.kinds[0]]
        if game.yard[car]:
            yards.take(game, car)
            district.stand(at, (car.marked(seat) if finished else car,))
