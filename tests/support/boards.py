"""Building the board that a test means.

    table = board(cards=spur(cars=["caboose", "boxcar:loaded"]), trains=[train("10", at=(2, -1))]).choose("switch")
    table.move("10", (1, -1))
    assert table.row("10") == ["caboose", "boxcar:loaded", "engine"]

Boards and moves go through the save's own JSON, so `table.save` always replays to `table.game`.
"""

import json
import random

from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.explain.history import line
from stationmaster.engine.moves import read_move
from stationmaster.engine.play import check, legal_moves, play
from stationmaster.engine.position.write import write_position
from stationmaster.engine.refusals import Refused
from stationmaster.engine.saves import Save
from stationmaster.engine.settings import read_settings
from tests.support.invariants import assert_well_worded

NAMES = ("Ada", "Bo", "Cy", "Di")
SHORT_LINE = {"startingOffice": "depot", "trackSupply": "private", "yardReturn": "daily"}


def plain(value):
    """As it would come out of a file: tuples become lists."""
    return json.loads(json.dumps(value))


def code_of(refusal):
    """Every refusal that a test meets has its sentence checked on the way."""
    assert_well_worded(refusal.sentence)
    return refusal.code


def card(key, at, arc=None, **more):
    return {"at": at, "card": key, **({"arc": arc} if arc else {}), **more}


def office(**more):
    return card("office", (0, 0), **more)


def district(*cards, office="depot", limits=(-3, 3)):
    return {"office": office, "limits": limits, "cards": list(cards)}


def spur(end="straight", *, cars=(), **more):
    """A turnout at 1,0, a curve at 1,-1 that holds `cars`, and a stub at 2,-1 that takes `more`."""
    return [
        card("turnoutRight", (1, 0), "sw"),
        card("curveRight", (1, -1), "ne", cars=list(cars)),
        card(end, (2, -1), **more),
    ]


def siding(x, **more):
    """A passing siding below the Running Track, with turnouts at x and x + 2. Its one straight takes `more`."""
    return [
        card("turnoutRight", (x, 0), "sw"),
        card("curveRight", (x, -1), "ne"),
        card("straight", (x + 1, -1), **more),
        card("curveLeft", (x + 2, -1), "nw"),
        card("turnoutLeft", (x + 2, 0), "se"),
    ]


def train(id, *row, **place):
    """With `at`, it stands in seat 0's district unless `seat` says otherwise. An Extra runs east unless told."""
    defaults = ({"seat": 0} if "at" in place else {}) | ({"direction": "east"} if id.startswith("X") else {})
    return {"id": id, "row": list(row or ["engine"]), **defaults, **place}


def board(
    players=1, *, cards=(), office="depot", limits=(-3, 3), settings=None, seed="test", rules=EDITION_1, **position
):
    """Player n sits in seat n, player 0 wears the Fedora, hands are empty and the Mainline is Plains.

    `cards`, `office` and `limits` describe seat 0's district; the others are bare Depots. Any key of a position
    replaces these, `hand` is player 0's, and a Mainline card may be given as its key alone.
    """
    hand = position.pop("hand", [])
    position = {
        "seating": list(range(players)),
        "superintendent": 0,
        "hands": [hand] + [[]] * (players - 1),
        "mainline": ["plains"] * (players + 1),
        "districts": [district(*cards, office=office, limits=limits)] + [district()] * (players - 1),
    } | position
    position["mainline"] = [{"card": entry} if isinstance(entry, str) else entry for entry in position["mainline"]]
    return Table(Save(seed, NAMES[:players], read_settings(settings, players, rules), (), plain(position)))


def dealt(players=1, *, seed="test", settings=None, rules=EDITION_1):
    """A game as its seed deals it, with no position."""
    return Table(Save(seed, NAMES[:players], read_settings(settings, players, rules)))


def random_game(seed, players=1, *, settings=None, moves=None, rules=EDITION_1):
    """A game dealt and played at random from this seed: to its end, or for so many moves."""
    return dealt(players, seed=str(seed), settings=settings, rules=rules).play_randomly(seed, moves)


