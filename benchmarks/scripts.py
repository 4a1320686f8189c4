"""Games for the benchmarks to play, by the quick bot on seeds that nothing was tuned to."""

import secrets
from bisect import bisect
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import NamedTuple

from stationmaster.bots.self_play import decisions
from stationmaster.engine.game_types import preset
from stationmaster.engine.moves import read_move
from stationmaster.engine.play import apply
from stationmaster.engine.position.write import write_position
from stationmaster.engine.reading import Json
from stationmaster.engine.ruleset import newest
from stationmaster.engine.saves import Save, replay


class Script(NamedTuple):
    """A game's clicks, each a player and their moves, and how many of them are made before the clock starts."""

    dealt: Save
    clicks: list[tuple[int, list[Json]]]
    made: int = 0

    def save(self, clicks: int | None = None) -> Save:
        return self.dealt._replace(moves=[move for _, moves in self.clicks[:clicks] for move in moves])

    def day(self, day: int) -> "Script":
        """This Day of the game: the clicks before it are already made, and those after it are cut off."""
        game, days = self.dealt.start(), []
        for _, moves in self.clicks:
            days.append(game.day)
            for move in moves:
                apply(game, read_move(move, game.rules))
        return Script(self.dealt, self.clicks[: bisect(days, day)], days.index(day))

    def afresh(self) -> "Script":
        """The first Day of a new game, on the board that this one has reached at the start of a Day."""
        position = write_position(replay(self.save(self.made)).game) | {"day": 1}
        del position["deck"]
        return _played(self.dealt._replace(position=position, settings=self.dealt.settings._replace(days=2))).day(1)


def script(players: int, days: int, game_type: str = "shortLine") -> Script:
    settings = preset(game_type, "competitive" if players > 1 else "solitaire", players, days, newest())
    settings = settings._replace(max_collisions_per_day=0, max_collisions_total=0)
    return _played(Save(secrets.token_hex(10), tuple(f"player{n}" for n in range(players)), settings))


_made: defaultdict[tuple[int, int], list[Script]] = defaultdict(list)


def many(count: int, players: int, days: int) -> list[Script]:
    """Different games, played on every core, and kept for the next part that asks."""
    made = _made[players, days]
    if (lacking := count - len(made)) > 0:
        with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
            made += pool.map(script, [players] * lacking, [days] * lacking)
    return made[:count]


def _played(dealt: Save) -> Script:
    game, clicks = dealt.start(), []
    player = game.player
    for choices in decisions(game, ["quick"] * game.players, "bench"):
        moves = [move.to_json(game.rules) for move, _ in choices]
        # As at the table, the first act goes with its option.
        first = 2 if moves[0]["type"] == "localOps.choose" else 1
        clicks += [(player, moves[:first]), *((player, [move]) for move in moves[first:])]
        player = game.player
    return Script(dealt, clicks)
