"""What a district is worth at the end of a Switch turn, in Revenue."""

from ...engine.layout import OFFICE, Facility, Square
from ...engine.rules.mainline import hauled
from ...engine.state import Game
from ...engine.train import Train
from ...engine.vehicles import ENGINE
from . import freight, traffic, workload
from .survey import survey_of
from .weights import weights_for

# What it costs to leave things this way. Beyond its fine, a collision loses the trains and counts toward the caps.
_WRECK = 3
_STRAY_TRAIN = 2.5
_TRAIN_ON_RUNNING_TRACK = 0.5
_CARS_ON_RUNNING_TRACK = 8.0
_COACH_LEFT = 0.6
# The share of trains that can still serve an industry with this many cars in the way, since they must couple them all.
_ACCESS = (1.0, 0.45, 0.3, 0.1, 0.0)
# The Stages until another train is likely to come.
_NEXT_TRAIN = 6


def leading_end(train: Train) -> str:
    """The end that the engine is on. A train can leave cars only in the stubs that serve that direction."""
    return "west" if train.row[0] is ENGINE else "east"


class Appraisal:
    """Values boards for one search. It works out once all that the search can't change."""

    def __init__(self, game: Game) -> None:
        weights = weights_for(game)
        self.survey = survey_of(game.district.layout)
        self.left = traffic.stages_left(game)
        self.lasting = min(1, (self.left - 1) / _NEXT_TRAIN)
        rate = workload.share_of_top_rate(game, game.settings.freight_per_load)
        self.job = (weights.job - weights.job_when_busy * workload.busy(game)) * rate
        self.haul = workload.haul_rate(game)
        self.job += weights.haul_to_come * self.haul * (self.left > weights.haul_lead)
        self.left_to_haul = weights.left_to_haul * self.haul * self.lasting
        self.later_job = self.job * weights.clear_track
        self.clear_dump = weights.clear_dump * min(1, self.left / (2 * game.rules.stages))
        self.next_delivery = {at: self._next_delivery(game, at, each) for at, each in self.survey.industries.items()}

    def _next_delivery(self, game: Game, at: Square, facility: Facility) -> list[float]:
        """The jobs that the next train would bring an industry, by the number of cars left in its way."""
        cards = [game.rules.trains_by_number[number] for number in game.timetable.values()]
        cards = [card for card in cards if card.direction in self.survey.served[at]]
        time_for = freight.capacity(facility, self.left - _NEXT_TRAIN)
        jobs_a_car, unknown = 2 if facility.green and facility.red else 1, weights_for(game).unknown_train
        able = [card for card in cards if freight.exchanges(game, game.seat, card, card.direction, at)]
        exchanged = weights_for(game).exchanged * max([freight.cars_for_industries(card) for card in able], default=0)
        found = []
        for standing, access in enumerate(_ACCESS):
            known = [freight.cars_for_industries(card) for card in cards if freight.can_enter(game, card, standing)]
            found.append(min(time_for, jobs_a_car * max([unknown * access, *known, exchanged])))
        return found

    def value(self, game: Game) -> float:
        district, trains = game.district, game.trains_in(game.seat)
        total = -(game.rules.collision_fine + _WRECK) * traffic.danger(game)
        for train in trains:
            if train.at is not None and train.at != OFFICE:
                total -= (_STRAY_TRAIN + _TRAIN_ON_RUNNING_TRACK * (not train.at[1])) * self.lasting
                total -= game.rules.expedite_fine * train.expedited
            elif not train.made_up:
                total -= _STRAY_TRAIN * self.lasting
            elif self.haul:
                total += self.haul * len(hauled(train.row, game.seat))
        for at, row in district.cars.items():
            if at[0] and not at[1]:
                total -= _CARS_ON_RUNNING_TRACK * self.lasting
            elif at not in self.survey.industries:
                total -= self.clear_dump
            if self.haul:
                total += self.left_to_haul * len(hauled(row, game.seat))
            for car in row:
                if car.kind == "coach":
                    total -= _COACH_LEFT * self.lasting
        for at, facility in self.survey.industries.items():
            time_for = freight.capacity(facility, self.left)
            jobs = min(freight.backlog(game, game.seat, at, facility), time_for) if at in district.cars else 0
            if jobs and not any(train.at == at for train in trains):
                total += self.job * jobs
            ways = self.survey.served[at].values()
            standing = min([freight.cars_on(district, way) for way in ways], default=len(_ACCESS))
            if standing < len(_ACCESS):
                total += self.later_job * min(time_for - jobs, self.next_delivery[at][standing])
        return total

    def potential(self, game: Game) -> float:
        """Roughly what the best next errand or two could add. Emptying a train, say, gains nothing in itself."""
        district, seat, moves = game.district, game.seat, game.turn.moves_left
        best = 0.0
        for train in game.trains_in(seat) if moves > 1 else ():
            room, side = game.rules.train_cars + 1 - len(train.row), leading_end(train)
            for at, facility in self.survey.industries.items():
                way = self.survey.served[at].get(side)
                if way is None or train.card.no_switching or district.boxes_at(at).men_at_work:
                    continue
                standing = freight.cars_on(district, way)
                if standing > room:
                    continue
                jobs = sum(freight.jobs_in(train.row, facility, seat))
                for other, cars in district.cars.items() if moves > 3 else ():
                    if other != at and len(cars) <= room:
                        jobs = max(jobs, sum(freight.jobs_in(cars, facility, seat)))
                waiting = freight.backlog(game, seat, at, facility)
                if jobs:
                    gain = self.job * min(jobs, freight.capacity(facility, self.left) - waiting)
                    best = max(best, gain - (0 if standing else self.later_job * self.next_delivery[at][0] / 2))
                if standing and not waiting:
                    pay = self.haul and self.haul * len(hauled(district.cars.get(at, ()), seat))
                    best = max(best, pay + self.later_job * self.next_delivery[at][0])
        return best
