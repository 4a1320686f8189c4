"""One person does every costly thing at once, while a bystander moves at another table and asks for hints."""

import re
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPException
from itertools import accumulate, count, cycle
from statistics import median, quantiles
from threading import Event
from typing import NamedTuple

from websockets.sync.client import ClientConnection

from stationmaster.engine.reading import Json
from stationmaster.engine.ruleset import newest
from stationmaster.engine.saves import MAX_MOVES, Save
from stationmaster.engine.settings import read_settings
from tests.support.site_process import RunningSite, Visitor

from .scripts import Click, Script, script
from .serving import leave_to_bots
from .waits import published, until, upload

FORKS, FORK_AT, VISITORS, LONGEST_GAMES, BOT_TABLES = 6, 6500, 24, 3, 20
WRONG_FILES_MB = (60, 150)
_MOVE_EVERY, _HINT_EVERY, _QUIET_SECONDS, _PATIENCE = 0.05, 2.5, 6, 300


class Waits(NamedTuple):
    """The bystander's, in milliseconds."""

    moves: list[float]
    hints: list[float]

    def __str__(self) -> str:
        p99 = quantiles(self.moves, n=100, method="inclusive")[-1]
        return (
            f"{len(self.moves)} moves: {median(self.moves):.0f} ms median, {p99:.0f} ms p99, {max(self.moves):.0f} at "
            f"worst; hints {median(self.hints):.0f} ms median, {max(self.hints):.0f} at worst"
        )


class Outcome(NamedTuple):
    quiet: Waits
    crowded: Waits
    seconds: float
    statuses: list[int]

    @property
    def answers(self) -> str:
        errors, unanswered = sum(status >= 500 for status in self.statuses), self.statuses.count(0)
        return f"{len(self.statuses)} in {self.seconds:.0f} s: {errors} with a 500, and {unanswered} unanswered"


def _long_game() -> Script:
    return next(game for game in iter(partial(script, 4, 30), None) if len(game.save().moves) > FORK_AT + 100)


