"""Changing an industry's finished cars for new ones, when the train is too long to couple both.

It takes two turns. In the first the train puts its own cars down, moves the finished ones, and stops where it won't
leave. The ordinary search finds the second.
"""

from collections.abc import Iterator

from ...engine.layout import OFFICE, OPPOSITE, Square
from ...engine.moves import Move
from ...engine.rules import arriving
from ...engine.state import Game
from ..judging import freight, traffic
from ..judging.appraisal import leading_end
from ..judging.survey import survey_of
from .lines import Line

_PUT_DOWN = "Take {train} to {at}, where its own cars can wait."
_MAKE_ROOM = "Set {count:car} out here, to make room for the finished ones."
_PULL = "Couple the finished cars at the {other_card}."
_CLEAR = "Take the finished cars to {at}, out of the way."
_LEAVE = "Leave the finished cars here. The new ones can be spotted next turn."
_STAY = "Stop {train} at {at}, so that it stays to finish the job next turn."


def _run(line: Line | None, id: str, at: Square, heading: str, reason: str) -> Line | None:
    if line is None:
        return None
    trips = survey_of(line.game.district.layout).tracks.trips(line.game.trains[id].at or OFFICE)
    trip = next((trip for trip in trips.get(at, ()) if trip.arrives == heading), None)
    return trip and line.travel(id, trip, reason)


def _set_out(line: Line | None, id: str, end: str, reason: str) -> Line | None:
    """All but the coaches."""
    if line is None:
        return None
    train = line.game.trains[id]
    count = sum([car.kind != "coach" for car in train.end(end, train.spare(end))])
    return line.then(Move("switch.dropCars", train=id, end=end, cars=count), reason) if count else None


def _safe(game: Game) -> bool:
    """Whether this Stage brings no collision, and leaves an A/D track for the train to reverse on."""
    return len(arriving.due_at(game, game.seat)) < game.free_tracks(game.seat) and not traffic.danger(game)


def first_turns(game: Game) -> Iterator[Line]:
    district, seat = game.district, game.seat
    survey = survey_of(district.layout)
    for train in game.trains_at(seat, OFFICE):
        id, direction = train.id, leading_end(train)
        back = OPPOSITE[direction]
        for at, facility in survey.industries.items():
            finished = at in district.cars and not freight.backlog(game, seat, at, facility)
            if not finished or not any(freight.jobs_in(train.row, facility, seat)):
                continue
            for own, theirs in freight.exchanges(game, seat, train.card, direction, at):
                line = _set_out(_run(Line(game), id, own, back, _PUT_DOWN), id, back, _MAKE_ROOM)
                line = _run(line, id, at, back, _PULL)
                line = _set_out(_run(line, id, theirs, back, _CLEAR), id, back, _LEAVE)
                if theirs in survey.leads:
                    line = _run(line, id, district.layout.running_track(direction)[-1], direction, _STAY)
                if line and _safe(line.game):
                    yield line