def random_move(game, rng):
    """A type of move is picked first, so that the many ways to discard don't crowd out the rest."""
    moves = legal_moves(game)
    move_type = rng.choice(sorted({move.type for move in moves}))
    return rng.choice([move for move in moves if move.type == move_type])


class Table:
    """A game, with the moves made in it and the events that they caused. Methods that play return the table."""

    def __init__(self, save):
        self._start = save
        self.moves = []
        self.events = []
        self.game = save.start(lambda game, event: self.events.append(event))

    def play(self, move_type, /, **fields):
        """Raises `Refused` if it isn't legal."""
        return self.make(read_move(plain({"type": move_type, **fields}), self.game.rules))

    def make(self, move):
        play(self.game, move)
        self.moves.append(move.to_json(self.game.rules))
        return self

    def choose(self, option):
        return self.play("localOps.choose", option=option)

    def play_card(self, key, **fields):
        return self.play("card.play", card=key, **fields)

    def move(self, id, *route):
        return self.play("switch.move", train=id, route=route)

    def drop(self, id, end, count=1):
        return self.play("switch.dropCars", train=id, end=end, count=count)

    def pass_turn(self):
        """End the Draw, Switch or Cargo turn in hand, choosing Draw first if need be."""
        if self.game.asking == "option":
            self.choose("draw")
        return self.play(f"{self.game.asking}.end")

    def pass_stages(self, count=1):
        """Pass every turn until `count` Stages on, or until the game ends or asks what can't be passed."""
        until = self.game.now + count
        while self.game.now < until and self.game.asking in ("option", "draw", "switch", "cargo"):
            self.pass_turn()
        return self

    def play_randomly(self, seed, moves=None):
        rng, until = random.Random(seed), None if moves is None else len(self.moves) + moves
        while not self.game.result and len(self.moves) != until:
            self.make(random_move(self.game, rng))
        return self

    def refusal(self, move_type, /, **fields):
        """Why this move would be refused, or None. It is not made."""
        try:
            return check(self.game, read_move(plain({"type": move_type, **fields}), self.game.rules))
        except Refused as refused:
            return refused.refusal

    def code(self, move_type, /, **fields):
        refusal = self.refusal(move_type, **fields)
        return refusal and code_of(refusal)

    def card_code(self, key, **fields):
        return self.code("card.play", card=key, **fields)

    def move_code(self, id, *route):
        return self.code("switch.move", train=id, route=route)

    def drop_code(self, id, end, count=1):
        return self.code("switch.dropCars", train=id, end=end, count=count)

    def legal(self, move_type=None):
        return [move.to_json(self.game.rules) for move in legal_moves(self.game) if move_type in (None, move.type)]

    @property
    def save(self):
        return self._start._replace(moves=list(self.moves))

    @property
    def position(self):
        return plain(write_position(self.game))

    def card_at(self, at, seat=0):
        """A square's entry in the position, or None if it has none."""
        return next((entry for entry in self.position["districts"][seat]["cards"] if entry["at"] == list(at)), None)

    def cars(self, at, seat=0):
        return self.card_at(at, seat).get("cars", [])

    def row(self, id):
        return list(self.game.trains[id].row)

    def place(self, id):
        """Where a train is, in a position's keys: {} at a Division Point, and None if it isn't on the Division."""
        entry = next((entry for entry in self.position["trains"] if entry["id"] == id), None)
        return entry and {key: value for key, value in entry.items() if key not in ("id", "direction", "row")}

    def told(self, kind):
        """The details of every event of this kind so far."""
        return [event.details for event in self.events if event.kind == kind]

    def held(self, id):
        """The code of each hold reported for a train so far."""
        return [code_of(details["why"]) for details in self.told("held") if details["train"] == id]

    def history(self, viewer=None):
        return [
            text for event in self.events if (text := line(event.seen_by(viewer), self._start.players, self.game.rules))
        ]
