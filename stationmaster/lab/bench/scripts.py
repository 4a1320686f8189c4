"""Games for the benchmarks to play, by the quick bot on seeds that nothing was tuned to."""

import secrets
from itertools import count
from typing import NamedTuple

from ...engine.game_types import preset
from ...engine.position.write import write_position
from ...engine.reading import Json
from ...engine.saves import Save, replay
from ..playing import decisions


class Script(NamedTuple):
    """A game's clicks, each a player and their moves, and how many of them are made before the clock starts."""

    dealt: Save
    clicks: list[tuple[int, list[Json]]]
    made: int = 0

    def save(self, clicks: int | None = None) -> Save:
        return self.dealt._replace(moves=[move for _, moves in self.clicks[:clicks] for move in moves])

    def afresh(self) -> "Script":
        """A new game, which starts on the board that this one has at its next turn."""
        turn = next(n for n in count(self.made) if self.clicks[n][1][0]["type"] == "localOps.choose")
        position = write_position(replay(self.save(turn)).game) | {"day": 1}
        del position["deck"]
        return _played(self.dealt._replace(position=position, settings=self.dealt.settings._replace(days=3)))


def script(players: int, days: int, game_type: str = "shortLine") -> Script:
    settings = preset(game_type, "competitive" if players > 1 else "solitaire", players, days)
    settings = settings._replace(max_collisions_per_day=0, max_collisions_total=0)
    return _played(Save(secrets.token_hex(10), tuple(f"player{n}" for n in range(players)), settings))


def _played(dealt: Save) -> Script:
    game, clicks = dealt.start(), []
    player = game.player
    for choices in decisions(game, ["quick"] * game.players, "bench"):
        moves = [move.to_json() for move, _ in choices]
        # As at the table, the first act goes with its option.
        first = 2 if moves[0]["type"] == "localOps.choose" else 1
        clicks += [(player, moves[:first]), *((player, [move]) for move in moves[first:])]
        player = game.player
    return Script(dealt, clicks)
