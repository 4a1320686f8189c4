"""What a district's track allows, whatever stands on it: the ways from square to square, and where to build next."""

from functools import cache, cached_property, lru_cache
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from ...engine.cards.track import RAILS
from ...engine.layout import DIRECTIONS, OFFICE, OPPOSITE, Laid, Layout, Square, beside, exits
from ...engine.rules import routes
from ...engine.rules.routes import Route
from ...engine.ruleset import Ruleset

# A train that needs more Moves than this to get somewhere can't also get back in the same turn.
LONGEST_TRIP = 3
# Passing an industry means coupling its cars, so a trip goes this many Moves out of its way not to.
_DETOUR = 2
_ANY_INDUSTRY = Laid("freightHouse", "industry")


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
        """The direction of the trains that can work it. Cars are pushed into a stub, so they run the other way."""
        return OPPOSITE[self.heading]


def _backwards(trip: Trip) -> Trip:
    starts = (OFFICE, *(route[-1] for route in trip.routes))
    back = [(*route[-2::-1], start) for start, route in zip(starts, trip.routes, strict=False)]
    return Trip(tuple(back[::-1]), OPPOSITE[trip.arrives], OPPOSITE[trip.leaves], trip.industries)


@cache
def curve_from(edge: str, heading: str) -> str:
    """The arc that carries on from a leg which leaves its card by this edge."""
    return next(arc for arc, ends in RAILS.items() if ends[heading == "west"] == OPPOSITE[edge])


class Tracks:
    """The rails alone. Districts with the same rails share one of these, in this game and the next."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._trips: dict[Square, dict[Square, list[Trip]]] = {}
        self._ways_home: dict[Square, list[Trip]] = {}
        self.stops = {at for at in layout.cards if routes.check_stop(layout, at) is None}
        self.industries = {at for at, laid in layout.cards.items() if laid is _ANY_INDUSTRY}

    def trips(self, start: Square) -> dict[Square, list[Trip]]:
        """For each square, the best trip that arrives by each heading, the shorter first."""
        if start not in self._trips:
            self._trips[start] = self._find_trips(start)
        return self._trips[start]

    def _find_trips(self, start: Square) -> dict[Square, list[Trip]]:
        """Dijkstra's search, a square at a time. A train may reverse wherever it may stop."""
        onward, stops, industries = self.layout.onward, self.stops, self.industries
        found: dict[Square, list[Trip]] = {}
        seen = {(start, heading) for heading in DIRECTIONS}
        queue: list[tuple[int, int, Square, str, Route, tuple[Route, ...], str, int]] = [
            (1, 1, at, heading, (at,), (), heading, 0) for heading in DIRECTIONS for at in onward(start, heading)
        ]
        heapify(queue)
        while queue:
            cost, length, here, heading, route, earlier, leaves, passed = heappop(queue)
            if (here, heading) in seen:
                continue
            seen.add((here, heading))
            moves = (*earlier, route)
            found.setdefault(here, []).append(Trip(moves, leaves, heading, passed))
            if here in industries:
                cost, passed = cost + _DETOUR, passed + 1
            for at in onward(here, heading):
                heappush(queue, (cost, length + 1, at, heading, (*route, at), earlier, leaves, passed))
            if len(moves) < LONGEST_TRIP and here in stops:
                back = OPPOSITE[heading]
                for at in onward(here, back):
                    if (at, back) not in seen:
                        heappush(queue, (cost + 1, length + 1, at, back, (at,), moves, leaves, passed))
        return found

    def ways_home(self, start: Square) -> list[Trip]:
        """The trips from the Office, run backwards."""
        if start not in self._ways_home:
            self._ways_home[start] = [_backwards(trip) for trip in self.trips(OFFICE).get(start, ())]
        return self._ways_home[start]

    @cached_property
    def openings(self) -> list[Opening]:
        layout, found = self.layout, []
        for at, trips in self.trips(OFFICE).items():
            laid = layout.cards[at]
            for trip in trips:
                for edge in exits(laid.shape, laid.arc, trip.arrives):
                    square = beside(at, edge)
                    if square[1] and square not in layout.cards:
                        arc = "" if edge == trip.arrives else curve_from(edge, trip.arrives)
                        found.append(
                            Opening(square, arc, trip.arrives, trip.industries > 0 or laid.shape == "industry")
                        )
        return found


