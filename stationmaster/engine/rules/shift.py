"""The Supervisor Shift, at the end of every Stage, and the end of the game."""

from ..state import Game, Result
from . import yards


def collisions_count(game: Game) -> bool:
    settings = game.settings
    return settings.mode != "solitaire" and bool(settings.max_collisions_per_day or settings.max_collisions_total)


def _collision_cap_reached(game: Game) -> bool:
    settings = game.settings
    return collisions_count(game) and (
        0 < settings.max_collisions_per_day <= game.collisions_today
        or 0 < settings.max_collisions_total <= game.collisions_total
    )


def _outcome(game: Game) -> Result:
    floor = game.settings.min_combined_revenue
    if floor and sum(game.revenue) < floor:
        return Result("floor", ())
    together = game.settings.mode != "competitive"
    return Result("days", tuple(p for p, earned in enumerate(game.revenue) if together or earned == max(game.revenue)))


def _end(game: Game, result: Result) -> None:
    game.result = result
    game.tell("gameEnded", why=result.why)


def carry_on(game: Game) -> None:
    if _collision_cap_reached(game):
        return _end(game, Result("collisions", ()))
    if game.stage in game.rules.shift_stages and game.players > 1:
        game.superintendent = game.seating[game.left_of_superintendent(1)]
        game.tell("fedoraPassed", player=game.superintendent)
    if game.stage < game.rules.stages:
        game.stage += 1
    elif game.day == game.settings.days:
        _end(game, _outcome(game))
    else:
        _end_day(game)
    return None


def _end_day(game: Game) -> None:
    game.tell("dayEnded", day=game.day)
    game.collisions_today = 0
    for district in game.districts:
        district.devices_used = ()
    if game.settings.yard_return == "daily":
        yards.return_classification(game)
    if game.settings.employee_rotation and game.players > 1:
        game.seating = game.seating[-1:] + game.seating[:-1]
        game.tell("rotated")
    game.day += 1
    game.stage = 1
