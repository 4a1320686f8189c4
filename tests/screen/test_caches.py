"""A cache never changes what is drawn."""

import sys
from dataclasses import replace

import pytest

from stationmaster.engine.district import District
from stationmaster.engine.state import Game
from stationmaster.engine.train import Train
from stationmaster.screen.boards import Board
from stationmaster.screen.cache import PanelCache
from stationmaster.screen.railroad import Railroad
from tests.screen.screens import EVERY_CARD, drawn, played
from tests.support.boards import SHORT_LINE, board, dealt, train


class NoCache:
    def call(self, draw, *arguments, slot=0):
        return draw(*arguments)


def without_caches(monkeypatch):
    """Every function is called every time, and the railroad is drawn from the whole view."""
    monkeypatch.setattr(Railroad, "of", lambda view: view)
    for name, module in list(sys.modules.items()):
        if name.startswith(("stationmaster.screen.", "stationmaster.drawing.")):
            for key, value in list(vars(module).items()):
                if hasattr(value, "cache_clear"):
                    monkeypatch.setattr(module, key, value.__wrapped__)


@pytest.mark.parametrize(
    ("settings", "random_share"),
    [
        ({"days": 2, "employeeRotation": True}, 0),
        (EVERY_CARD | {"days": 1, "maxCollisionsTotal": 0, "pvpCardsAllowed": True}, 0.3),
    ],
)
def test_what_is_cached_is_what_would_be_drawn_afresh(settings, random_share, monkeypatch):
    boards = played(dealt(3, seed="caches", settings=SHORT_LINE | settings), random_share)
    cached = [[drawn(at, viewer)[1] for viewer in range(3)] for at in boards]
    without_caches(monkeypatch)
    for at, screens in zip(boards, cached, strict=True):
        fresh, viewer = replace(at, cache=NoCache()), at.game.player if at.played % 2 else at.played % 3
        assert drawn(fresh, viewer)[1] == screens[viewer]


@pytest.mark.parametrize(
    ("kind", "part"),
    [(Game, lambda game: game), (Train, lambda game: game.trains["10"]), (District, lambda game: game.district)],
)
def test_every_field_that_a_railroad_holds_is_compared(kind, part):
    game, other = board(trains=[train("10", "engine", at=(0, 0))]).game, ("another value",)
    for name in set(kind.__slots__) - {"trains", "districts"}:
        changed = game.copy()
        setattr(part(changed), name, other)
        railroad = Railroad.of(changed)
        assert (railroad == Railroad.of(game)) == (getattr(part(railroad), name) is not other), name


def test_the_railroad_knows_that_yesterdays_derailment_is_over(monkeypatch):
    at = Board.start(board(day=2, trains=[train("10", "engine", at=(0, 0))]).save)
    at.game.trains["10"].derailed_until = at.game.now - 1
    cached = drawn(at, 0)[1]
    without_caches(monkeypatch)
    assert drawn(replace(at, cache=NoCache()), 0)[1] == cached


def test_a_call_is_repeated_when_any_argument_differs():
    cache, calls = PanelCache(), []

    def draw(*arguments):
        calls.append(arguments)

    for arguments in ([1], 2, 3), ([1], 2, 3), ([0], 2, 3), ([0], 0, 3), ([0], 0, 0), ([0], 0, 0):
        cache.call(draw, *arguments)
    assert calls == [([1], 2, 3), ([0], 2, 3), ([0], 0, 3), ([0], 0, 0)]
