"""What is built in a district. A layout never changes, so copies of a game share it and all that it works out."""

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
def _ends(shape: str, arc: str) -> frozenset[End]:
    return frozenset([(edge, direction) for direction in DIRECTIONS for edge in exits(shape, arc, direction)])


@cache
def _reaches(shape: str, arc: str) -> tuple[tuple[int, int, str, End], ...]:
    """For each rail end of a card: how far off the next square is, the heading, and the end that joins it there."""
    # A rail's east end joins only a west end, which is all that keeps the two hands apart.
    return tuple((*OFFSETS[edge], way, (OPPOSITE[edge], OPPOSITE[way])) for edge, way in sorted(_ends(shape, arc)))


@lru_cache(maxsize=64)
def _out_to(sign: int) -> tuple[Square, ...]:
    step = 1 if sign > 0 else -1
    return tuple((x, 0) for x in range(step, sign + step, step))


class Layout:
    """A district's cards, and what follows from them: how their rails join, and which are facilities."""

    def __init__(self, rules: Ruleset, tier: str, limits: tuple[int, int], cards: dict[Square, Laid]) -> None:
        self.rules = rules
        self.tier = tier
        self.office = rules.offices[tier]
        self.limits = limits
        self.cards = cards
        # By heading: from each square, those that a train can enter next, in ascending order.
        self.ways: dict[str, dict[Square, tuple[Square, ...]]] = {way: dict.fromkeys(cards, ()) for way in DIRECTIONS}
        # The empty squares off the Running Track that a rail leads to, with the ends that would join there.
        self._loose: dict[Square, tuple[End, ...]] = {}
        self.sharp_curves: frozenset[Square] = frozenset()
        self.turnouts: frozenset[Square] = frozenset()
        for at in cards:
            self._join(at)
        self.facilities = self._find_facilities()
        # Where each Enhancement lies, by X and then Y.
        self.enhanced = self._find_enhancements()
        # For the rules' own lists that depend on nothing else. Threads that race to fill it store the same thing.
        self.remembered: dict[tuple[str, str | int], list[Any]] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return Layout, (self.rules, self.tier, self.limits, self.cards)

    @classmethod
    def bare(cls, rules: Ruleset, tier: str, limits: tuple[int, int] = (-1, 1)) -> "Layout":
        west, east = limits
        cards = {(x, 0): STRAIGHT for x in range(west + 1, east)}
        cards |= {(west, 0): _LIMITS, OFFICE: Laid("office", "office"), (east, 0): _LIMITS}
        return cls(rules, tier, limits, cards)

    def with_card(self, at: Square, laid: Laid) -> "Layout":
        """This layout with one more card.

        A card that replaces another has all of its rails; a Limits sign moves a square outward.
        """
        grown = Layout.__new__(Layout)
        grown.rules, grown.tier, grown.office, grown.limits = self.rules, self.tier, self.office, self.limits
        grown.cards = self.cards.copy()
        grown.ways = {"west": self.ways["west"].copy(), "east": self.ways["east"].copy()}
        grown._loose, grown.sharp_curves, grown.turnouts = self._loose.copy(), self.sharp_curves, self.turnouts
        grown._add(at, laid)
        if at[1] == 0 and at[0] in self.limits:
            west, east = self.limits
            grown.limits = (west - 1, east) if at[0] == west else (west, east + 1)
            grown._add((grown.limits[at[0] == east], 0), _LIMITS)
        grown.facilities = grown._find_facilities() if laid.host or laid.shape == "industry" else self.facilities
        grown.enhanced = grown._find_enhancements() if laid.enhancements else self.enhanced
        grown.remembered = {}
        return grown

    def _add(self, at: Square, laid: Laid) -> None:
        if at not in self.cards:
            self.ways["west"][at] = self.ways["east"][at] = ()
            self._loose.pop(at, None)
        self.cards[at] = laid
        self._join(at)

    def _join(self, at: Square) -> None:
        """Join a card's rails to its neighbours'."""
        cards, ways, (x, y) = self.cards, self.ways, at
        laid = cards[at]
        for dx, dy, heading, end in _reaches(laid.shape, laid.arc):
            square = x + dx, y + dy
            other = cards.get(square)
            if other is None:
                if y + dy:
                    self._loose[square] = (*self._loose.get(square, ()), end)
            elif end in _ends(other.shape, other.arc) and square not in ways[heading][at]:
                onward, back = ways[heading], ways[end[1]]
                onward[at] = tuple(sorted((*onward[at], square))) if onward[at] else (square,)
                back[square] = tuple(sorted((*back[square], at))) if back[square] else (at,)
        if laid.shape == "curve" and self.rules.track[laid.card].sharp:
            self.sharp_curves |= {at}
        elif at in self.sharp_curves:
            self.sharp_curves -= {at}
        if laid.shape == "turnout":
            self.turnouts |= {at}

    def with_tier(self, tier: str) -> "Layout":
        return Layout(self.rules, tier, self.limits, self.cards)

    def without(self, card: str) -> "Layout":
        kept = {at: laid for at, laid in self.cards.items() if laid.card != card}
        return Layout(self.rules, self.tier, self.limits, kept)

    def inside(self, at: Square) -> bool:
        return self.limits[0] <= at[0] <= self.limits[1]

    def running_track(self, side: str) -> tuple[Square, ...]:
        """The squares from beside the Office out to one Limits sign, that one included."""
        return _out_to(self.limits[side == "east"])

    def onward(self, at: Square, direction: str) -> tuple[Square, ...]:
        return self.ways[direction][at]

    def open_ends(self, shape: str, arc: str) -> list[Square]:
        """The empty squares off the Running Track on which a card of this shape would join a neighbour."""
        apart = _ends(shape, arc).isdisjoint
        return [at for at, ends in self._loose.items() if not apart(ends)]

    def joins(self, at: Square, shape: str, arc: str) -> bool:
        """Whether a square is one of the `open_ends`."""
        return not _ends(shape, arc).isdisjoint(self._loose.get(at, ()))

    def _find_facilities(self) -> dict[Square, Facility]:
        found = {OFFICE: self.rules.facilities[self.tier]}
        found |= {at: self.rules.facilities[laid.card] for at, laid in self.cards.items() if laid.shape == "industry"}
        for laid in self.cards.values():
            if laid.host is not None:
                found[laid.host] = found[laid.host].served_by(laid.card, self.rules.modifiers[laid.card])
        return found

    def _find_enhancements(self) -> dict[str, list[Square]]:
        found: dict[str, list[Square]] = {}
        for at in sorted([at for at, laid in self.cards.items() if laid.enhancements]):
            for key in self.cards[at].enhancements:
                found.setdefault(key, []).append(at)
        return found

    @cached_property
    def squares_with(self) -> dict[str, list[Square]]:
        """Where each card and Enhancement lies, by X and then Y."""
        found: dict[str, list[Square]] = {}
        for at in sorted(self.cards):
            found.setdefault(self.cards[at].card, []).append(at)
        return found | self.enhanced
