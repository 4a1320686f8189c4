"""The Why? panel: each held train and idle facility, with what stops it."""

from functools import lru_cache

from stationmaster.drawing.markup import EMPTY, html
from stationmaster.engine.explain import idle
from stationmaster.engine.explain.idle import Idle
from stationmaster.engine.state import Game

from .cache import PanelCache
from .elements import bullets, reason, unseen, with_rule
from .pieces import Piece

_NO_TRAINS = Piece(
    "p", "idle-no-trains", with_rule("No train is on the timetable yet. Draw a train card and play it.", "trains")
)
_NOTHING = Piece("p", "idle-none", "No train is held, and every worker has something to do.", class_="quiet")


@lru_cache(maxsize=1024)  # Saves 85 µs a move.
def _item(item: Idle) -> Piece:
    state, causes = "stuck" if item.stuck else "waiting", bullets(map(reason, item.causes))
    id = f"idle-{''.join(filter(str.isalnum, item.name))}{'-due' * (item.causes[0].rule == 'new-train')}"
    return Piece("div", id, html('<h3>{0} <span class="tag {1}">{1}</span></h3>{2}', item.name, state, causes))


def _panel(items: list[Idle], no_trains: bool) -> tuple[Piece, Piece]:
    pieces = (_NO_TRAINS,) * no_trains + tuple(map(_item, items))
    stuck = sum(item.stuck for item in items)
    count = Piece("span", "why-count", html("{}{}", stuck, unseen(" stuck")) if stuck else EMPTY, class_="count")
    return Piece("div", "why", pieces or (_NOTHING,)), count


def _held(game: Game) -> list[Idle]:
    """What every seat's list begins with."""
    return idle.held_trains(game) + idle.trains_not_made_up(game)


def why(game: Game, seat: int, cache: PanelCache) -> tuple[Piece, Piece]:
    """A seat's list, and the count on its tab."""
    no_trains = not (game.trains or game.timetable or game.due)
    return cache.call(_panel, cache.call(_held, game) + idle.idle_facilities(game, seat), no_trains, slot=seat)
