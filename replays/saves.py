"""Checking, trimming and digesting saves. Nothing here needs Django, so another process can do it."""

import json
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from typing import Any, NamedTuple

from stationmaster.engine.moves import read_move
from stationmaster.engine.play import play
from stationmaster.engine.reading import Json, Unreadable
from stationmaster.engine.refusals import Refused
from stationmaster.engine.ruleset import Ruleset
from stationmaster.engine.saves import Save, read_save
from stationmaster.engine.state import Game

logger = logging.getLogger(__name__)

NOTE_LENGTH = 1000
# The engine skips these, so a file could hold anything in them.
_UNREAD_IN_POSITION = ("deck", "departments")


def anonymous_names(players: int) -> tuple[str, ...]:
    return tuple(f"Player {number + 1}" for number in range(players))


@contextmanager
def at_move(number: int, total: int) -> Iterator[None]:
    """Turn whatever stops this move into an `Unreadable` that names it."""
    try:
        yield
    except Refused as refused:
        sentence = refused.refusal.sentence
        raise Unreadable(f"It stops at move {number} of {total}, which is refused: {sentence}") from None
    except Exception as error:
        # A bug in the rules would fail again on every try, and its upload would wait for ever.
        logger.exception("The engine failed at move %s of %s.", number, total)
        raise Unreadable(f"It stops at move {number} of {total}, on a fault in Station Master itself.") from error


def play_on(game: Game, moves: Sequence[Any], played: int, total: int) -> Game:
    for number, move in enumerate(moves, played + 1):
        with at_move(number, total):
            play(game, read_move(move, game.rules))
    return game


def last_board(save: Save) -> Game:
    return play_on(save.start(), save.moves, 0, len(save.moves))


def note_on(move: dict[str, Any]) -> str:
    note = move.get("note")
    return note.encode(errors="replace").decode() if isinstance(note, str) else ""


def check_seed(seed: str) -> None:
    # A fork stores the seed, and PostgreSQL can't store this letter.
    if "\0" in seed:
        raise Unreadable("Its seed holds a NUL character, which no game here can have.")


def digest(save: Save) -> str:
    """A hash that is the same for the same game, whatever its names, notes and layout."""
    return sha256(save.canonical().encode()).hexdigest()


def trimmed(save: Save) -> Save:
    """The same game, without the parts of its position that the rules don't read."""
    if not isinstance(save.position, dict):
        return save
    return save._replace(position={key: part for key, part in save.position.items() if key not in _UNREAD_IN_POSITION})


def read_stored(text: str) -> Save:
    return trimmed(read_save(text))


def file_text(save: Save) -> str:
    return json.dumps(save.to_json(), ensure_ascii=False)


class Prepared(NamedTuple):
    """All that publishing needs of a game, worked out before any transaction."""

    game: Game
    moves: int
    from_position: bool
    digest: str
    save_text: str


def _tidy(move: Any, rules: Ruleset) -> Json:
    return read_move(move, rules).to_json(rules) | ({"note": note[:NOTE_LENGTH]} if (note := note_on(move)) else {})


def prepare(save: Save, game: Game) -> Prepared:
    """Reduce a save to what the rules read and its moves' notes. `game` is what the whole of it replays to."""
    moves = [_tidy(move, save.rules) for move in save.moves]
    kept = trimmed(save)._replace(players=anonymous_names(len(save.players)), moves=moves)
    text = json.dumps(kept.to_json(), separators=(",", ":"))
    return Prepared(game, len(save.moves), save.position is not None, digest(kept), text)
