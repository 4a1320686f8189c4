"""A whole solitaire game as a short code for a link.

The code is one large number, read digit by digit in a base that the game itself supplies: each move is its place among
those that were legal at the time, which takes about four bits. It carries no names and no notes.
Before the moves comes the head of the save: its edition of the rules, its seed and its unusual settings.
"""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence
from typing import TypeVar

from stationmaster.engine.layout import OFFICE, OFFSETS
from stationmaster.engine.moves import Move, read_move
from stationmaster.engine.play import alphabet, check, play
from stationmaster.engine.reading import Json, Unreadable
from stationmaster.engine.refusals import Refused
from stationmaster.engine.saves import Save, read_json, save_from_json
from stationmaster.engine.settings import read_settings
from stationmaster.engine.state import Game

from ..saves import anonymous_names, check_seed, digest, trimmed

MAX_LENGTH = 4000
TOO_LONG = f"The game doesn't fit in a link, which has a limit of {MAX_LENGTH:,} characters."

_LAYOUT = 1
_CHECK_BYTES = 4
_MAX_HEAD_BYTES = 32 * 1024
_RAW_DEFLATE = -15
# Words that most heads have. Links that are out in the world depend on every letter of this.
_COMMON = (
    b'{"format":"stationmaster-save","version":1,"rules":1,"seed":"","settings":{"days":5,'
    b'"startingOffice":"depot","trackSupply":"private","yardReturn":"daily"}}'
)
# In a route, None ends it.
_STEPS = (None, *sorted(OFFSETS.values()))

Choice = TypeVar("Choice")


class _Writer:
    """Adds each choice to the number as one more digit."""

    def __init__(self) -> None:
        self.number, self.scale = 0, 1

    def pick(self, choices: Sequence[Choice], known: Choice) -> Choice:
        self.number += self.scale * choices.index(known)
        self.scale *= len(choices)
        return known


class _Reader:
    """Takes choices back out of the number. A leading 1 marks the end of its digits."""

    def __init__(self, number: int) -> None:
        self.number = number

    def pick(self, choices: Sequence[Choice], known: Choice) -> Choice:
        self.number, place = divmod(self.number, len(choices))
        if not self.number:
            raise ValueError("The digits ran out.")
        return choices[place]


def _step_by_step(digits: _Writer | _Reader, game: Game, known: Move) -> Move:
    """Code a route or an order step by step, since the legal moves list only one of those that end alike."""
    keys = game.rules.move_types[known.type].fields
    train = game.trains[digits.pick(sorted(game.trains), known.train)]
    places = range(len(train.row))
    if "order" in keys:
        order = tuple(digits.pick(places, place) for place in known.order or places)
        return Move(known.type, train=train.id, order=order)
    cars = digits.pick(places, known.cars) if "count" in keys else 0
    route = [train.at or OFFICE]
    while True:
        (x, y), ahead = route[-1], known.route[len(route) - 1 :]
        step = digits.pick(_STEPS, (ahead[0][0] - x, ahead[0][1] - y) if ahead else None)
        if step is None:
            return Move(known.type, train=train.id, cars=cars, route=tuple(route[1:]))
        route.append((x + step[0], y + step[1]))


def _play_one(digits: _Writer | _Reader, game: Game, known: Move) -> Move:
    """Write or read one move, and play it. A reader ignores `known`."""
    kind = game.rules.move_types[digits.pick(alphabet(game), known.type)]
    if {"route", "order"} & {*kind.fields}:
        move = _step_by_step(digits, game, known._replace(type=kind.name))
    else:
        move = digits.pick(sorted({move for move in kind.candidates(game) if not check(game, move)}), known)
    play(game, move)
    return move


def _head(save: Save) -> Json:
    """The save without its players and moves, and with only those settings that aren't the usual."""
    head, usual = save.to_json(), read_settings({"days": save.settings.days}, 1, save.rules).to_json()
    del head["players"], head["moves"]
    changed = {key: value for key, value in head["settings"].items() if value != usual.get(key) or key == "days"}
    return head | {"settings": changed}


def _checksum(save: Save) -> bytes:
    return bytes.fromhex(digest(save))[:_CHECK_BYTES]


def pack(save: Save) -> str:
    """The code for a solitaire save that replays. Raises `Unreadable` if it is too long."""
    save, game, digits = trimmed(save), save.start(), _Writer()
    for move in save.moves:
        _play_one(digits, game, read_move(move, game.rules))
    head = json.dumps(_head(save), separators=(",", ":")).encode()
    deflate = zlib.compressobj(9, wbits=_RAW_DEFLATE, zdict=_COMMON)
    number = digits.number + digits.scale
    moves = number.to_bytes((number.bit_length() + 7) // 8)
    code = urlsafe_b64encode(bytes([_LAYOUT]) + _checksum(save) + deflate.compress(head) + deflate.flush() + moves)
    if len(code) > MAX_LENGTH or len(head) > _MAX_HEAD_BYTES:
        raise Unreadable(TOO_LONG)
    return code.decode().rstrip("=")


def _unpacked(packed: bytes) -> Save:
    inflate = zlib.decompressobj(_RAW_DEFLATE, zdict=_COMMON)
    head = read_json(inflate.decompress(packed, _MAX_HEAD_BYTES))
    save = save_from_json(head | {"players": list(anonymous_names(1))})
    game, digits = save.start(), _Reader(int.from_bytes(inflate.unused_data))
    moves: list[Json] = []
    while digits.number > 1:
        moves.append(_play_one(digits, game, Move("")).to_json(game.rules))
    return save._replace(moves=moves)


def unpack(code: str) -> Save:
    """The whole game, or `Unreadable`."""
    if len(code) > MAX_LENGTH:
        raise Unreadable(TOO_LONG)
    damaged = Unreadable("This link is cut short, altered, or from a newer Station Master. Ask for it again.")
    try:
        packed = urlsafe_b64decode(code + "==")
        save = _unpacked(packed[1 + _CHECK_BYTES :])
    except (ValueError, TypeError, KeyError, ZeroDivisionError, zlib.error, Refused):
        raise damaged from None
    if packed[: 1 + _CHECK_BYTES] != bytes([_LAYOUT]) + _checksum(save):
        raise damaged
    check_seed(save.seed)
    return save
