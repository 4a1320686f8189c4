"""Bots choose moves from a seat view, and say why."""

from ..engine.view import SeatView
from . import quick
from .choice import Choice, worded

__all__ = ["BOTS", "Choice", "decide"]

BOTS = {"random": quick.plan, "quick": quick.plan, "strong": quick.plan}


def decide(bot: str, view: SeatView, seed: str) -> list[Choice]:
    return [worded(view, step) for step in BOTS[bot](view)]
