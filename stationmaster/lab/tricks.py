"""Playing a run's seeds again with cheap tricks, to see whether the game punishes them."""

from collections.abc import Sequence
from statistics import fmean

from ..bots.tricks import TRICKS
from ..engine.reading import Json
from . import figures
from .records import Record, Trial, records


def _trickster(trial: Trial) -> int:
    """The trick takes each player's place in turn, so that no place favours it."""
    return trial.seed % len(trial.bots)


def _with_trick(trial: Trial, trick: str) -> Trial:
    bots = tuple(trick if player == _trickster(trial) else bot for player, bot in enumerate(trial.bots))
    return Trial(trial.seed, bots, trial.settings)


def _standing(game: Record) -> float:
    """What that player plays for: the table's Revenue, or a lead over the rivals' mean."""
    if game.trial.settings.mode != "competitive":
        return game.total
    rivals = list(game.revenue)
    return rivals.pop(_trickster(game.trial)) - fmean(rivals)


def tried(played: Sequence[Record], jobs: int | None) -> Json:
    """What each trick gains over the play that it replaces, and how a whole table does without switching."""
    trials = [game.trial for game in played]
    settings, players = trials[0].settings, len(trials[0].bots)
    tricked = {trick: list(records([_with_trick(trial, trick) for trial in trials], jobs)) for trick in TRICKS}
    idle = tricked["neverSwitch"]
    if players > 1:
        idle = list(records([Trial(trial.seed, ("neverSwitch",) * players, settings) for trial in trials], jobs))
    easiest = min(figures.level_floors(settings, players).values(), default=settings.min_combined_revenue)
    usual = [_standing(game) for game in played]
    return {
        "floor": easiest,
        "reachedWithoutSwitching": figures.share_reaching(idle, easiest),
        "gains": {trick: figures.comparison(list(map(_standing, games)), usual) for trick, games in tricked.items()},
    }