@lru_cache(maxsize=1024)
def _tracks(rules: Ruleset, limits: tuple[int, int], rails: frozenset[tuple[Square, Laid]]) -> Tracks:
    return Tracks(Layout(rules, rules.tiers[0], limits, dict(sorted(rails))))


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
        return _tracks(self.layout.rules, self.layout.limits, frozenset(rails))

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
    def turnouts(self) -> dict[str, Opening]:
        """For each arc, the nearest square of the Running Track where it would start a stub away from the Office."""
        cards, found = self.layout.cards, {}
        for arc, (west_end, east_end) in RAILS.items():
            heading, leg = ("east", east_end) if west_end == "west" else ("west", west_end)
            for at in self.layout.running_track(heading) if arc else ():
                curve = beside(at, leg)
                room = not any(square in cards or square in self.reserved for square in (curve, beside(curve, heading)))
                if room and cards[at].shape != "turnout" and not cards[at].enhancements:
                    found[arc] = Opening(at, arc, heading, False)
                    break
        return found

    @cached_property
    def served(self) -> dict[Square, dict[str, Route]]:
        """For each industry, the directions of the trains that can work it, and the squares on their way to it."""
        trips = self.tracks.trips(OFFICE) if self.industries else {}
        found: dict[Square, dict[str, Route]] = {at: {} for at in self.industries}
        for at, ways in found.items():
            for trip in trips.get(at, ()):
                # An engine that runs through and backs up would be trapped behind the cars that it left.
                if (way := sum(trip.routes, ())).count(at) == 1:
                    ways[OPPOSITE[trip.arrives]] = way
        return found

    @cached_property
    def tails(self) -> dict[Square, list[Square]]:
        """For each industry, the track behind it where finished cars can be pushed, the farthest first."""
        found: dict[Square, list[Square]] = {at: [] for at in self.industries}
        for at, tail in found.items():
            for serves in list(self.served[at])[:1]:
                here = at
                while (onward := self.layout.onward(here, OPPOSITE[serves])) and (here := onward[0])[1]:
                    if here in self.industries:
                        tail.clear()
                        break
                    if here in self.tracks.stops:
                        tail.insert(0, here)
        return found

    @cached_property
    def tail_sites(self) -> list[Opening]:
        """Where a straight, or a curve away from the Running Track, would give an industry its first such track."""
        found = []
        for at, tail in self.tails.items():
            for serves in () if tail else self.served[at]:
                heading, outward = OPPOSITE[serves], "north" if at[1] > 0 else "south"
                square = beside(at, heading)
                if square not in self.layout.cards and square not in self.reserved:
                    curve = next(arc for arc, ends in RAILS.items() if set(ends) == {serves, outward})
                    found += [Opening(square, arc, heading, True) for arc in ("", curve)]
        return found

    @cached_property
    def dumps(self) -> dict[Square, str]:
        """Secondary Track where cars are in no industry's way, with the direction of the trains that can use it."""
        needed = {at for ways in self.served.values() for way in ways.values() for at in way}
        return {
            at: OPPOSITE[trips[0].arrives]
            for at, trips in self.tracks.trips(OFFICE).items()
            if at[1] and at in self.tracks.stops and at not in needed and not trips[0].industries
        }

    @cached_property
    def leads(self) -> dict[Square, str]:
        """Running Track straights beyond the last turnout, where cars can stand while no train is arriving."""
        cards, found = self.layout.cards, {}
        for side in DIRECTIONS:
            for at in self.layout.running_track(side)[-2:-1]:
                if cards[at].shape == "straight":
                    found[at] = OPPOSITE[side]
        return found

    @cached_property
    def can_turn_trains(self) -> bool:
        """Whether an engine can get to the other end of its cars: round a loop of track, or on a Small Yard."""
        layout = self.tracks.layout
        joints = sum([len(layout.onward(at, "east")) for at in layout.cards])
        return joints >= len(layout.cards) or "smallYard" in self.layout.squares_with

    @cached_property
    def stubs(self) -> dict[str, int]:
        """How many industries the trains of each direction can work."""
        return {way: sum([way in ways for ways in self.served.values()]) for way in DIRECTIONS}


@lru_cache(maxsize=256)
def survey_of(layout: Layout) -> Survey:
    return Survey(layout)
