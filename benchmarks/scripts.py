"""Games for the benchmarks to play, by the quick bot on seeds that nothing was tuned to."""

import secrets
from bisect import bisect
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import NamedTuple

from stationmaster.bots import decide
from stationmaster.engine.choiceless import forced_move
from stationmaster.engine.game_types import preset
from stationmaster.engine.moves import Move, read_move
from stationmaster.engine.play import apply
from stationmaster.engine.position.write import write_position
from stationmaster.engine.reading import Json
from stationmaster.engine.ruleset import newest
from stationmaster.engine.saves import Save, replay
from stationmaster.engine.view import seat_view


class Click(NamedTuple):
    """The moves that a player sends, and those that the table then makes because they are the only answers."""

    player: int
    moves: list[Json]
    forced: list[Json]


class Script(NamedTuple):
    """A game's clicks, and how many of them are made before the clock starts."""

    dealt: Save
    clicks: list[Click]
    made: int = 0

    def save(self, clicks: int | None = None) -> Save:
        return self.dealt._replace(moves=[move for _, sent, forced in self.clicks[:clicks] for move in sent + forced])

    @property
    def turns(self) -> list[int]:
        """The clicks that begin a Local Operations turn."""
        return [n for n, click in enumerate(self.clicks) if click.moves[0]["type"] == "localOps.choose"]

    def day(self, day: int) -> "Script":
        """This Day of the game: the clicks before it are already made, and those after it are cut off."""
        game, days = self.dealt.start(), []
        for click in self.clicks:
            days.append(game.day)
            for move in click.moves + click.forced:
                apply(game, read_move(move, game.rules))
        return Script(self.dealt, self.clicks[: bisect(days, day)], days.index(day))

    def afresh(self) -> "Script":
        """The first Day of a new game, on the board that this one has reached at the start of a Day."""
        position = write_position(replay(self.save(self.made)).game) | {"day": 1}
        del position["deck"]
        dealt = self.dealt._replace(position=position, settings=self.dealt.settings._replace(days=2))
        return played_by_quick(dealt).day(1)


def script(players: int, days: int, game_type: str = "shortLine") -> Script:
    settings = preset(game_type, "competitive" if players > 1 else "solitaire", players, days, newest())
    settings = settings._replace(max_collisions_per_day=0, max_collisions_total=0)
    return played_by_quick(Save(secrets.token_hex(10), tuple(f"player{n}" for n in range(players)), settings))


_made: defaultdict[tuple[int, int], list[Script]] = defaultdict(list)


def many(count: int, players: int, days: int) -> list[Script]:
    """Different games, played on every core, and kept for the next part that asks."""
    made = _made[players, days]
    if (lacking := count - len(made)) > 0:
        with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
            made += pool.map(script, [players] * lacking, [days] * lacking)
    return made[:count]


def played_by_quick(dealt: Save) -> Script:
    game, clicks = dealt.start(), []

    def make(move: Move) -> Json:
        apply(game, move)
        return move.to_json(game.rules)

    while (player := game.actor) is not None:
        moves = [move for move, _ in decide("quick", seat_view(game, player), f"bench|{player}")]
        # As at the table, the first act goes with its option.
        first = 2 if moves[0].type == "localOps.choose" else 1
        for sent in (moves[:first], *([move] for move in moves[first:])):
            clicks.append(Click(player, list(map(make, sent)), list(map(make, iter(lambda: forced_move(game), None)))))
            if clicks[-1].forced:
                break
    return Script(dealt, clicks)
