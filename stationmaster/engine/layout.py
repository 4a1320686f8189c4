"""What is built in a district. A layout never changes, so copies of a game share it and all that it works out."""

from collections.abc import Mapping
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

from .cards.facilities import Facility as Facility
from .cards.track import RAILS
from .ruleset import Ruleset

Square = tuple[int, int]

OFFICE: Square = (0, 0)
DIRECTIONS = ("west", "east")
OPPOSITE = {"west": "east", "east": "west", "north": "south", "south": "north"}
OFFSETS = {"west": (-1, 0), "east": (1, 0), "north": (0, 1), "south": (0, -1)}
HEADING = {"west": -1, "east": 1}

# Given by former_names.
PRINTED: Mapping[str, Facility]


class Laid(NamedTuple):
    """A card on a square. Its `shape` is one of the rules' `shapes`, or "building"."""

    card: str
    shape: str
    arc: str = ""
    host: Square | None = None
    enhancements: tuple[str, ...] = ()


STRAIGHT = Laid("straight", "straight")
_LIMITS = Laid("limits", "limits")


def as_laid(rules: Ruleset, card: str, arc: str = "", host: Square | None = None) -> Laid:
    return Laid(card, rules.shapes.get(card, "building"), arc, host)


def beside(at: Square, edge: str) -> Square:
    dx, dy = OFFSETS[edge]
    return at[0] + dx, at[1] + dy


@cache
def rails(shape: str, arc: str) -> tuple[tuple[str, str], ...]:
    """Each rail of a card, by the edges at its west and east ends."""
    if shape == "building":
        return ()
    return (RAILS[""], RAILS[arc]) if shape == "turnout" else (RAILS[arc],)


@cache
def exits(shape: str, arc: str, direction: str) -> tuple[str, ...]:
    """The edges by which a train heading this way can leave the card."""
    return tuple(dict.fromkeys(rail[direction == "east"] for rail in rails(shape, arc)))


# A rail's end: the edge that it lies on, and whether it is the rail's west end or its east.
End = tuple[str, str]


@cache
def _reaches(shape: str, arc: str) -> tuple[tuple[int, int, End], ...]:
    """For each rail end of a card: how far off the next square is, and the end that would join it there."""
    # A rail's east end joins only a west end, which is all that keeps the two hands apart.
    return tuple(
        (*OFFSETS[edge], (OPPOSITE[edge], OPPOSITE[direction]))
        for direction in DIRECTIONS
        for edge in exits(shape, arc, direction)
    )


@lru_cache(maxsize=2048)
def _loose_end(x: int, y: int, end: End) -> tuple[Square, End]:
    """One copy, for the thousands of layouts that a server holds."""
    return (x, y), end


@lru_cache(maxsize=2048)
def _in_order(*squares: Square) -> tuple[Square, ...]:
    """One copy of these, too."""
    return tuple(sorted(squares))


@lru_cache(maxsize=64)
def _out_to(sign: int) -> tuple[Square, ...]:
    step = 1 if sign > 0 else -1
    return tuple((x, 0) for x in range(step, sign + step, step))


class Ways(dict[Square, tuple[Square, ...]]):
    """From each square, those that a train heading one way can enter next, in ascending order. Filled in as asked."""

    __slots__ = ("_cards", "_direction")

    def __init__(self, cards: dict[Square, Laid], direction: str) -> None:
        self._cards, self._direction = cards, direction

    def __missing__(self, at: Square) -> tuple[Square, ...]:
        laid, found = self._cards[at], []
        for dx, dy, (edge, end) in _reaches(laid.shape, laid.arc):
            other = self._cards.get(square := (at[0] + dx, at[1] + dy))
            if other and end != self._direction and edge in exits(other.shape, other.arc, end):
                found.append(square)
        self[at] = onward = _in_order(*found)
        return onward


