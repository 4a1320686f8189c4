"""What is built in a district. A layout never changes, so copies of a game share it and all that it works out."""

from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

from .cards.facilities import INDUSTRIES, MODIFIERS, OFFICES
from .cards.track import RAILS, TRACK

Square = tuple[int, int]

OFFICE: Square = (0, 0)
DIRECTIONS = ("west", "east")
OPPOSITE = {"west": "east", "east": "west", "north": "south", "south": "north"}
OFFSETS = {"west": (-1, 0), "east": (1, 0), "north": (0, 1), "south": (0, -1)}
HEADING = {"west": -1, "east": 1}

# Anything not listed is a building, with no rails.
SHAPES = (
    {key: track.shape for key, track in TRACK.items()}
    | dict.fromkeys(INDUSTRIES, "industry")
    | {"office": "office", "limits": "limits"}
)
TURNOUTS = frozenset(key for key, shape in SHAPES.items() if shape == "turnout")
_SHARP = frozenset(key for key, track in TRACK.items() if track.sharp)


class Laid(NamedTuple):
    """A card on a square."""

    card: str
    arc: str = ""
    host: Square | None = None
    enhancements: tuple[str, ...] = ()

    @property
    def shape(self) -> str:
        return SHAPES.get(self.card, "building")


_LIMITS = Laid("limits")


class Facility(NamedTuple):
    """An Office or industry, with what its Modifiers add."""

    card: str
    kinds: tuple[str, ...]
    green: int
    red: int
    workers: int
    modifiers: tuple[str, ...] = ()

    def served_by(self, key: str) -> "Facility":
        modifier = MODIFIERS[key]
        return Facility(
            self.card,
            self.kinds,
            self.green and self.green + modifier.green,
            self.red and self.red + modifier.red,
            self.workers and self.workers + modifier.workers,
            (*self.modifiers, key),
        )


# Each facility as its card is printed.
PRINTED = {key: Facility(key, ("coach",), card.green, card.red, card.porters) for key, card in OFFICES.items()} | {
    key: Facility(key, card.cars, card.green, card.red, card.laborers) for key, card in INDUSTRIES.items()
}


def beside(at: Square, edge: str) -> Square:
    dx, dy = OFFSETS[edge]
    return at[0] + dx, at[1] + dy


@cache
def rails(card: str, arc: str) -> tuple[tuple[str, str], ...]:
    """Each rail of a card, by the edges at its west and east ends."""
    shape = SHAPES.get(card)
    if shape is None:
        return ()
    return (RAILS[""], RAILS[arc]) if shape == "turnout" else (RAILS[arc],)


@cache
def exits(card: str, arc: str, direction: str) -> tuple[str, ...]:
    """The edges by which a train heading this way can leave the card."""
    return tuple(dict.fromkeys(rail[direction == "east"] for rail in rails(card, arc)))


# A rail's end: the edge that it lies on, and whether it is the rail's west end or its east.
End = tuple[str, str]


@cache
def _reaches(card: str, arc: str) -> tuple[tuple[int, int, End], ...]:
    """For each rail end of a card: how far off the next square is, and the end that would join it there."""
    # A rail's east end joins only a west end, which is all that keeps the two hands apart.
    return tuple(
        (*OFFSETS[edge], (OPPOSITE[edge], OPPOSITE[direction]))
        for direction in DIRECTIONS
        for edge in exits(card, arc, direction)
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
        for dx, dy, (edge, end) in _reaches(laid.card, laid.arc):
            other = self._cards.get(square := (at[0] + dx, at[1] + dy))
            if other and end != self._direction and edge in exits(other.card, other.arc, end):
                found.append(square)
        self[at] = onward = _in_order(*found)
        return onward


class Layout:
    """What it remembers depends only on its cards, so threads that race to fill a cache store the same thing."""

    def __init__(self, tier: str, limits: tuple[int, int], cards: dict[Square, Laid]) -> None:
        self.tier = tier
        self.office = OFFICES[tier]
        self.limits = limits
        self.cards = cards
        # For the rules' own lists that depend on nothing else.
        self.remembered: dict[tuple[str, str], list[Any]] = {}
        self.ways = {"west": Ways(cards, "west"), "east": Ways(cards, "east")}
        self._sites: dict[tuple[str, str], frozenset[Square]] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return Layout, (self.tier, self.limits, self.cards)

    @classmethod
    def bare(cls, tier: str, limits: tuple[int, int] = (-1, 1)) -> "Layout":
        west, east = limits
        cards = {(x, 0): Laid("straight") for x in range(west + 1, east)}
        return cls(tier, limits, cards | {(west, 0): _LIMITS, OFFICE: Laid("office"), (east, 0): _LIMITS})

    def with_card(self, at: Square, laid: Laid) -> "Layout":
        """A card laid on a Limits sign moves the sign one square outward."""
        cards = {**self.cards, at: laid}
        west, east = self.limits
        if at == (west, 0):
            west -= 1
        elif at == (east, 0):
            east += 1
        cards[west, 0] = cards[east, 0] = _LIMITS
        grown = Layout(self.tier, (west, east), cards)
        # Ways on are the same as before, except from this square and those beside it.
        x, y = at
        for direction, ways in grown.ways.items():
            ways.update(self.ways[direction])
            for square in (at, (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)) if ways else ():
                ways.pop(square, None)
        if laid.host is None and laid.card not in INDUSTRIES:
            grown.facilities = self.facilities
        if not laid.enhancements and at not in self.cards:
            grown.enhanced = self.enhanced
        return grown

    def with_tier(self, tier: str) -> "Layout":
        return Layout(tier, self.limits, self.cards)

    def without(self, card: str) -> "Layout":
        return Layout(self.tier, self.limits, {at: laid for at, laid in self.cards.items() if laid.card != card})

    def inside(self, at: Square) -> bool:
        return self.limits[0] <= at[0] <= self.limits[1]

    def running_track(self, side: str) -> tuple[Square, ...]:
        """The squares from beside the Office out to one Limits sign, that one included."""
        return _out_to(self.limits[side == "east"])

    def onward(self, at: Square, direction: str) -> tuple[Square, ...]:
        return self.ways[direction][at]

    def open_ends(self, card: str, arc: str) -> frozenset[Square]:
        """The empty squares off the Running Track on which this card would join a neighbour."""
        found = self._sites.get((card, arc))
        if found is None:
            found = self._sites[card, arc] = frozenset(
                [at for at, (edge, end) in self._loose_ends if edge in exits(card, arc, end)]
            )
        return found

    @cached_property
    def _loose_ends(self) -> list[tuple[Square, End]]:
        cards = self.cards
        return [
            _loose_end(x + dx, y + dy, end)
            for (x, y), laid in cards.items()
            for dx, dy, end in _reaches(laid.card, laid.arc)
            if y + dy and (x + dx, y + dy) not in cards
        ]

    @cached_property
    def sharp_curves(self) -> frozenset[Square]:
        return frozenset([at for at, laid in self.cards.items() if laid.card in _SHARP])

    @cached_property
    def facilities(self) -> dict[Square, Facility]:
        found = {OFFICE: PRINTED[self.tier]}
        found |= {at: PRINTED[laid.card] for at, laid in self.cards.items() if laid.card in INDUSTRIES}
        for laid in self.cards.values():
            if laid.host is not None:
                found[laid.host] = found[laid.host].served_by(laid.card)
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
