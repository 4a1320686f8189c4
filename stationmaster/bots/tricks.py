"""Cheap tricks, for the lab. Each is `quick` with one bad habit, which a sound game must punish."""

from collections.abc import Callable, Iterator

from ..engine.layout import OFFICE, OPPOSITE
from ..engine.moves import Move
from ..engine.play import after, check
from ..engine.rules.local_operations import CHOICES
from ..engine.state import Game
from . import quick
from .choice import Plan
from .judging.survey import survey_of
from .judging.traffic import DENY
from .search import switching
from .search.lines import Line
from .search.switching import HASTY, SwitchSearch

_SECOND_SECTION = Move("newTrain.secondSection")
_FOR_EVER = 10**6


class _NoSearch(SwitchSearch):
    def turns(self, game: Game) -> list[tuple[float, Plan]]:
        return [(0, (switching.END,))]


def never_switch(game: Game) -> Plan:
    return quick.plan(game, _NoSearch(HASTY))


def always_deny(game: Game) -> Plan:
    return ((DENY, "No train follows another."),) if game.asking == "clearance" else quick.plan(game)


def _can_switch(game: Game) -> bool:
    return game.asking == "option" and check(game, CHOICES["switch"]) is None


def _dumps(game: Game) -> Iterator[Line]:
    """Turns that back a train into an industry, leave every car that will come off, and go."""
    survey = survey_of(game.district.layout)
    for train in game.trains_at(game.seat, OFFICE):
        rear, id = OPPOSITE[train.direction], train.id
        for at in sorted(survey.industries, key=game.district.cars.__contains__) if train.spare(rear) else ():
            for trip, home in zip(survey.tracks.trips(OFFICE).get(at, ()), survey.tracks.ways_home(at), strict=True):
                if trip.arrives == rear and (line := Line(game).travel(id, trip, "Back {train} in.")):
                    there = line.game.trains[id]
                    cars = there.end(rear, there.spare(rear))
                    count = sum([not (there.card.coach_stays and car.kind == "coach") for car in cars])
                    line = line.then(Move("switch.dropCars", train=id, end=rear, cars=count), "Leave the lot.")
                    if line and (line := line.travel(id, home, "Bring {train} back.")):
                        yield line


def dump_trains(game: Game) -> Plan:
    if _can_switch(game) and (line := next(_dumps(after(game, CHOICES["switch"])), None)):
        return (quick.SWITCH, *line.plan, switching.END)
    return never_switch(game)


def _parkings(game: Game) -> Iterator[Line]:
    """Turns that put a train off the Running Track, on a spare siding if there is one."""
    survey = survey_of(game.district.layout)
    trips = survey.tracks.trips(OFFICE)
    for at in sorted(trips, key=lambda at: at not in survey.dumps):
        for train in game.trains_at(game.seat, OFFICE) if at[1] else ():
            if line := Line(game).travel(train.id, trips[at][0], "Keep {train} here, and its Crew Tray with it."):
                yield line


def hoard_trays(game: Game) -> Plan:
    """Run every train that can be run, and keep one on a siding for good."""
    if check(game, _SECOND_SECTION) is None:
        return ((_SECOND_SECTION, "A Second Section takes another Crew Tray."),)
    for card in game.hand if game.asking == "draw" else ():
        if card in game.rules.trains:
            return ((Move("card.play", card), "{card} takes another Crew Tray."),)
    imagined = game.copy()
    parked = [train for train in imagined.trains_in(game.seat) if train.at and train.at[1]]
    for train in parked:
        train.derailed_until = _FOR_EVER
    plan = quick.plan(imagined)
    idle = plan[0] is not quick.SWITCH and not parked and _can_switch(game)
    if idle and (line := next(_parkings(after(game, CHOICES["switch"])), None)):
        return (quick.SWITCH, *line.plan, switching.END)
    return plan


TRICKS: dict[str, Callable[[Game], Plan]] = {
    "neverSwitch": never_switch,
    "hoardTrays": hoard_trays,
    "alwaysDeny": always_deny,
    "dumpTrains": dump_trains,
}
