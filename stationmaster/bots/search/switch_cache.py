"""A cache of Switch turns for rollouts, which meet the same job again and again, in one decision and in the next.

A search is run on a game with everything else taken out, and is remembered by all that is left. So neither its answer
nor the work counted for it depends on what this process has seen before.
"""

from collections.abc import Hashable

from ...engine.district import Boxes, District, Load
from ...engine.layout import Layout
from ...engine.ruleset import Ruleset
from ...engine.state import Game, Turn
from ...engine.train import Train
from ...engine.vehicles import CARS, LOADED
from ..choice import Plan
from ..judging.passengers import EMPTY_COACH, LOADED_COACH
from .switching import HASTY, SwitchSearch

_MEN_AT_WORK = Boxes().with_load(0, Load(LOADED["boxcar"], "in"))


def _job(game: Game) -> Game:
    """The game, without what makes no difference to a Switch turn."""
    job = game.copy_as(Game)
    job.seed, job.deck, job.salvage, job.departments = "", (), (), []
    job.revenue, job.classification = [0] * game.players, dict.fromkeys(CARS, 0)
    job.hands = [tuple([card for card in hand if game.rules.cards[card].group == "maneuver"]) for hand in game.hands]
    # Coaches that won't come back tell how busy the Freight Agent will be.
    counted = () if game.settings.yard_return == "daily" else (LOADED_COACH, EMPTY_COACH)
    job.yard = dict(game.rules.stock) | {car: game.yard[car] for car in counted}
    for district in job.districts:
        district.supply, district.cars = {}, dict(sorted(district.cars.items()))
        district.boxes = {at: _MEN_AT_WORK for at in sorted(district.boxes) if district.boxes[at].men_at_work}
    return job


def _frozen(value: object) -> Hashable:
    """All of a game, as a key."""
    match value:
        case str() | int() | tuple() | Ruleset() | None:
            return value
        case dict():
            return tuple([(key, _frozen(held)) for key, held in value.items()])
        case list():
            return tuple(map(_frozen, value))
        case Layout():
            return value.tier, tuple(value.cards.items())
    kind = next(kind for kind in (Train, District, Turn, Game) if isinstance(value, kind))
    return tuple([_frozen(getattr(value, name)) for name in kind.__slots__])


_MOST_KEPT = 2048
# By job: its turns, and the work that it took to find them.
_found: dict[Hashable, tuple[list[tuple[float, Plan]], int]] = {}


def _search(job: Game, key: Hashable) -> tuple[list[tuple[float, Plan]], int]:
    if (found := _found.get(key)) is None:
        if len(_found) >= _MOST_KEPT:
            _found.clear()
        switch_search = SwitchSearch(HASTY)
        found = _found[key] = switch_search.turns(job), switch_search.work
    return found


class CachedSwitchSearch(SwitchSearch):
    """Finds Switch turns through the cache, for one decision. It counts the work of each job once."""

    def __init__(self) -> None:
        super().__init__(HASTY)
        self._counted: set[Hashable] = set()

    def turns(self, game: Game) -> list[tuple[float, Plan]]:
        job = _job(game)
        turns, work = _search(job, key := _frozen(job))
        if key not in self._counted:
            self._counted.add(key)
            self.work += work
        return turns
