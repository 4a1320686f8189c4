"""What switching could bring about in a district, given as many turns as it takes."""

from collections import deque
from collections.abc import Callable, Collection, Hashable
from functools import lru_cache

from ..layout import DIRECTIONS, OFFICE, Layout, Square
from ..play import after
from ..rules import routes
from ..state import Game, Turn

SWITCHING = ("switch.move", "switch.dropCars", "switch.sortConsist")
AMPLE_MOVES = 1000


def with_unlimited_moves(game: Game, seat: int) -> Game:
    """A copy in which that district's player is switching, and never runs out of Moves."""
    twin = game.copy_as(Game)
    twin.seat, twin.phase, twin.asking, twin.turn, twin.result = seat, "localOps", "switch", Turn(), None
    twin.turn.moves_left = AMPLE_MOVES
    return twin


@lru_cache(maxsize=4096)  # Why? asks this of every idle industry after each move: 4% of serving one.
def rails_home(layout: Layout, start: Square) -> routes.Route | None:
    """The squares passed on the way to the Office in the fewest Moves, if nothing stood on the track."""
    found: dict[Square, routes.Route] = {start: ()}
    frontier = [start]
    for here in frontier:
        if here == OFFICE:
            return found[here]
        for heading in DIRECTIONS:
            for route in routes.open_routes(layout, here, heading, lambda _: True):
                if route[-1] not in found and routes.check_stop(layout, route[-1]) is None:
                    found[route[-1]] = found[here] + route
                    frontier.append(route[-1])
    return None


def _board(game: Game) -> Hashable:
    trains = frozenset([(train.id, train.at, train.row) for train in game.trains_in(game.seat)])
    return trains, frozenset(game.district.cars.items()), frozenset(game.district.cars_west.items())


def can_switch(
    start: Game,
    ids: Collection[str],
    done: Callable[[Game], object],
    *,
    most_tries: int,
    spoilt: Callable[[Game], object] = lambda _: False,
) -> bool | None:
    """Whether these trains can get it `done`, by no board that is `spoilt`. None if it takes more tries to tell."""
    frontier, seen, tries = deque([start]), {_board(start)}, 0
    stood: set[Hashable] = set()
    while frontier:
        game = frontier.popleft()
        for rule in map(game.rules.move_types.__getitem__, SWITCHING):
            for move in rule.candidates(game):
                if (tries := tries + 1) > most_tries:
                    return None
                if move.train not in ids or rule.check(game, move) or spoilt(twin := after(game, move)):
                    continue
                if done(twin):
                    return True
                if (board := _board(twin)) not in seen:
                    seen.add(board)
                    twin.turn.freight_worked, twin.turn.freight_set_out = {}, {}
                    # Getting somewhere new is tried before arranging the same cars another way.
                    where = move.train, twin.trains[move.train].at
                    (frontier.append if where in stood else frontier.appendleft)(twin)
                    stood.add(where)
    return False
