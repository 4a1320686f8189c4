"""Where one player's Revenue came from, and where it was lost. It needs no Django, so another process can run it.

Players are named as `{0}`, `{1}` and so on, for the page to fill in, since people change their names and leave.
"""

from collections import defaultdict
from collections.abc import Container
from itertools import accumulate
from typing import NamedTuple

from stationmaster.engine import words
from stationmaster.engine.events import Event
from stationmaster.engine.explain import history, idle, outcome
from stationmaster.engine.layout import OFFICE, Square
from stationmaster.engine.moves import read_move
from stationmaster.engine.play import play
from stationmaster.engine.reading import Json, Unreadable
from stationmaster.engine.refusals import Refused
from stationmaster.engine.rules.mainline import hauled
from stationmaster.engine.saves import Save
from stationmaster.engine.state import Game
from stationmaster.engine.vehicles import Vehicle

# Each tells of an `amount` of Revenue, with the detail that names whose it is.
_PAYS = {
    **dict.fromkeys(("boarded", "detrained"), ("passengers", "player")),
    **dict.fromkeys(("loaded", "unloaded", "hauled"), ("freight", "player")),
    **dict.fromkeys(history.COLLISIONS, ("collisions", "player")),
    "expediteFault": ("expedite", "player"),
    "fined": ("fines", "owner"),
    "finedForDelay": ("fines", "player"),
}
_COSTS = ("collisions", "expedite", "fines")


class Moment(NamedTuple):
    """One line of a debrief. `move` shows it in the replay, and from `retry` there is time to do otherwise."""

    day: int
    stage: int
    move: int
    retry: int
    text: str = ""
    amount: int = 0
    # How it came about, if the player wasn't at the controls.
    by: str = ""


def _takers(game: Game, seat: int, car: Vehicle) -> list[Square]:
    """The district's industries that could have worked this car."""
    if not car.freight or car.mark == seat:
        return []
    facilities = game.districts[seat].layout.facilities
    return [at for at, f in facilities.items() if car.kind in f.kinds and (f.red if car.loaded else f.green)]


def _name(game: Game, seat: int, at: Square) -> str:
    return game.rules.names[game.districts[seat].layout.facilities[at].card]


class _Reviewer:
    """Listens to a replay on one player's behalf."""

    def __init__(self, save: Save, player: int) -> None:
        self.names, self.player = [f"{{{number}}}" for number in range(len(save.players))], player
        self.payments: list[Event] = []
        self.played = self.turn_began = 0
        self.revenue: dict[str, list[Moment]] = defaultdict(list)
        self.idle_stages: dict[tuple[str, str], list[Moment]] = defaultdict(list)
        self.stopped: list[Moment] = []
        self.undelivered: list[Moment] = []
        self.unhauled: list[Moment] = []
        self.last_call: Moment | None = None
        # Trains that are in the player's district, and squares where they last left cars.
        self.calling: dict[str, tuple[int, Moment]] = {}
        self.left: dict[tuple[int, Square], Moment] = {}
        self.ruled: dict[str, int] = {}

    def hear(self, game: Game, event: Event) -> None:
        kind, details, seat = event.kind, event.details, game.seat_of(self.player)
        now = Moment(event.day, event.stage, self.played, self.turn_began, history.line(event, self.names, game.rules))
        just_before = max(self.played - 1, 0)
        mine = details.get("player") == self.player
        if kind == "revenue":
            self.payments.append(event)
        elif kind in _PAYS:
            source, whose = _PAYS[kind]
            if details[whose] == self.player and details["amount"]:
                # A rear-end collision was decided by the ruling that let the train follow.
                retry = self.ruled.get(details["train"], now.retry) if kind == "rearEnded" else now.retry
                retry = just_before if kind == "finedForDelay" else retry
                amount = -details["amount"] if source in _COSTS else details["amount"]
                self.revenue[source].append(now._replace(retry=retry, amount=amount))
        elif kind == "runEnded" and details["amount"]:
            self.revenue["runs"].append(now._replace(amount=details["amount"]))
        elif kind in ("allowed", "dispatched") and mine:
            self.ruled[details["train"]] = just_before
        elif kind == "stoppedWork" and mine:
            self.stopped.append(now._replace(retry=just_before))
        elif kind == "setOut" and mine:
            self.left[seat, details["at"]] = now
        elif kind == "phase" and details["phase"] == "cargo":
            self._note_idle(game, seat, now)
        elif kind == "departed" and details["train"] in self.calling:
            self._note_carried_off(game, details["train"])
        elif kind == "madeUp":
            self.calling.pop(details["train"], None)

    def before_move(self, game: Game) -> None:
        if game.asking == "option" and game.player == self.player:
            self.turn_began = self.played
            for train in game.trains_in(game.seat):
                self.last_call = Moment(game.day, game.stage, self.played, self.played)
                self.calling[train.id] = game.seat, self.last_call

    def _note_idle(self, game: Game, seat: int, now: Moment) -> None:
        for at, facility in game.districts[seat].layout.facilities.items():
            causes = idle.why_idle(game, seat, at) if facility.workers else ()
            # Porters have missed something only if a train with fares on it went unserved.
            if causes and causes[0].code not in ("NO_TRAIN_AT_OFFICE", "NO_PASSENGER_WORK"):
                why = " ".join(cause.sentence for cause in causes)
                self.idle_stages[_name(game, seat, at), why].append(now)

    def _note_carried_off(self, game: Game, id: str) -> None:
        seat, last_chance = self.calling.pop(id)
        train, standing = game.trains[id], game.districts[seat].cars
        for car in () if train.card.no_switching else dict.fromkeys(train.row):
            if wanting := [at for at in _takers(game, seat, car) if car not in standing.get(at, ())]:
                text = words.say("{train} left with {car:a}", {"train": id, "car": car})
                text += f" that the {_name(game, seat, wanting[0])} could have worked."
                self.undelivered.append(last_chance._replace(text=text))

    def finish(self, game: Game) -> None:
        seat = game.seat_of(self.player)
        district, end = game.districts[seat], Moment(game.day, game.stage, self.played, self.turn_began)
        for at, cars in district.cars.items():
            for car in cars:
                if (takers := _takers(game, seat, car)) and at not in takers:
                    text = words.capital(words.say("{car:a} was left at {at}", {"car": car, "at": at}))
                    text += f", and never reached the {_name(game, seat, takers[0])}."
                    self.undelivered.append(self.left.get((seat, at), end)._replace(text=text))
            for car in hauled(cars, seat) if (rate := game.settings.value("freightPerHaul")) else ():
                text = words.say("The game ended with {car:a} at {at}.", {"car": car, "at": at})
                text += f" Hauled away, it would have earned {rate} Revenue."
                self.unhauled.append(end._replace(text=text, retry=(self.last_call or end).retry))
        for at, boxes in district.boxes.items():
            if at != OFFICE and (loads := sum(load is not None for load in boxes.sign)):
                text = f"The game ended with {words.counted(loads, 'load')} on the {_name(game, seat, at)}'s sign."
                self.undelivered.append(end._replace(text=text))


