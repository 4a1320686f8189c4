"""Playing seeded games on every core, and noting what happens in each."""

import gc
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from time import perf_counter, process_time
from typing import NamedTuple

from tqdm import tqdm

from stationmaster.bots.self_play import decisions, with_choices

from ..bots import Choice
from ..bots.judging.freight import backlog
from ..engine.events import Event
from ..engine.explain.idle import why_idle
from ..engine.layout import OFFICE
from ..engine.moves import Move
from ..engine.saves import Save
from ..engine.settings import Settings
from ..engine.state import Game
from ..engine.vehicles import CABOOSE

# The links of the freight chain, in order.
CHAIN = {
    "built": "Built an industry",
    "called": "Had freight cars stop after that",
    "spotted": "Spotted a car",
    "started": "Started a load or unload",
    "finished": "Finished one",
}
# An industry is doing one of these, or else is stopped by a refusal, which is counted by its code.
WORKING, NO_CARS, CARS_FINISHED = "WORKING", "NO_CARS", "CARS_FINISHED"
_LINKS = {"loadStarted": "started", "unloadStarted": "started", "loaded": "finished", "unloaded": "finished"}
# Asking why every industry is idle is slow, so it is done in these Stages only.
_SAMPLED_STAGES = (4, 10)
# Reading the CPU clock can cost more than a quick decision, so it is read no more often than this, in seconds.
_CLOCK_STEP = 0.005


def _leaves_cars(event: Event) -> bool:
    """Whether cars came off a train. Only a Move tells of cars and a route."""
    return "cars" in event.details and "route" not in event.details


class Trial(NamedTuple):
    """One game to play. `bots` is by player."""

    seed: int
    bots: tuple[str, ...]
    settings: Settings
    keep_save: bool = False


@dataclass
class Record:
    trial: Trial
    revenue: list[int] = field(default_factory=list)
    ending: str = ""
    winners: tuple[int, ...] = ()
    collisions: int = 0
    tiers: list[str] = field(default_factory=list)
    sources: Counter[str] = field(default_factory=Counter)
    options: Counter[str] = field(default_factory=Counter)
    empty_draws: int = 0
    # By player: the Stage of the first Switch turn, counted from the start of the game.
    first_switch: dict[int, int] = field(default_factory=dict)
    by_seat: list[int] = field(default_factory=list)
    districts_with_caboose: int = 0
    # Each link of the chain with each seat that got that far, and what industries were found doing.
    links: set[tuple[str, int]] = field(default_factory=set)
    industries: Counter[str] = field(default_factory=Counter)
    moves: set[str] = field(default_factory=set)
    cards: set[str] = field(default_factory=set)
    events: set[str] = field(default_factory=set)
    cpu_seconds: float = 0
    slowest_decision: float = 0
    save: Save | None = None

    @property
    def total(self) -> int:
        return sum(self.revenue)

    def hear(self, game: Game, event: Event) -> None:
        kind, details = event.kind, event.details
        self.events.add(kind)
        if kind == "phase":
            if details["phase"] == "cargo" and game.stage in _SAMPLED_STAGES:
                self._inspect_industries(game)
        elif kind == "revenue":
            self.sources[details["source"]] += details["amount"]
        elif kind == "chose":
            self.options[details["option"]] += 1
            if details["option"] == "switch":
                self.first_switch.setdefault(details["player"], game.now)
        elif kind in _LINKS:
            self.links.add((_LINKS[kind], details["seat"]))
        elif kind == "flaggedDown":
            self.cards.add("redFlags")
        elif kind in ("arrived", "tookToYardOffice") or _leaves_cars(event):
            self._follow_cars(game, event)

    def _follow_cars(self, game: Game, event: Event) -> None:
        seat = event.details["seat"]
        facilities = game.districts[seat].layout.facilities
        if len(facilities) > 1:
            cars = event.details.get("cars") or game.trains[event.details["train"]].row
            if any(car.freight for car in cars):
                self.links.add(("called", seat))
                if _leaves_cars(event) and event.details["at"] in facilities:
                    self.links.add(("spotted", seat))

    def _inspect_industries(self, game: Game) -> None:
        for seat, district in enumerate(game.districts):
            for at, facility in district.layout.facilities.items():
                if at == OFFICE:
                    continue
                if not district.boxes_at(at).men_at_work and not backlog(game, seat, at, facility):
                    self.industries[CARS_FINISHED if at in district.cars else NO_CARS] += 1
                else:
                    causes = [cause.code for cause in why_idle(game, seat, at)]
                    self.industries[min(causes, key=lambda code: code == "NO_CAR_SPOTTED", default=WORKING)] += 1


def _empty_draws(moves: Iterable[Move]) -> int:
    """The Draw turns in which no card was played and no track laid."""
    count, played = 0, False
    for move in moves:
        played = move.type != "localOps.choose" and (played or move.type in ("card.play", "supply.lay"))
        count += move.type == "draw.end" and not played
    return count


def record(trial: Trial) -> Record:
    found = Record(trial)
    choices: list[Choice] = []
    names = tuple(f"{bot.title()} {player + 1}" for player, bot in enumerate(trial.bots))
    save = Save(str(trial.seed), names, trial.settings)
    began = last = process_time()
    looked = perf_counter()
    game = save.start(found.hear)
    seating = game.seating
    # The bots' seed is the same for every deal, so that it owes nothing to the game's.
    for decision in decisions(game, trial.bots, "lab"):
        choices += decision
        if perf_counter() - looked > _CLOCK_STEP:
            now, looked = process_time(), perf_counter()
            found.slowest_decision, last = max(found.slowest_decision, now - last), now
    assert game.result is not None
    found.revenue, found.collisions = game.revenue, game.collisions_total
    found.ending, found.winners = game.result
    found.by_seat = [game.revenue[player] for player in seating]
    found.empty_draws = _empty_draws(move for move, _ in choices)
    found.districts_with_caboose = sum([any(CABOOSE in row for row in each.cars.values()) for each in game.districts])
    found.tiers = [district.layout.tier for district in game.districts]
    found.links |= {("built", seat) for seat, each in enumerate(game.districts) if len(each.layout.facilities) > 1}
    for move, _ in choices:
        found.moves.add(move.type)
        if card := move.card if move.type == "card.play" else game.rules.move_types[move.type].spends:
            found.cards.add(card)
    found.save = with_choices(save, choices) if trial.keep_save else None
    found.cpu_seconds = process_time() - began
    return found


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def records(trials: Sequence[Trial], jobs: int | None = None) -> Iterator[Record]:
    """Play the trials, giving their records in order. The progress bar shows only on a terminal."""
    jobs = min(jobs or cores(), len(trials))
    with ExitStack() as stack:
        if jobs == 1:
            played: Iterator[Record] = map(record, trials)
        else:
            # Games make many small objects and almost no cycles, so the collector needn't run often.
            pool = ProcessPoolExecutor(jobs, initializer=gc.set_threshold, initargs=(50_000,))
            stack.callback(pool.shutdown, cancel_futures=True)
            played = pool.map(record, trials, chunksize=max(1, min(8, len(trials) // (25 * jobs))))
        yield from tqdm(played, total=len(trials), unit="game", disable=None, leave=False)