def _longest_game(seed: str) -> Save:
    """Four players each shuttle an engine to and fro, until the limit of moves."""
    row = ["tank:empty", "engine", "boxcar:empty"]
    position = {
        "seating": [0, 1, 2, 3],
        "superintendent": 0,
        "hands": [[]] * 4,
        "districts": [{"office": "depot", "limits": [-3, 3], "cards": []}] * 4,
        "trains": [{"id": str(7 + seat), "row": row, "seat": seat, "at": [1, 0]} for seat in range(4)],
    }
    moves: list[Json] = []
    for turn in count():
        if len(moves) >= MAX_MOVES:
            break
        train = str(7 + (turn // 12 + turn) % 4)
        moves.append({"type": "localOps.choose", "option": "switch"})
        for end, x in [("east", 2), ("west", 1)] * 3:
            moves.append({"type": "switch.dropCars", "train": train, "end": end, "count": 1})
            moves.append({"type": "switch.move", "train": train, "route": [[x, 0]]})
        moves.append({"type": "switch.end"})
    return Save(seed, tuple("ABCD"), read_settings({"days": 30}, 4, newest()), moves[:MAX_MOVES], position)


def _timed(socket: ClientConnection, answer: str, **message: object) -> float:
    began = time.perf_counter()
    until(socket, answer, **message)
    return (time.perf_counter() - began) * 1000


class _Bystander:
    """Plays solitaire games at one table after another, and asks for the same hint at one more."""

    def __init__(self, site: RunningSite) -> None:
        self.visitor, self.game = Visitor(site.url).sign_up("bystander"), script(1, 30)
        self._moves = self._clicks(self.game.clicks)
        self._advised = self.visitor.socket(self._deal())
        for revision, (_, moves, _) in enumerate(self.game.clicks[: self.game.turns[30]]):
            until(self._advised, '"stored"', type="moves", revision=revision, moves=moves)
        self._hint()

    def _deal(self) -> str:
        return self.visitor.host(seed=self.game.dealt.seed, days=30, maxCollisionsPerDay=0, maxCollisionsTotal=0)

    def _clicks(self, clicks: Sequence[Click]) -> Iterator[float]:
        while True:
            with self.visitor.socket(self._deal()) as socket:
                until(socket, "data-whole")
                for revision, (_, moves, _) in enumerate(clicks):
                    yield _timed(socket, '"stored"', type="moves", revision=revision, moves=moves)

    def _hint(self) -> float:
        return _timed(self._advised, "Do it", type="hint")

    def play_during(self, work: Callable[[], object]) -> Waits:
        over = Event()

        def repeat(act: Callable[[], float], pause: float) -> list[float]:
            taken = [act()]
            while not over.wait(pause):
                taken.append(act())
            return taken

        with ThreadPoolExecutor() as hands:
            moves = hands.submit(repeat, partial(next, self._moves), _MOVE_EVERY)
            hints = hands.submit(repeat, self._hint, _HINT_EVERY)
            try:
                work()
            finally:
                over.set()
        return Waits(moves.result(), hints.result())


class _HeavyUser:
    def __init__(self, sites: Sequence[RunningSite]) -> None:
        self.sites, self.visitor = sites, Visitor(sites[0].url, _PATIENCE).sign_up("heavy")
        self.forked = _long_game()
        self.to_fork = published(self.visitor, self.forked.save())
        self.to_visit = published(self.visitor, _long_game().save())
        self.longest = [published(self.visitor, _longest_game(f"longest {n}")) for n in range(LONGEST_GAMES)]
        self.bot_tables = [self.visitor.host("strong", "strong", "strong", days=30) for _ in range(BOT_TABLES)]
        self.statuses: list[int] = []

    def _note(self, ask: Callable[[], int]) -> None:
        """A request that got no answer has the status 0."""
        try:
            self.statuses.append(ask())
        except (OSError, HTTPException):
            self.statuses.append(0)

    def _fork_and_undo(self) -> int:
        clicks = self.forked.clicks
        made = list(accumulate((len(click.moves + click.forced) for click in clicks), initial=0))
        # The same player is to act afterwards, so no bot moves before the undo.
        at = next(n for n in count() if made[n] >= FORK_AT and clicks[n].player == clicks[n + 1].player)
        page = self.visitor.post(f"{self.to_fork}fork/", move=made[at], player=clicks[at].player)
        if page.status == 200:
            revision = int(re.findall(r'data-revision="(\d+)"', page.text)[0])
            with self.visitor.socket(page.key) as socket:
                until(socket, '"stored"', type="moves", revision=revision, moves=clicks[at].moves)
                until(socket, f'data-revision="{revision + 2}"', type="undo", revision=revision + 1)
        return page.status

    def _visit(self, site: RunningSite) -> int:
        return Visitor(site.url, _PATIENCE).get(self.to_visit).status

    def _send_wrong_file(self, megabytes: int) -> int:
        return upload(self.visitor, [b"x" * 2**20] * megabytes)[0]

    def _watch_in_turn(self, seconds: float) -> None:
        ends = time.monotonic() + seconds
        for frame, address in enumerate(cycle(self.longest)):
            if time.monotonic() > ends and frame >= 2 * LONGEST_GAMES:
                return
            path = f"{address}frame/?move={frame * 997 % MAX_MOVES}"
            self._note(lambda: self.visitor.get(path).status)  # noqa: B023

    def do_everything(self, seconds: float) -> None:
        asks: list[Callable[[], int]] = [self._fork_and_undo] * FORKS
        asks += [partial(self._visit, self.sites[n % len(self.sites)]) for n in range(VISITORS)]
        asks += [partial(self._send_wrong_file, megabytes) for megabytes in WRONG_FILES_MB]
        for key in self.bot_tables:
            leave_to_bots(self.visitor, key)
        with ThreadPoolExecutor(len(asks) + 1) as hands:
            for done in [hands.submit(self._watch_in_turn, seconds), *(hands.submit(self._note, ask) for ask in asks)]:
                done.result()


def beside_a_heavy_user(sites: Sequence[RunningSite], seconds: float) -> Outcome:
    """The bystander is on the heavy user's own web process. A move or hint that is refused ends the run."""
    bystander, heavy = _Bystander(sites[0]), _HeavyUser(sites)
    quiet = bystander.play_during(partial(time.sleep, _QUIET_SECONDS))
    began = time.monotonic()
    crowded = bystander.play_during(partial(heavy.do_everything, seconds))
    if strange := set(heavy.statuses) - {0, 200, 413, *range(500, 600)}:
        raise RuntimeError(f"The heavy user's work was turned away, with {strange}, and so wasn't measured.")
    return Outcome(quiet, crowded, time.monotonic() - began, heavy.statuses)
