"""Replaying a save that may not replay. Nothing here needs Django, so another process can do it."""

import json
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from typing import Any

from stationmaster.engine.moves import read_move
from stationmaster.engine.play import play
from stationmaster.engine.reading import Unreadable
from stationmaster.engine.refusals import Refused
from stationmaster.engine.saves import Save
from stationmaster.engine.state import Game

logger = logging.getLogger(__name__)


@contextmanager
def at_move(number: int, total: int) -> Iterator[None]:
    """Whatever stops this move becomes an `Unreadable` that names it."""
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
            play(game, read_move(move))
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
    """The same for the same game, whatever its names, notes and layout."""
    moves = [read_move(move).to_json() for move in save.moves]
    game = [save.seed, len(save.players), save.settings.to_json(), save.position, moves]
    return sha256(json.dumps(game, sort_keys=True).encode()).hexdigest()