class Layout:
    """What it remembers depends only on its cards, so threads that race to fill a cache store the same thing."""

    def __init__(self, rules: Ruleset, tier: str, limits: tuple[int, int], cards: dict[Square, Laid]) -> None:
        self.rules = rules
        self.tier = tier
        self.office = rules.offices[tier]
        self.limits = limits
        self.cards = cards
        # For the rules' own lists that depend on nothing else.
        self.remembered: dict[tuple[str, str], list[Any]] = {}
        self.ways = {"west": Ways(cards, "west"), "east": Ways(cards, "east")}
        self._sites: dict[tuple[str, str], frozenset[Square]] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return Layout, (self.rules, self.tier, self.limits, self.cards)

    @classmethod
    def bare(cls, rules: Ruleset, tier: str, limits: tuple[int, int] = (-1, 1)) -> "Layout":
        west, east = limits
        cards = {(x, 0): STRAIGHT for x in range(west + 1, east)}
        return cls(
            rules, tier, limits, cards | {(west, 0): _LIMITS, OFFICE: Laid("office", "office"), (east, 0): _LIMITS}
        )

    def with_card(self, at: Square, laid: Laid) -> "Layout":
        """A card laid on a Limits sign moves the sign one square outward."""
        cards = {**self.cards, at: laid}
        west, east = self.limits
        if at == (west, 0):
            west -= 1
        elif at == (east, 0):
            east += 1
        cards[west, 0] = cards[east, 0] = _LIMITS
        grown = Layout(self.rules, self.tier, (west, east), cards)
        # Ways on are the same as before, except from this square and those beside it.
        x, y = at
        for direction, ways in grown.ways.items():
            ways.update(self.ways[direction])
            for square in (at, (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)) if ways else ():
                ways.pop(square, None)
        if laid.host is None and laid.shape != "industry":
            grown.facilities = self.facilities
        if not laid.enhancements and at not in self.cards:
            grown.enhanced = self.enhanced
        return grown

    def with_tier(self, tier: str) -> "Layout":
        return Layout(self.rules, tier, self.limits, self.cards)

    def without(self, card: str) -> "Layout":
        return Layout(
            self.rules, self.tier, self.limits, {at: laid for at, laid in self.cards.items() if laid.card != card}
        )

    def inside(self, at: Square) -> bool:
        return self.limits[0] <= at[0] <= self.limits[1]

    def running_track(self, side: str) -> tuple[Square, ...]:
        """The squares from beside the Office out to one Limits sign, that one included."""
        return _out_to(self.limits[side == "east"])

    def onward(self, at: Square, direction: str) -> tuple[Square, ...]:
        return self.ways[direction][at]

    def open_ends(self, shape: str, arc: str) -> frozenset[Square]:
        """The empty squares off the Running Track on which a card of this shape would join a neighbour."""
        found = self._sites.get((shape, arc))
        if found is None:
            found = self._sites[shape, arc] = frozenset(
                [at for at, (edge, end) in self._loose_ends if edge in exits(shape, arc, end)]
            )
        return found

    @cached_property
    def _loose_ends(self) -> list[tuple[Square, End]]:
        cards = self.cards
        return [
            _loose_end(x + dx, y + dy, end)
            for (x, y), laid in cards.items()
            for dx, dy, end in _reaches(laid.shape, laid.arc)
            if y + dy and (x + dx, y + dy) not in cards
        ]

    @cached_property
    def sharp_curves(self) -> frozenset[Square]:
        track = self.rules.track
        return frozenset([at for at, laid in self.cards.items() if laid.shape == "curve" and track[laid.card].sharp])

    @cached_property
    def facilities(self) -> dict[Square, Facility]:
        found = {OFFICE: self.rules.facilities[self.tier]}
        found |= {at: self.rules.facilities[laid.card] for at, laid in self.cards.items() if laid.shape == "industry"}
        for laid in self.cards.values():
            if laid.host is not None:
                found[laid.host] = found[laid.host].served_by(laid.card, self.rules.modifiers[laid.card])
        return found

    @cached_property
    def enhanced(self) -> dict[str, list[Square]]:
        """Where each Enhancement lies, by X and then Y."""
        found: dict[str, list[Square]] = {}
        for at in sorted([at for at, laid in self.cards.items() if laid.enhancements]):
            for key in self.cards[at].enhancements:
                found.setdefault(key, []).append(at)
        return found

    @cached_property
    def squares_with(self) -> dict[str, list[Square]]:
        """The same for each card too."""
        found: dict[str, list[Square]] = {}
        for at in sorted(self.cards):
            found.setdefault(self.cards[at].card, []).append(at)
        return found | self.enhanced
