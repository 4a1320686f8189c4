"""What a district's track allows, whatever stands on it: the ways from square to square, and where to build next."""

from functools import cached_property, lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from ..engine.cards.track import RAILS
from ..engine.layout import DIRECTIONS, OFFICE, OPPOSITE, Laid, Layout, Square, beside, exits
from ..engine.rules import routes
from ..engine.rules.routes import Route

# A train that needs more Moves than this to get somewhere can't also get back in the same turn.
LONGEST_TRIP = 3
# Passing an industry means coupling its cars, so a trip goes this many Moves out of its way not to.
_DETOUR = 2


class Trip(NamedTuple):
    """A route for each Move, the headings of the first and the last, and the industries passed on the way."""

    routes: tuple[Route, ...]
    leaves: str
    arrives: str
    industries: int


class Opening(NamedTuple):
    """An empty square that a train can head into. The card to lay there has this `arc`."""

    at: Square
    arc: str
    heading: str
    behind_industry: bool

    @property
    def serves(self) -> str:
        """Cars are pushed into a stub, so it is worked by trains that run the other way."""
        return OPPOSITE[self.heading]


def curve_from(edge: str, heading: str) -> str:
    """The arc that carries on from a leg which leaves its card by this edge."""
    return next(arc for arc, ends in RAILS.items() if ends[heading == "west"] == OPPOSITE[edge])


class Tracks:
    """The rails alone. Districts with the same rails share one of these, in this game and the next."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._trips: dict[Square, dict[Square, list[Trip]]] = {}

    def trips(self, start: Square) -> dict[Square, list[Trip]]:
        """For each square, the best trip that arrives by each heading, the shorter first."""
        if start not in self._trips:
            self._trips[start] = self._find_trips(start)
        return self._trips[start]

    def _find_trips(self, start: Square) -> dict[Square, list[Trip]]:
        layout = self.layout
        found: dict[Square, list[Trip]] = {}
        queue = [(0, start, Trip((), "", "", 0))]

        def enter(passed: int, at: Square) -> int:
            return min(passed + (layout.cards[at].shape == "industry"), 2)

        while queue:
            _, here, trip = heappop(queue)
            if trip.routes:
                if here == start or any(other.arrives == trip.arrives for other in found.get(here, ())):
                    continue
                found.setdefault(here, []).append(trip)
            if len(trip.routes) == LONGEST_TRIP or (trip.routes and routes.check_stop(layout, here)):
                continue
            for heading in (OPPOSITE[trip.arrives],) if trip.routes else DIRECTIONS:
                for route in routes.search(layout, here, heading, 0, enter):
                    passed = (here, *route[:-1]) if trip.routes else route[:-1]
                    industries = trip.industries + sum([layout.cards[at].shape == "industry" for at in passed])
                    longer = Trip((*trip.routes, route), trip.leaves or heading, heading, industries)
                    heappush(queue, (len(longer.routes) + _DETOUR * industries, route[-1], longer))
        return found

    @cached_property
    def stops(self) -> list[Square]:
        return [at for at in sorted(self.layout.cards) if routes.check_stop(self.layout, at) is None]

    @cached_property
    def openings(self) -> list[Opening]:
        layout, found = self.layout, []
        for at, trips in self.trips(OFFICE).items():
            laid = layout.cards[at]
            for trip in trips:
                for edge in exits(laid.card, laid.arc, trip.arrives):
                    square = beside(at, edge)
                    if square[1] and square not in layout.cards:
                        arc = "" if edge == trip.arrives else curve_from(edge, trip.arrives)
                        found.append(
                            Opening(square, arc, trip.arrives, trip.industries > 0 or laid.shape == "industry")
                        )
        return found


@lru_cache(maxsize=1024)
def _tracks(limits: tuple[int, int], rails: frozenset[tuple[Square, Laid]]) -> Tracks:
    return Tracks(Layout("whistlePost", limits, dict(sorted(rails))))


_ANY_INDUSTRY = Laid("freightHouse")


class Survey:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.industries = {at: facility for at, facility in layout.facilities.items() if at != OFFICE}

    @cached_property
    def tracks(self) -> Tracks:
        rails = [
            (at, _ANY_INDUSTRY if at in self.industries else laid)
            for at, laid in self.layout.cards.items()
            if laid.shape != "building"
        ]
        return _tracks(self.layout.limits, frozenset(rails))

    def free(self, at: Square) -> bool:
        return at not in self.layout.cards and self.layout.inside(at)

    @cached_property
    def sites(self) -> list[Opening]:
        """Where an industry could go."""
        return [opening for opening in self.tracks.openings if not opening.arc and self.free(opening.at)]

    @cached_property
    def clear_sites(self) -> list[Opening]:
        return [site for site in self.sites if not site.behind_industry]

    @cached_property
    def legs(self) -> list[Opening]:
        """Where one curve would make a site."""
        return [
            leg
            for leg in self.tracks.openings
            if leg.arc and not leg.behind_industry and self.free(leg.at) and self.free(beside(leg.at, leg.heading))
        ]

    @cached_property
    def reserved(self) -> set[Square]:
        """The empty squares that the sites and legs need."""
        beyond = {beside(leg.at, leg.heading) for leg in self.legs}
        return beyond | {opening.at for opening in (*self.clear_sites, *self.legs)}

    @cached_property
    def served(self) -> dict[Square, dict[str, Route]]:
        """For each industry, the directions of the trains that can work it, and the squares on their way to it."""
        trips = self.tracks.trips(OFFICE) if self.industries else {}
        return {
            at: {OPPOSITE[trip.arrives]: sum(trip.routes, ()) for trip in trips.get(at, ())} for at in self.industries
        }


@lru_cache(maxsize=256)
def survey_of(layout: Layout) -> Survey:
    return Survey(layout)
