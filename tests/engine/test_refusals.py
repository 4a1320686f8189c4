import importlib
import pkgutil
from itertools import pairwise
from string import Formatter

import pytest

from stationmaster import engine
from stationmaster.engine.refusals import BAD_MOVE, NOT_YOUR_TURN, RULES, Reason
from tests.support.boards import board, code_of, train

MODULES = [
    importlib.import_module(module.name)
    for module in pkgutil.walk_packages(engine.__path__, f"{engine.__name__}.")
    if ".explain" not in module.name
]
REASONS = {value: name for module in MODULES for name, value in vars(module).items() if isinstance(value, Reason)}


@pytest.mark.parametrize("reason", [reason for reason in REASONS if reason is not BAD_MOVE], ids=REASONS.get)
def test_every_reason_gives_a_cause_then_a_cure_and_a_rule(reason):
    cause, _, cure = reason.template.partition(". ")
    assert cause
    assert cure.endswith(".")
    assert reason.rule in RULES


@pytest.mark.parametrize("reason", REASONS, ids=REASONS.get)
def test_no_card_is_the_subject_of_a_verb_that_would_not_suit_a_plural_name(reason):
    parts = list(Formatter().parse(reason.template))
    for (before, field, *_), (after, *_) in pairwise(parts):
        if field in ("card", "other_card") and before.endswith("The "):
            assert after.split()[0] in ("card", "can't", "must", "would")


def test_the_site_has_a_reason_for_a_move_out_of_turn():
    assert code_of(NOT_YOUR_TURN()) == "NOT_YOUR_TURN"


def test_a_refusal_points_at_the_square_in_the_way():
    table = board(trains=[train("10", at=(0, 0)), train("9b", at=(2, 0))]).choose("switch")
    refusal = table.refusal("switch.move", train="10", route=[(1, 0), (2, 0), (3, 0)])
    assert (refusal.blocker, refusal.rule) == ((2, 0), "switching")
    assert refusal.sentence == "Second Train 9 is in the way at 2,0. Move it, or go around."
