"""A save is a game's seed, settings and moves. The board is always recomputed."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from . import opening, phases, reading
from .deal import deal
from .events import Listener
from .moves import read_move
from .play import play
from .position.read import lay_over
from .reading import Json, Unreadable
from .refusals import Refusal, Refused
from .ruleset import Ruleset, edition
from .settings import Settings, read_settings
from .state import Game
from .vehicles import MAX_PLAYERS

FORMAT = "stationmaster-save"
VERSION = 1

MAX_BYTES = 8 * 1024 * 1024
MAX_MOVES = 20_000
MAX_NESTING = 16
MAX_SEED = 64


class Save(NamedTuple):
    """A game's seed, players, settings and moves.

    Moves stay as JSON until they are replayed, so that a bad one is refused in its turn and nothing is dropped.
    """

    seed: str
    players: tuple[str, ...]
    settings: Settings
    moves: Sequence[Any] = ()
    position: Json | None = None

    @property
    def rules(self) -> Ruleset:
        return self.settings.rules

    def _edition(self) -> int:
        if self.rules.changes:
            raise ValueError("A save names an edition of the rules, and this game is played by a variant.")
        return self.rules.edition

    def canonical(self) -> str:
        """Text that is the same for the same game, whatever its names, notes and layout. Digests of it are stored."""
        moves = [read_move(move, self.rules).to_json(self.rules) for move in self.moves]
        game = [self.seed, len(self.players), self.settings.to_json(), self.position, moves]
        return json.dumps(game if self._edition() == 1 else [*game, self._edition()], sort_keys=True)

    def to_json(self) -> Json:
        head = {"format": FORMAT, "version": VERSION, "rules": self._edition(), "seed": self.seed}
        position = {} if self.position is None else {"position": self.position}
        return (
            head
            | {"players": list(self.players), "settings": self.settings.to_json()}
            | position
            | {"moves": list(self.moves)}
        )

    def start(self, listener: Listener | None = None) -> Game:
        """The game before its first move. Raises `Unreadable` if its position is impossible."""
        game = deal(self.seed, len(self.players), self.settings)
        if self.position is not None:
            lay_over(game, self.position)
        if self.settings.value("dealtOpening"):
            opening.put_to_work(game, self.position or {})
        game.listener = listener
        phases.begin(game, game.phase)
        phases.run(game)
        return game


class Replayed(NamedTuple):
    game: Game
    played: int
    refusal: Refusal | None


def replay(save: Save, listener: Listener | None = None) -> Replayed:
    game = save.start(listener)
    for played, move in enumerate(save.moves):
        try:
            play(game, read_move(move, game.rules))
        except Refused as refused:
            return Replayed(game, played, refused.refusal)
    return Replayed(game, len(save.moves), None)


def read_json(data: bytes | str, noun: str = "file") -> Any:
    if len(data) > MAX_BYTES:
        raise Unreadable(f"The {noun} is over the limit of {MAX_BYTES // 2**20} MB.")
    too_deep = Unreadable(f"The {noun} is nested deeper than the limit of {MAX_NESTING} levels, which no save needs.")
    try:
        found = json.loads(data)
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as error:
        raise Unreadable(f"The {noun} {_not_json(error)}.") from None
    except UnicodeDecodeError:
        raise Unreadable(f"The {noun} is not JSON text in UTF-8 or UTF-16, or is cut short within a letter.") from None
    except ValueError:
        raise Unreadable(f"The {noun} holds a number that is too long to read.") from None
    level: list[Any] = [[found]]
    for _ in range(MAX_NESTING + 1):
        level = [
            inner
            for value in level
            for inner in (value.values() if type(value) is dict else value)
            if type(inner) is dict or type(inner) is list
        ]
        if not level:
            return found
    raise too_deep


def _not_json(error: json.JSONDecodeError) -> str:
    if not error.doc.strip():
        return "is empty"
    unfinished = not any(mark in error.doc[error.pos :] for mark in ",]}") or error.msg.startswith("Unterminated")
    if error.doc.lstrip()[0] in "{[" and unfinished and error.msg != "Extra data":
        return "is cut short: its JSON stops before the end"
    return f"is not JSON (line {error.lineno}, column {error.colno})"


def read_save(data: bytes | str) -> Save:
    return save_from_json(read_json(data))


def save_from_json(given: object) -> Save:
    if isinstance(given, dict) and "format" not in given and {"engineVersion", "history"} <= given.keys():
        raise Unreadable("This is a save from the original TypeScript game, which can't be replayed here.")
    if not isinstance(given, dict) or given.get("format") != FORMAT:
        raise Unreadable(f'This is not a Station Master save: it lacks "format": "{FORMAT}".')
    if reading.whole(given.get("version"), "version", 1) > VERSION:
        raise reading.from_newer_release("version", given["version"], VERSION)
    rules = edition(reading.whole(given.get("rules"), "rules", 1))
    names = reading.items(given.get("players"), "players")
    if not 1 <= len(names) <= MAX_PLAYERS:
        raise Unreadable(f"players must list 1 to {MAX_PLAYERS} names, not {len(names)}.")
    moves = [] if given.get("moves") is None else reading.items(given["moves"], "moves")
    if len(moves) > MAX_MOVES:
        raise Unreadable(f"The save has {len(moves):,} moves, which is over the limit of {MAX_MOVES:,}.")
    return Save(
        read_seed(given.get("seed")),
        tuple(reading.text(name, "each name in players") for name in names),
        read_settings(given.get("settings"), len(names), rules),
        moves,
        given.get("position"),
    )


def read_seed(given: object) -> str:
    seed = str(given) if type(given) is int and given >= 0 else given
    if not isinstance(seed, str) or len(seed) > MAX_SEED:
        raise reading.wrong(
            "seed", f"text of up to {MAX_SEED} characters, or a whole number that isn't negative", given
        )
    return reading.text(seed, "seed")
