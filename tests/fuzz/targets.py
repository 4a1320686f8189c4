"""Fuzz targets for the save, position and move parsers. Each takes any bytes, and raises only on a defect."""

import json

from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.explain.history import line
from stationmaster.engine.explain.outcome import standing
from stationmaster.engine.moves import read_move
from stationmaster.engine.play import legal_moves, play
from stationmaster.engine.reading import Unreadable
from stationmaster.engine.refusals import Refused
from stationmaster.engine.saves import read_save, replay
from stationmaster.engine.vehicles import VEHICLES
from stationmaster.lab.check import report
from tests.support.boards import plain
from tests.support.busy_board import busy_board
from tests.support.invariants import EVERY_CAR, cars_in

_BUSY = busy_board()
SAMPLE = plain(busy_board().play_randomly(1, moves=12).save.to_json())

_KEYS = sorted(
    {key for kind in EDITION_1.move_types.values() for key in kind.fields}
    | {
        *EDITION_1.settings,
        *SAMPLE,
        *SAMPLE["position"],
        "type",
        "id",
        "row",
        "left",
        "waiting",
        "gradeUp",
        "modifiers",
    }
    | {"arc", "host", "index", "cars", "carsWest", "green", "red", "sign", "enhancements", "men", "work", "way"}
)
_WORDS = "west east sw ne se nw in out green men at work draw switch freightAgent hopper coach newTrain cargo coop"
_VALUES = (
    (None, True, False, "", [], {}, [[]], 1.5, 1e400, 10**40, -(10**40), 201, "\ud800", "\0", "駅", "x" * 99),
    tuple(range(-2, 14)),
    tuple([x, y] for x in range(-5, 6) for y in range(-2, 3)),
    tuple(EDITION_1.names),
    tuple(map(str, VEHICLES)),
    tuple(EDITION_1.trains_by_id),
    tuple(EDITION_1.move_types),
    tuple(_WORDS.split()),
)


class Choices:
    """Decisions read from the fuzzer's bytes, so that it can learn which ones reach new code."""

    def __init__(self, data):
        self._bytes = list(reversed(data))

    def __bool__(self):
        return bool(self._bytes)

    def pick(self, options):
        number = 0
        for _ in range(1 + (len(options) > 256)):
            number = number * 256 + (self._bytes.pop() if self._bytes else 0)
        return options[number % len(options)]


def _places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from _places(inner)


def _damage(document, choices):
    """Replace, remove or add one value somewhere in a JSON object."""
    places = list(_places(document))
    if not places:
        return
    holder, key = choices.pick(places)
    other, other_key = choices.pick(places)
    same_group = next((group for group in _VALUES[1:] if holder[key] in group), _VALUES[0])
    value = plain(choices.pick(choices.pick((same_group, same_group, [other[other_key]], choices.pick(_VALUES)))))
    match choices.pick(("replace", "replace", "remove", "add")):
        case "replace":
            holder[key] = value
        case "remove":
            del holder[key]
        case "add" if isinstance(holder, dict):
            holder[choices.pick(_KEYS)] = value
        case "add":
            holder.insert(key, value)


def _word(game, event):
    line(event.seen_by(0), ["Ada"] * game.players, EDITION_1).encode()


def _assert_one_line(sentence):
    assert sentence.encode().endswith(b"."), sentence
    assert "\n" not in sentence, sentence


def save_bytes(data):
    """The game that these bytes hold, or None if they are turned away with a sentence."""
    try:
        save = read_save(data)
        replayed = replay(save, _word)
    except Unreadable as problem:
        return _assert_one_line(str(problem))
    json.dumps(report(replayed), ensure_ascii=False, allow_nan=False).encode()
    standing(replayed.game, save.players).encode()
    assert cars_in(replayed.game) == EVERY_CAR
    return replayed.game


def _damaged(document, choices):
    document = plain(document)
    for _ in range(choices.pick((1, 1, 2, 3, 6))):
        _damage(document, choices)
    return document


def save(data):
    save_bytes(json.dumps(_damaged(SAMPLE, Choices(data))))


def position(data):
    """Whatever board is accepted must be playable."""
    choices = Choices(data)
    game = save_bytes(json.dumps(SAMPLE | {"position": _damaged(SAMPLE["position"], choices), "moves": []}))
    while game and choices and not game.result:
        play(game, choices.pick(legal_moves(game)))
        assert cars_in(game) == EVERY_CAR


def moves(data):
    """Play on from a busy board, trying a damaged copy of each move before the move itself."""
    choices, game = Choices(data), _BUSY.game.copy()
    game.listener = _word
    while choices and not game.result:
        move = choices.pick(legal_moves(game))
        try:
            play(game, read_move(_damaged(move.to_json(EDITION_1), choices), EDITION_1))
        except Refused as refused:
            refused.refusal.sentence.encode()
            play(game, move)
        assert cars_in(game) == EVERY_CAR


TARGETS = {target.__name__: target for target in (save_bytes, save, position, moves)}