def _start_of_longest_spell(stages: list[Moment], a_day: int) -> Moment:
    spells: dict[int, list[Moment]] = defaultdict(list)
    for place, moment in enumerate(stages):
        # This stays the same for as long as the Stages follow one another.
        spells[moment.day * a_day + moment.stage - place].append(moment)
    return max(spells.values(), key=len)[0]


def _by_stage(game: Game, payments: list[Event], starts: list[int]) -> list[list[int]]:
    """Each player's Revenue after each Stage."""
    gains = [[start] + [0] * game.now for start in starts]
    for _, day, stage, details, _ in payments:
        gains[details["player"]][(day - 1) * game.rules.stages + stage] += details["amount"]
    return [list(accumulate(gained)) for gained in gains]


def _missed(reviewer: _Reviewer, a_day: int) -> dict[str, list[Moment]]:
    causes = sorted(reviewer.idle_stages.items(), key=lambda cause: -len(cause[1]))
    idle_workers = [
        _start_of_longest_spell(stages, a_day)._replace(
            text=f"{name}, idle for {words.counted(len(stages), 'Stage')}. {why}"
        )
        for (name, why), stages in causes
    ]
    return {
        "Idle workers": idle_workers + reviewer.stopped,
        "Cars never delivered": reviewer.undelivered,
        "Loads never hauled": reviewer.unhauled,
    }


def _ending(game: Game, names: list[str], resigned: tuple[int, ...]) -> Json:
    if game.result:
        return {"headline": outcome.headline(game, names, resigned), "why": outcome.why_it_ended(game)}
    return {"headline": "The game was abandoned", "why": f"It stopped in Stage {game.stage} of Day {game.day}."}


def review(
    save: Save, player: int, resigned: tuple[int, ...] = (), inherited: int = 0, automatic: Container[int] = ()
) -> Json:
    """How the game ended, and the sections that have something to say, as `earned` and `lost`.

    The first `inherited` moves came from a replay. `automatic` numbers, from 1, those made by a bot or standing order.
    """
    reviewer, own_moves = _Reviewer(save, player), set()
    game = save.start(reviewer.hear)
    for move in save.moves:
        reviewer.before_move(game)
        reviewer.played += 1
        if game.player == player:
            own_moves.add(reviewer.played)
        try:
            play(game, read_move(move, game.rules))
        except Refused:
            raise Unreadable(f"Move {reviewer.played} is no longer accepted.") from None
    reviewer.finish(game)
    amounts = outcome.revenue_by_source(game, reviewer.payments)

    def credited(moment: Moment) -> Moment:
        cause = moment.move if moment.move in own_moves else min(moment.move, moment.retry + 1)
        if 0 < cause <= inherited:
            return moment._replace(by="before you took over")
        return moment._replace(by="played by a bot or a standing order" * (cause in own_moves and cause in automatic))

    def section(title: str, moments: list[Moment], total: int | None = None) -> Json:
        return {"title": title, "total": total, "moments": [credited(moment)._asdict() for moment in moments]}

    by_source = {
        source: section(title, reviewer.revenue[source], amounts[player][source])
        for source, title in outcome.SOURCES.items()
        if amounts[player][source]
    }
    return _ending(game, reviewer.names, resigned) | {
        "revenue": game.revenue[player],
        "by_stage": _by_stage(game, reviewer.payments, [amount["start"] for amount in amounts]),
        "earned": [part for part in by_source.values() if part["total"] > 0],
        "lost": [part for part in by_source.values() if part["total"] < 0]
        + [section(title, moments) for title, moments in _missed(reviewer, game.rules.stages).items() if moments],
    }
